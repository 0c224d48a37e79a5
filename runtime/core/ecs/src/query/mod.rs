//! Walks over the entities that have certain components.

mod fetch;
mod filter;
mod lookup;
mod matches;

pub use fetch::{Fetch, ReadOnly};
pub use filter::{Filter, With, Without};
pub use lookup::Lookup;
pub use matches::Matches;

use crate::registry::TypeId;
use crate::storage::Archetype;
use crate::world::World;
use caffeine_jobs::JobPool;
use caffeine_schema::Component;
use std::marker::PhantomData;

/// The entities that have the components of `Q` and pass the filter `F`.
///
/// `Q` is `&T`, `&mut T`, `Option` of either, `Entity`, or a tuple of those. Entities with `Disabled` are left out
/// unless the query mentions that tag. A walk costs a few array look-ups for each archetype, and allocates nothing.
#[must_use]
pub struct Query<'w, Q, F = ()> {
    /// Borrowed exclusively if `Q` writes.
    world: &'w World,
    terms: PhantomData<fn() -> (Q, F)>,
}

impl World {
    /// A query that may write.
    ///
    /// # Panics
    /// If `Q` writes a component that it also names elsewhere, or writes [`Parent`](crate::Parent).
    #[inline]
    pub fn query<Q: Fetch>(&mut self) -> Query<'_, Q> {
        Q::access(&self.types, &mut |id, writes| {
            if writes {
                crate::world::forbid_parent(id);
            }
            let mut uses = 0;
            Q::access(&self.types, &mut |other, _| uses += usize::from(other == id));
            assert!(!writes || uses == 1 || id == TypeId::UNKNOWN, "the query writes a component that it names twice");
        });
        Query { world: self, terms: PhantomData }
    }

    /// A query that only reads.
    #[inline]
    pub fn read<Q: ReadOnly>(&self) -> Query<'_, Q> {
        Query { world: self, terms: PhantomData }
    }
}

impl<'w, Q: Fetch, F: Filter> Query<'w, Q, F> {
    /// Keeps the entities that also have `T`.
    pub fn with<T: Component>(self) -> Query<'w, Q, (F, With<T>)> {
        Query { world: self.world, terms: PhantomData }
    }

    /// Keeps the entities that lack `T`.
    pub fn without<T: Component>(self) -> Query<'w, Q, (F, Without<T>)> {
        Query { world: self.world, terms: PhantomData }
    }

    /// How many entities match.
    pub fn count(&self) -> usize {
        self.archetypes().map(|archetype| archetype.entities.len()).sum()
    }

    /// Calls `visit` for each entity.
    #[inline]
    pub fn for_each(self, mut visit: impl FnMut(Q::Item<'w>)) {
        let mut starts = self.starts(self.pages());
        let mut next = starts.next();
        while let Some((start, rows)) = next {
            // Finding the next batch misses the cache several times, which then overlaps with this one's rows.
            next = starts.next();
            // SAFETY: the query is used up, and gives each page once.
            unsafe { Self::walk(start, rows, &mut visit) };
        }
    }

    /// Calls `visit` for each entity, spreading the batches over the job pool.
    pub fn par_for_each(self, jobs: &JobPool, visit: impl Fn(Q::Item<'w>) + Sync) {
        jobs.parallel_for(self.archetypes().map(Archetype::pages).sum(), 1, |range| {
            let starts = self.starts(self.pages().skip(range.start).take(range.len()));
            // SAFETY: the query is used up, and the ranges are disjoint.
            starts.for_each(|(start, rows)| unsafe { Self::walk(start, rows, &mut &visit) });
        });
    }

    /// Calls `visit` with slices of up to [`PAGE_ROWS`](crate::PAGE_ROWS) entities. An optional term is `None` for a
    /// whole batch.
    #[inline]
    pub fn for_each_batch(self, mut visit: impl FnMut(Q::Slice<'w>)) {
        // SAFETY: the query is used up, gives each page once, and holds the borrow that `Q` needs.
        self.starts(self.pages()).for_each(|(start, rows)| visit(unsafe { Q::slice(start, rows) }));
    }

    /// # Safety
    /// These are from `starts`, and are walked once.
    #[inline]
    unsafe fn walk(start: Q::Start, rows: usize, visit: &mut impl FnMut(Q::Item<'w>)) {
        for row in 0..rows {
            // SAFETY: the row is in use, is given once, and the query holds the borrow that `Q` needs.
            visit(unsafe { Q::item(start, row) });
        }
    }

    /// For each of some of `pages`, its first row and how many it has.
    #[inline]
    fn starts(&self, pages: impl Iterator<Item = (&'w Archetype, usize)>) -> impl Iterator<Item = (Q::Start, usize)> {
        let (ids, columns) = (Q::ids(&self.world.types), &self.world.columns);
        pages.map(move |(archetype, page)| {
            // SAFETY: each of `pages` has rows, and is of this world.
            (unsafe { Q::start(ids, columns, archetype, page) }, archetype.page_entities(page).len())
        })
    }

    #[inline]
    fn archetypes(&self) -> impl Iterator<Item = &'w Archetype> + use<'w, Q, F> {
        let (types, ids) = (&self.world.types, Q::ids(&self.world.types));
        let mut sees_disabled = F::mentions(types, TypeId::DISABLED);
        Q::access(types, &mut |id, _| sees_disabled |= id == TypeId::DISABLED);
        self.world.archetypes.all.iter().filter(move |archetype| {
            Q::matches(ids, archetype)
                && F::passes(types, archetype)
                && (sees_disabled || !archetype.has(TypeId::DISABLED))
        })
    }

    #[inline]
    fn pages(&self) -> impl Iterator<Item = (&'w Archetype, usize)> + use<'w, Q, F> {
        self.archetypes().flat_map(|archetype| (0..archetype.pages()).map(move |page| (archetype, page)))
    }
}
