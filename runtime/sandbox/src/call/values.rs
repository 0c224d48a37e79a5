//! The component values that a call has written, kept apart from the world until it commits.
//!
//! A column that is handed back goes into a spare page, and committing swaps that with the world's. So undo costs no
//! copy beyond the one that crossing the boundary needs anyway.

use crate::stage::{Shared, SharedWorld};
use caffeine_ecs::{Batch, Page, TypeId};
use rustc_hash::FxHashMap;

/// Single writes to one column before it gets a page of its own. They are searched one by one.
const MAX_LOOSE_ROWS: usize = 32;

#[derive(Default)]
pub(crate) struct Values {
    columns: Vec<Column>,
    by_place: FxHashMap<(Batch, TypeId), usize>,
    loose: Vec<Loose>,
    bytes: Vec<u8>,
}

struct Column {
    batch: Batch,
    id: TypeId,
    size: usize,
    page: Option<Page>,
    /// The latest of its loose rows, and how many there are. They count only while there is no page.
    last: Option<usize>,
    loose: usize,
    /// Whether the guest holds it for writing.
    out: bool,
}

#[derive(Clone, Copy)]
struct Loose {
    row: usize,
    start: usize,
    previous: Option<usize>,
}

fn chain(loose: &[Loose], last: Option<usize>) -> impl Iterator<Item = Loose> {
    std::iter::successors(last.map(|index| loose[index]), |row| row.previous.map(|index| loose[index]))
}

/// Every method takes a batch that has the component.
impl Values {
    pub(super) fn is_out(&self, batch: Batch, id: TypeId) -> bool {
        self.by_place.get(&(batch, id)).is_some_and(|&index| self.columns[index].out)
    }

    /// Returns whether it was out before.
    pub(super) fn set_out(&mut self, shared: &Shared, batch: Batch, id: TypeId, out: bool) -> bool {
        let index = self.index(shared, batch, id);
        std::mem::replace(&mut self.columns[index].out, out)
    }

    pub(super) fn column<'a>(&'a mut self, shared: &'a Shared, batch: Batch, id: TypeId) -> &'a [u8] {
        match self.by_place.get(&(batch, id)).map(|&index| &self.columns[index]) {
            Some(column) if column.page.is_some() || column.loose > 0 => self.column_mut(shared, batch, id, true),
            _ => stored(shared, batch, id),
        }
    }

    /// Without `keep`, the caller overwrites all of it.
    pub(super) fn column_mut(&mut self, shared: &Shared, batch: Batch, id: TypeId, keep: bool) -> &mut [u8] {
        let index = self.index(shared, batch, id);
        let (Column { page, last, size, .. }, stored) = (&mut self.columns[index], stored(shared, batch, id));
        let page = page.get_or_insert_with(|| {
            let mut page = shared.take_page(shared.world.page_len(batch, id));
            if keep {
                page[..stored.len()].copy_from_slice(stored);
                for Loose { row, start, .. } in chain(&self.loose, *last) {
                    page[row * *size..][..*size].copy_from_slice(&self.bytes[start..][..*size]);
                }
            }
            page
        });
        &mut page[..stored.len()]
    }

    /// A row, if this call has written it.
    pub(super) fn row(&self, batch: Batch, id: TypeId, row: usize) -> Option<&[u8]> {
        let column = &self.columns[*self.by_place.get(&(batch, id))?];
        Some(match &column.page {
            Some(page) => &page[row * column.size..][..column.size],
            None => &self.bytes[chain(&self.loose, column.last).find(|loose| loose.row == row)?.start..][..column.size],
        })
    }

    pub(super) fn row_mut(&mut self, shared: &Shared, batch: Batch, id: TypeId, row: usize) -> &mut [u8] {
        let index = self.index(shared, batch, id);
        let column = &mut self.columns[index];
        let size = column.size;
        if column.page.is_some() || column.loose == MAX_LOOSE_ROWS {
            return &mut self.column_mut(shared, batch, id, true)[row * size..][..size];
        }
        let known = chain(&self.loose, column.last).find(|loose| loose.row == row);
        let start = known.map_or(self.bytes.len(), |loose| loose.start);
        if known.is_none() {
            self.loose.push(Loose { row, start, previous: column.last.replace(self.loose.len()) });
            column.loose += 1;
            self.bytes.extend_from_slice(&stored(shared, batch, id)[row * size..][..size]);
        }
        &mut self.bytes[start..][..size]
    }

    pub(super) fn commit(&mut self, world: &mut SharedWorld) {
        for Column { batch, id, size, page, last, .. } in self.columns.drain(..) {
            if let Some(page) = page {
                let old = world.swap_page(batch, id, page);
                world.0.recycle(old);
            } else {
                chain(&self.loose, last)
                    .for_each(|at| world.write_row(batch, id, at.row, &self.bytes[at.start..][..size]));
            }
        }
        self.discard(&world.0);
    }

    pub(super) fn discard(&mut self, shared: &Shared) {
        self.columns.drain(..).filter_map(|column| column.page).for_each(|page| shared.recycle(page));
        self.by_place.clear();
        self.loose.clear();
        self.bytes.clear();
    }

    fn index(&mut self, shared: &Shared, batch: Batch, id: TypeId) -> usize {
        *self.by_place.entry((batch, id)).or_insert_with(|| {
            let size = shared.world.types()[id].shape.size();
            self.columns.push(Column { batch, id, size, page: None, last: None, loose: 0, out: false });
            self.columns.len() - 1
        })
    }
}

fn stored(shared: &Shared, batch: Batch, id: TypeId) -> &[u8] {
    shared.world.batch_column(batch, id).unwrap_or_default()
}
