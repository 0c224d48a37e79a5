//! Where components live: archetypes of columns, cut into pages.

mod archetype;
mod column;
mod entities;
mod page;
mod spare;

pub(crate) use archetype::{Archetype, Archetypes};
pub(crate) use column::Column;
pub(crate) use entities::{Entities, Ledger, Location};
pub use page::{Observer, Page};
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
