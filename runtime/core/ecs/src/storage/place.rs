//! Where an entity's values are, in 32 bits.

use super::PAGE_ROWS;

/// Each batch of a world has a number, which is that of its page in every column. The last is [`Place::NOWHERE`]'s.
pub(crate) const MAX_BATCHES: usize = u32::MAX as usize / PAGE_ROWS;

/// The number of a batch, and a row in it. With a generation it takes 8 bytes, and the size of that table decides what
/// looking up an entity costs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place(u32);

impl Place {
    /// No column has a page for it.
    pub(crate) const NOWHERE: Self = Self(u32::MAX);

    #[inline]
    pub(crate) fn new(number: u32, row: usize) -> Self {
        debug_assert!((number as usize) < MAX_BATCHES && row < PAGE_ROWS);
        Self(number * PAGE_ROWS as u32 + row as u32)
    }

    #[inline]
    pub(crate) fn number(self) -> usize {
        self.0 as usize / PAGE_ROWS
    }

    #[inline]
    pub(crate) fn row(self) -> usize {
        self.0 as usize % PAGE_ROWS
    }

    /// A later row of the same batch.
    #[inline]
    pub(crate) fn plus(self, rows: usize) -> Self {
        debug_assert!(self.row() + rows < PAGE_ROWS);
        Self(self.0 + rows as u32)
    }
}
