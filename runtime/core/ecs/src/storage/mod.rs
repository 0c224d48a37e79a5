//! Where components live: a column of pages for each type, and archetypes that say whose rows those are.

mod archetype;
mod archetypes;
mod column;
mod columns;
mod entities;
mod page;
mod place;
mod spare;
mod transfer;

pub(crate) use archetype::{Archetype, page_rows};
pub(crate) use archetypes::{Archetypes, Signature};
pub(crate) use column::{Column, Typed};
pub(crate) use columns::Columns;
pub(crate) use entities::{Entities, Ledger};
pub use page::{Observer, Page};
pub(crate) use place::{MAX_BATCHES, Place};
pub use spare::SparePages;

/// Rows in a page, and so in a batch. A few columns of this many rows fit in the L2 cache, and one call into a guest
/// is spread over enough of them to cost nothing.
pub const PAGE_ROWS: usize = 4096;

/// Up to [`PAGE_ROWS`] entities with the same components. It lasts until the next structural change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Batch {
    pub(crate) archetype: u32,
    pub(crate) page: u32,
}
