//! The values of one component in one archetype.

use super::{PAGE_ROWS, Page, SparePages};
use std::ops::Range;
use std::ptr::NonNull;

/// Values in pages of [`PAGE_ROWS`]. Growing never moves a full page, and a guest's call commits by swapping pages.
/// The archetype knows how many rows are in use.
pub(crate) struct Column {
    pub(crate) size: usize,
    pub(crate) pages: Vec<Page>,
}

impl Column {
    pub(crate) fn new(size: usize) -> Self {
        Self { size, pages: Vec::new() }
    }

    /// Makes room for `row`, which is in a page that exists or in the next.
    #[inline]
    pub(crate) fn make_room(&mut self, row: usize) {
        if self.pages.get(row / PAGE_ROWS).is_none_or(|page| page.len() < (row % PAGE_ROWS + 1) * self.size) {
            self.grow(row);
        }
    }

    /// Makes room for `rows` more after the `used` ones, and has `fill` write them, a page at a time. It is told which
    /// of the new rows it is given.
    pub(crate) fn append(&mut self, used: usize, rows: usize, mut fill: impl FnMut(Range<usize>, &mut [u8])) {
        let mut first = used;
        while first < used + rows {
            let end = (used + rows).min((first / PAGE_ROWS + 1) * PAGE_ROWS);
            self.make_room(end - 1);
            let values = &mut self.pages[first / PAGE_ROWS][first % PAGE_ROWS * self.size..];
            fill(first - used..end - used, &mut values[..(end - first) * self.size]);
            first = end;
        }
    }

    /// Gives an empty column these `rows` values.
    pub(crate) fn fill(&mut self, rows: usize, values: &[u8], spare: &mut SparePages) {
        let page = |first: usize| {
            let count = (rows - first).min(PAGE_ROWS);
            let len = self.page_len(first + count - 1);
            spare.page(&values[first * self.size..][..count * self.size], len)
        };
        self.pages = (0..rows).step_by(PAGE_ROWS).map(page).collect();
    }

    /// A copy of the first `rows` values.
    pub(crate) fn to_vec(&self, rows: usize) -> Vec<u8> {
        self.copy_into(rows, Vec::new())
    }

    /// The same in a buffer that is at hand.
    pub(crate) fn copy_into(&self, rows: usize, mut values: Vec<u8>) -> Vec<u8> {
        values.clear();
        values.shrink_to(2 * rows * self.size);
        values.reserve_exact(rows * self.size);
        for (first, page) in (0..rows).step_by(PAGE_ROWS).zip(&self.pages) {
            values.extend_from_slice(&page[..(rows - first).min(PAGE_ROWS) * self.size]);
        }
        values
    }

    /// The first page doubles, so that an archetype of a few entities stays small.
    #[cold]
    fn grow(&mut self, row: usize) {
        let mut grown = Page::new(self.page_len(row));
        match self.pages.get_mut(row / PAGE_ROWS) {
            Some(page) => {
                grown[..page.len()].copy_from_slice(page);
                *page = grown;
            }
            None => self.pages.push(grown),
        }
    }

    /// Frees what `rows` leaves unused, but for one page against a count that hovers at a boundary.
    pub(crate) fn shrink(&mut self, rows: usize) {
        self.pages.truncate(rows / PAGE_ROWS + 2);
    }

    /// Frees all that it would not have if it had only ever grown to `rows`.
    pub(crate) fn shrink_to_fit(&mut self, rows: usize) {
        self.pages.truncate(rows.div_ceil(PAGE_ROWS));
        let needed = self.page_len(rows.saturating_sub(1) % PAGE_ROWS);
        if let Some(last) = self.pages.last_mut().filter(|last| last.len() > needed) {
            *last = Page::from_bytes(&last[..needed]);
        }
    }

    fn page_len(&self, last_row: usize) -> usize {
        (last_row + 1).next_power_of_two().clamp(4, PAGE_ROWS) * self.size
    }

    #[inline]
    pub(crate) fn get(&self, row: usize) -> &[u8] {
        &self.pages[row / PAGE_ROWS][row % PAGE_ROWS * self.size..][..self.size]
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, row: usize) -> &mut [u8] {
        &mut self.pages[row / PAGE_ROWS][row % PAGE_ROWS * self.size..][..self.size]
    }

    /// The value in `row`, which is in use, as the Rust type that is laid over the column.
    #[inline]
    pub(crate) fn pointer<T>(&self, row: usize, to_write: bool) -> NonNull<T> {
        debug_assert_eq!(size_of::<T>(), self.size);
        let page = &self.pages[row / PAGE_ROWS];
        if to_write {
            page.mark_changed();
        }
        let first = page.pointer().cast::<T>();
        first.map_addr(|address| address.saturating_add(row % PAGE_ROWS * size_of::<T>()))
    }

    #[inline]
    pub(crate) fn copy_row(&mut self, from: usize, to: usize) {
        let (size, start) = (self.size, from % PAGE_ROWS * self.size);
        match self.pages.get_disjoint_mut([from / PAGE_ROWS, to / PAGE_ROWS]) {
            Ok([source, target]) => target[to % PAGE_ROWS * size..][..size].copy_from_slice(&source[start..][..size]),
            Err(_) => self.pages[to / PAGE_ROWS].copy_within(start..start + size, to % PAGE_ROWS * size),
        }
    }
}
