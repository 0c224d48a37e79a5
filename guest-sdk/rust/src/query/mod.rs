//! Walks over the entities that have certain components.

mod fetch;
mod filter;
mod rows;
mod single;

pub use fetch::{Fetch, ReadOnly};
pub use filter::{QueryFilter, With, Without};
pub use rows::Rows;
pub use single::Single;

use crate::bindings::batches;
use crate::runtime::CallId;
use crate::system::{Needs, Param};
use caffeine_schema::QueryDeclaration;
use fetch::{BLOCK, Place};
use std::marker::PhantomData;

/// The entities that have the components of `Q` and pass the filter `F`.
///
/// `Q` is `&T`, `&mut T`, an `Option` of either, [`Entity`](crate::Entity), or a tuple of those. `F` is [`With`],
/// [`Without`] or a tuple of them. [`Disabled`](crate::Disabled) entities are left out unless the query mentions that
/// tag.
///
/// A query may be walked many times, and inside another walk. A walk sees what finished walks and `set` have written.
pub struct Query<Q, F = ()> {
    index: u32,
    call: CallId,
    terms: PhantomData<fn() -> (Q, F)>,
}

impl<Q: Fetch, F> Query<Q, F> {
    /// Calls `visit` for each entity. This is the fastest walk: it works on one batch at a time, which stays in cache.
    ///
    /// A `move` closure that captures only plain values gives the compiler the best chance to use SIMD.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(Q::Item<'_>)) {
        for place in self.places() {
            let batch = Q::take(place);
            let (start, blocks) = (Q::start(&batch), place.rows / BLOCK);
            for block in 0..blocks {
                // SAFETY: the rows are in the batch, which outlives the block, and are given once.
                Q::walk(unsafe { Q::block(start, block * BLOCK) }, &mut visit);
            }
            for row in blocks * BLOCK..place.rows {
                // SAFETY: as above.
                visit(unsafe { Q::item(start, row) });
            }
        }
    }

    /// Takes out every row, for a `for` loop or an iterator: `for (position, velocity) in &mut query.rows()`.
    /// Changes are handed back when the rows are dropped.
    pub fn rows(&self) -> Rows<Q> {
        Rows::new(self.places())
    }

    /// Copies of the components of one entity, for a query that has at most one: the player, say.
    pub fn first(&self) -> Option<Q::Copied>
    where
        Q: ReadOnly,
    {
        let batch = Q::take(self.places().next()?);
        // SAFETY: no batch is empty, and this one outlives the item.
        Some(Q::copied(unsafe { Q::item(Q::start(&batch), 0) }))
    }

    /// How many entities match. In a parallel system, the first query counts its one batch.
    pub fn count(&self) -> usize {
        self.places().map(|place| place.rows).sum()
    }

    /// Whether no entity matches.
    pub fn is_empty(&self) -> bool {
        self.count() == 0
    }

    fn places(&self) -> impl Iterator<Item = Place> + use<Q, F> {
        self.call.check();
        let query = self.index;
        (0..).zip(batches::rows(query)).map(move |(batch, rows)| Place { query, batch, term: 0, rows: rows as usize })
    }
}

impl<Q: Fetch + 'static, F: QueryFilter + 'static> Param for Query<Q, F> {
    fn prepare(needs: &mut Needs<'_>) -> impl Fn() -> Option<Self> + use<Q, F> {
        let mut declaration = QueryDeclaration::default();
        Q::declare(&mut declaration.terms);
        F::declare(&mut declaration);
        let index = needs.queries.len() as u32;
        needs.queries.push(declaration);
        move || Some(Self { index, call: CallId::current(), terms: PhantomData })
    }
}
