//! Pages on their way from one world to the next.

use super::Page;
use crate::World;
use rustc_hash::FxHashMap;

/// The memory of worlds that have ended, for those that a snapshot brings back. The system takes twice as long to hand
/// out a new page as it takes to fill it.
#[derive(Default)]
pub struct SparePages(FxHashMap<usize, Vec<Page>>);

impl SparePages {
    /// Keeps the columns of a world.
    pub fn salvage(&mut self, world: World) {
        world.columns.into_pages().for_each(|page| self.0.entry(page.len()).or_default().push(page));
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.0.iter().map(|(len, pages)| len * pages.len()).sum()
    }

    /// A page of `len` bytes: these, and then zeros.
    pub(crate) fn page(&mut self, bytes: &[u8], len: usize) -> Page {
        let Some(mut page) = self.0.get_mut(&len).and_then(Vec::pop) else { return Page::starting_with(bytes, len) };
        let (used, rest) = page.split_at_mut(bytes.len());
        used.copy_from_slice(bytes);
        rest.fill(0);
        page
    }
}
