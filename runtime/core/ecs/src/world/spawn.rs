//! Spawns entities from Rust values.

use super::World;
use crate::registry::{TypeId, Types};
use crate::storage::{Columns, PAGE_ROWS, Place, Signature};
use caffeine_schema::{Bundle, Component, Entity, Visitor, bytes_of};
use std::any;
use std::ptr::NonNull;

/// The most components that a bundle can have and be written a page at a time.
const MAX_CURSORS: usize = 16;

impl World {
    /// Spawns an entity with a component, a tuple of them, or `()`.
    #[inline]
    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        let archetype = self.archetype_of_bundle(&bundle);
        self.spawn_in(archetype, bundle)
    }

    /// Spawns an entity for each bundle, as [`spawn`](Self::spawn) would, but a page at a time. If the iterator panics,
    /// the bundles that it gave for the last page are lost.
    pub fn spawn_batch<B: Bundle>(&mut self, bundles: impl IntoIterator<Item = B>) {
        let mut bundles = bundles.into_iter();
        let Some(first) = bundles.next() else { return };
        let archetype = self.archetype_of_bundle(&first);
        let mut count = Count(0);
        first.visit(&mut count);
        // A child that is to be linked may name the entity before it, or leave the archetype.
        if count.0 > MAX_CURSORS || self.archetypes.all[archetype as usize].has(TypeId::PARENT) {
            return std::iter::once(first).chain(bundles).for_each(|bundle| _ = self.spawn_in(archetype, bundle));
        }
        let expected = bundles.size_hint().0.min(super::MAX_ENTITIES) + 1;
        self.entities.make_room(expected);
        self.archetypes.all[archetype as usize].entities.reserve(expected);
        let mut next = Some(first);
        while let Some(first) = next {
            next = self.spawn_page(archetype, first, &mut bundles).then(|| bundles.next()).flatten();
        }
    }

    /// Spawns `first` and as many of the rest as the page has room for, and tells whether there may be more.
    #[inline]
    fn spawn_page<B: Bundle>(&mut self, archetype: u32, first: B, rest: &mut impl Iterator<Item = B>) -> bool {
        let table = &mut self.archetypes.all[archetype as usize];
        let used = table.entities.len();
        let expected = rest.size_hint().0.saturating_add(1).min(PAGE_ROWS - used % PAGE_ROWS);
        table.make_room(used + expected, &mut self.columns);
        let (start, rows) = (table.place(used), table.room_in_page());
        let mut cursors = Cursors::new(&first, &self.types, &mut self.columns, start, rows);
        cursors.write(0, first);
        let mut written = 1;
        while written < rows
            && let Some(bundle) = rest.next()
        {
            cursors.write(written, bundle);
            written += 1;
        }
        self.entities.spawn_many(start, written, &mut table.entities);
        self.events.announce(TypeId::CREATED, &table.entities[used..]);
        written == rows
    }

    #[inline]
    fn archetype_of_bundle(&mut self, bundle: &impl Bundle) -> u32 {
        let mut sign = Sign(&self.types, Some(Signature::EMPTY));
        bundle.visit(&mut sign);
        let known = sign.1.and_then(|signature| self.archetypes.recall(signature));
        known.unwrap_or_else(|| self.register_bundle(*bundle))
    }

    #[cold]
    fn register_bundle(&mut self, bundle: impl Bundle) -> u32 {
        self.archetype_of(|world, types| bundle.visit(&mut Register(world, types)))
    }

    #[inline]
    fn spawn_in(&mut self, archetype: u32, bundle: impl Bundle) -> Entity {
        let entity = self.entities.reserve();
        let place = self.place(entity, archetype);
        bundle.visit(&mut Store(&self.types, &mut self.columns, place));
        self.link_newborn(entity, archetype);
        entity
    }
}

/// Where the components of a bundle go in consecutive rows of one page. Once it is inlined, the array is in registers
/// and the checks are gone, so the loop is one over plain slices.
struct Cursors<'w> {
    types: &'w Types,
    columns: &'w mut Columns,
    start: Place,
    rows: usize,
    /// For each component in the order of the visit, its type and the first of `rows` values in its page.
    firsts: [Option<(any::TypeId, NonNull<u8>)>; MAX_CURSORS],
    count: usize,
}

impl<'w> Cursors<'w> {
    #[inline]
    fn new(bundle: &impl Bundle, types: &'w Types, columns: &'w mut Columns, start: Place, rows: usize) -> Self {
        let mut cursors = Self { types, columns, start, rows, firsts: [None; _], count: 0 };
        bundle.visit(&mut cursors);
        cursors
    }

    #[inline]
    fn write(&mut self, row: usize, bundle: impl Bundle) {
        assert!(row < self.rows);
        bundle.visit(&mut Write { firsts: self.firsts.iter(), row });
    }
}

impl Visitor for Cursors<'_> {
    #[inline]
    fn component<T: Component>(&mut self, _: &T) {
        let page = self.columns.page(self.types.id::<T>(), self.start).expect("the archetype was made for this bundle");
        let offset = self.start.row() * size_of::<T>();
        assert!(offset + self.rows * size_of::<T>() <= page.len());
        page.mark_changed();
        // SAFETY: the assertion keeps it within the page.
        self.firsts[self.count] = Some((any::TypeId::of::<T>(), unsafe { page.pointer().add(offset) }));
        self.count += 1;
    }
}

struct Write<'a> {
    firsts: std::slice::Iter<'a, Option<(any::TypeId, NonNull<u8>)>>,
    row: usize,
}

impl Visitor for Write<'_> {
    #[inline]
    fn component<T: Component>(&mut self, value: &T) {
        let cursor = self.firsts.next().copied().flatten().filter(|&(of, _)| of == any::TypeId::of::<T>());
        let (_, first) = cursor.expect("bundles of one type have the same components");
        // SAFETY: the cursor is for `T`, so it is aligned and has room for `Cursors::rows` values, which `write` has
        // checked the row against. `Cursors` borrows the columns exclusively.
        unsafe { first.cast::<T>().add(self.row).write(*value) };
    }
}

struct Count(usize);

impl Visitor for Count {
    #[inline]
    fn component<T: Component>(&mut self, _: &T) {
        self.0 += 1;
    }
}

struct Sign<'a>(&'a Types, Option<Signature>);

impl Visitor for Sign<'_> {
    #[inline]
    fn component<T: Component>(&mut self, _: &T) {
        self.1 = self.1.and_then(|signature| signature.and(self.0.id::<T>()));
    }
}

struct Register<'a>(&'a mut World, &'a mut Vec<TypeId>);

impl Visitor for Register<'_> {
    fn component<T: Component>(&mut self, _: &T) {
        self.1.push(self.0.register::<T>());
    }
}

struct Store<'a>(&'a Types, &'a mut Columns, Place);

impl Visitor for Store<'_> {
    #[inline]
    fn component<T: Component>(&mut self, value: &T) {
        self.1[self.0.id::<T>()].values_mut(self.2, 1).copy_from_slice(bytes_of(value));
    }
}
