//! The rows of the entities that have the same components.

use super::{Batch, Column, Columns, Entities, PAGE_ROWS, Place};
use crate::registry::TypeId;
use caffeine_schema::Entity;
use rustc_hash::FxHashMap;
use std::ops::Range;

pub struct Archetype {
    /// Sorted.
    pub(crate) types: Box<[TypeId]>,
    /// For each row. The column of each of `types` has room for all of them.
    pub(crate) entities: Vec<Entity>,
    /// The first place of each batch, spare ones too.
    batches: Vec<Place>,
    /// The columns have room for this many rows, or more.
    room: usize,
    index: u32,
    /// A bit for each of `types` that has a small id. It is inline, since every walk asks every archetype.
    set: [u64; 4],
    /// The archetype that differs from this by one type.
    pub(super) edges: FxHashMap<TypeId, u32>,
    /// The one that was taken last. Changes come in runs, and the map would be a fifth of their cost.
    pub(super) last_edge: Option<(TypeId, u32)>,
}

/// For how many rows the page of an archetype's last row has room. The first doubles, so that an archetype of a few
/// entities stays small.
pub(crate) fn page_rows(last_row: usize) -> usize {
    (last_row + 1).next_power_of_two().clamp(4, PAGE_ROWS)
}

impl Archetype {
    pub(super) fn new(index: u32, types: &[TypeId]) -> Self {
        let mut set = [0; _];
        for id in types {
            if let Some(bits) = set.get_mut(id.index() / 64) {
                *bits |= 1 << (id.index() % 64);
            }
        }
        let (entities, batches, edges) = Default::default();
        Self { types: types.into(), entities, batches, room: 0, index, set, edges, last_edge: None }
    }

    #[inline]
    pub(crate) fn has(&self, id: TypeId) -> bool {
        match self.set.get(id.index() / 64) {
            Some(bits) => bits >> (id.index() % 64) & 1 == 1,
            None => self.types.binary_search(&id).is_ok(),
        }
    }

    /// How many batches have rows.
    #[inline]
    pub(crate) fn pages(&self) -> usize {
        self.entities.len().div_ceil(PAGE_ROWS)
    }

    #[inline]
    pub(crate) fn page_entities(&self, page: usize) -> &[Entity] {
        let rest = &self.entities[page * PAGE_ROWS..];
        &rest[..rest.len().min(PAGE_ROWS)]
    }

    #[inline]
    pub(crate) fn place(&self, row: usize) -> Place {
        self.batches[row / PAGE_ROWS].plus(row % PAGE_ROWS)
    }

    /// These rows, cut where batches end, each piece with its first place.
    pub(crate) fn spans(&self, rows: Range<usize>) -> impl Iterator<Item = (Place, Range<usize>)> {
        let next_batch = |&row: &usize| Some((row / PAGE_ROWS + 1) * PAGE_ROWS);
        let starts = std::iter::successors(Some(rows.start), next_batch).take_while(move |&row| row < rows.end);
        starts.map(move |row| (self.place(row), row..rows.end.min((row / PAGE_ROWS + 1) * PAGE_ROWS)))
    }

    /// The same for all rows.
    pub(crate) fn all_spans(&self) -> impl Iterator<Item = (Place, Range<usize>)> {
        self.spans(0..self.entities.len())
    }

    /// A copy of its values in one of its columns, in a buffer that is at hand.
    pub(crate) fn copy_values(&self, column: &Column, mut values: Vec<u8>) -> Vec<u8> {
        values.clear();
        values.shrink_to(2 * self.entities.len() * column.size);
        values.reserve_exact(self.entities.len() * column.size);
        self.all_spans().for_each(|(first, rows)| values.extend_from_slice(column.values(first, rows.len())));
        values
    }

    /// Makes room for one more row. The caller adds its entity and fills every column of it.
    #[inline]
    pub(crate) fn next_place(&mut self, columns: &mut Columns) -> Place {
        self.make_room(self.entities.len() + 1, columns);
        self.place(self.entities.len())
    }

    /// Removes a row by moving the last into it.
    #[inline(always)]
    pub(crate) fn swap_remove(&mut self, row: usize, at: Place, columns: &mut Columns, entities: &mut Entities) {
        let moved = self.entities.pop().expect("the row is in use");
        let last = self.entities.len();
        if row != last {
            let from = self.place(last);
            entities.relocate(moved, at);
            let hole = &mut self.entities[row];
            columns.copy(self.types.iter().copied(), from, at);
            *hole = moved;
        }
        if last.is_multiple_of(PAGE_ROWS) {
            // Spare batches are against a count that hovers at a boundary.
            self.keep_batches(last / PAGE_ROWS + 2, columns);
        }
    }

    /// Sees to it that every column has room for this many rows in all.
    #[inline]
    pub(crate) fn make_room(&mut self, rows: usize, columns: &mut Columns) {
        if rows > self.room {
            self.grow(rows, columns);
        }
    }

    /// How many more rows the page of the next has room for, after [`make_room`](Self::make_room) for one at least.
    pub(crate) fn room_in_page(&self) -> usize {
        (self.room - self.entities.len()).min(PAGE_ROWS - self.entities.len() % PAGE_ROWS)
    }

    #[cold]
    fn grow(&mut self, rows: usize, columns: &mut Columns) {
        self.open_batches(rows, columns);
        for (first, span) in self.spans(self.entities.len()..rows) {
            self.types.iter().for_each(|&id| columns[id].grow(first, page_rows(span.end - 1)));
        }
        if rows > self.entities.len() {
            self.room = (rows - 1) / PAGE_ROWS * PAGE_ROWS + page_rows(rows - 1);
        }
    }

    /// Gives places to this many rows in all. They have no pages yet.
    pub(crate) fn open_batches(&mut self, rows: usize, columns: &mut Columns) {
        for page in self.batches.len()..rows.div_ceil(PAGE_ROWS) {
            self.batches.push(columns.open(Batch { archetype: self.index, page: page as u32 }));
        }
    }

    /// Whoever replaces a column with one whose pages are cut to the rows in use calls this.
    pub(crate) fn forget_room(&mut self) {
        self.room = 0;
    }

    /// Frees all that it would not have if it had only ever grown.
    pub(crate) fn shrink_to_fit(&mut self, columns: &mut Columns) {
        self.keep_batches(self.pages(), columns);
        if let Some(&last) = self.batches.last() {
            let rows = page_rows((self.entities.len() - 1) % PAGE_ROWS);
            self.types.iter().for_each(|&id| columns[id].shrink(last, rows));
            self.room = (self.batches.len() - 1) * PAGE_ROWS + rows;
        }
        self.entities.shrink_to_fit();
    }

    #[inline(never)]
    fn keep_batches(&mut self, count: usize, columns: &mut Columns) {
        self.batches.drain(count.min(self.batches.len())..).for_each(|first| columns.close(first, &self.types));
        self.room = self.room.min(count * PAGE_ROWS);
    }
}
