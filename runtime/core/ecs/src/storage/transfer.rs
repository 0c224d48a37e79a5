//! Copies the values of a row to another.

use super::{Column, Columns, Page, Place};
use crate::registry::TypeId;
use std::ptr::NonNull;

impl Columns {
    /// Copies some components within a batch or between two.
    ///
    /// It finds two values before it writes either. A processor that does not let a load pass a store of unknown
    /// address, as in many virtual machines, would otherwise look them up one after the other.
    #[inline(always)]
    pub(crate) fn copy(&mut self, mut types: impl Iterator<Item = TypeId>, from: Place, to: Place) {
        while let Some(id) = types.next() {
            let first = Transfer::new(&self[id], from, to);
            // SAFETY: the columns are borrowed exclusively.
            let Some(id) = types.next() else { return unsafe { first.write() } };
            let second = Transfer::new(&self[id], from, to);
            // SAFETY: as above.
            unsafe { (first.write(), second.write()) };
        }
    }
}

/// Both pointers are to `size` bytes within pages of a borrowed column.
struct Transfer<'c> {
    from: NonNull<u8>,
    to: NonNull<u8>,
    size: usize,
    target: &'c Page,
}

impl<'c> Transfer<'c> {
    #[inline(always)]
    fn new(column: &'c Column, from: Place, to: Place) -> Self {
        let size = column.size;
        let find = |at: Place| match (column.page(at), at.row() * size) {
            // SAFETY: the guard keeps it within the page.
            (Some(page), offset) if offset + size <= page.len() => (page, unsafe { page.pointer().add(offset) }),
            _ => panic!("a column lacks a row"),
        };
        let ((_, from), (target, to)) = (find(from), find(to));
        Self { from, to, size, target }
    }

    /// # Safety
    /// Nothing else borrows the column's values.
    #[inline(always)]
    unsafe fn write(self) {
        // SAFETY: `new` has checked both values against their pages, and each arm copies `size` bytes.
        unsafe {
            // Most components are so small that calling `memmove` would cost more than the copy.
            match self.size {
                8 => self.to.copy_from(self.from, 8),
                4 => self.to.copy_from(self.from, 4),
                16 => self.to.copy_from(self.from, 16),
                size => self.to.copy_from(self.from, size),
            }
        }
        self.target.mark_changed();
    }
}
