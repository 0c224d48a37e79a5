//! The columns of all types, and the numbers of the batches in them.

use super::{Batch, Column, MAX_BATCHES, Page, Place};
use crate::registry::TypeId;
use std::ops::{Index, IndexMut};

#[derive(Default)]
pub struct Columns {
    /// Without pages for the types that are no component.
    by_type: Vec<Column>,
    /// By number.
    batches: Vec<Batch>,
    /// The numbers that no batch has now. Nothing outside storage sees a number, so their order does not matter.
    vacant: Vec<u32>,
}

impl Columns {
    /// For the type that is being defined.
    pub(crate) fn add(&mut self, size: usize) {
        self.by_type.push(Column::new(size));
    }

    #[inline]
    pub(crate) fn get(&self, id: TypeId) -> Option<&Column> {
        self.by_type.get(id.index())
    }

    /// The page that holds a place, if its batch has the component.
    #[inline]
    pub(crate) fn page(&self, id: TypeId, at: Place) -> Option<&Page> {
        self.get(id)?.page(at)
    }

    /// The types that have a page for a place. It looks at every type.
    pub(crate) fn types_at(&self, at: Place) -> impl Iterator<Item = TypeId> {
        (0..self.by_type.len() as u32).map(TypeId).filter(move |&id| self.page(id, at).is_some())
    }

    /// The batch of a row that is in use.
    #[inline]
    pub(crate) fn batch(&self, at: Place) -> Batch {
        self.batches[at.number()]
    }

    /// Gives a batch a number, and returns its first place.
    pub(super) fn open(&mut self, batch: Batch) -> Place {
        let number = self.vacant.pop().unwrap_or_else(|| {
            assert!(self.batches.len() < MAX_BATCHES, "a world holds at most {MAX_BATCHES} batches");
            self.batches.push(batch);
            self.batches.len() as u32 - 1
        });
        self.batches[number as usize] = batch;
        Place::new(number, 0)
    }

    /// Frees the pages and the number of a batch that has these types.
    pub(super) fn close(&mut self, first: Place, types: &[TypeId]) {
        types.iter().for_each(|&id| drop(self[id].replace(first, None)));
        self.vacant.push(first.number() as u32);
    }

    pub(super) fn into_pages(self) -> impl Iterator<Item = Page> {
        self.by_type.into_iter().flat_map(Column::into_pages)
    }
}

impl Index<TypeId> for Columns {
    type Output = Column;
    #[inline]
    fn index(&self, id: TypeId) -> &Column {
        &self.by_type[id.index()]
    }
}

impl IndexMut<TypeId> for Columns {
    #[inline]
    fn index_mut(&mut self, id: TypeId) -> &mut Column {
        &mut self.by_type[id.index()]
    }
}
