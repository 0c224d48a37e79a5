//! All the rows of a query at once.

use super::fetch::{Fetch, Place, ReadOnly};
use std::ops::Range;

/// The rows of a [`Query`](super::Query). Iterate over `&rows`, or over `&mut rows` if the query writes.
#[must_use]
pub struct Rows<Q: Fetch> {
    batches: Vec<(Q::Batch, usize)>,
}

impl<Q: Fetch> Rows<Q> {
    pub(super) fn new(places: impl Iterator<Item = Place>) -> Self {
        Self { batches: places.map(|place| (Q::take(place), place.rows)).collect() }
    }

    /// The rows of a query that only reads.
    pub fn iter(&self) -> Iter<'_, Q>
    where
        Q: ReadOnly,
    {
        Iter { batches: self.batches.iter(), current: None }
    }

    /// The rows of any query.
    pub fn iter_mut(&mut self) -> Iter<'_, Q> {
        Iter { batches: self.batches.iter(), current: None }
    }
}

impl<'a, Q: ReadOnly> IntoIterator for &'a Rows<Q> {
    type Item = Q::Item<'a>;
    type IntoIter = Iter<'a, Q>;
    fn into_iter(self) -> Iter<'a, Q> {
        self.iter()
    }
}

impl<'a, Q: Fetch> IntoIterator for &'a mut Rows<Q> {
    type Item = Q::Item<'a>;
    type IntoIter = Iter<'a, Q>;
    fn into_iter(self) -> Iter<'a, Q> {
        self.iter_mut()
    }
}

/// An iterator over [`Rows`].
pub struct Iter<'a, Q: Fetch> {
    batches: std::slice::Iter<'a, (Q::Batch, usize)>,
    current: Option<(Q::Start, Range<usize>)>,
}

impl<'a, Q: Fetch> Iterator for Iter<'a, Q> {
    type Item = Q::Item<'a>;

    #[inline]
    fn next(&mut self) -> Option<Q::Item<'a>> {
        loop {
            if let Some((start, rows)) = &mut self.current
                && let Some(row) = rows.next()
            {
                // SAFETY: each row is given once, and the rows are borrowed for `'a`: exclusively if `Q` writes.
                return Some(unsafe { Q::item(*start, row) });
            }
            let (batch, rows) = self.batches.next()?;
            self.current = Some((Q::start(batch), 0..*rows));
        }
    }
}
