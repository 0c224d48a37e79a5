//! Components and resources as bytes, for types that are only known at run time.
//!
//! Whatever is written here is made valid on the way in, so any bytes of the right length will do.

use super::{World, forbid_parent};
use crate::registry::TypeId;
use crate::schema::Shape;
use crate::storage::{Batch, Observer, PAGE_ROWS, Page, Place};
use caffeine_schema::Entity;
use serde_json::Value;

impl World {
    /// The component types of an entity. One that is not alive has none.
    #[doc(hidden)]
    pub fn components(&self, entity: Entity) -> &[TypeId] {
        self.batch_of(entity).map_or(&[], |(batch, _)| self.batch_components(batch))
    }

    /// A component of an entity.
    #[inline]
    #[doc(hidden)]
    pub fn get_bytes(&self, entity: Entity, id: TypeId) -> Option<&[u8]> {
        let (column, place) = (self.columns.get(id)?, self.entities.whereabouts(entity)?);
        Some(&column.page(place)?[place.row() * column.size..][..column.size])
    }

    /// Adds a component or replaces it, and tells whether the entity is alive.
    #[doc(hidden)]
    pub fn insert_bytes(&mut self, entity: Entity, id: TypeId, value: &[u8]) -> bool {
        assert_eq!(value.len(), self.types[id].shape.size());
        if id == TypeId::PARENT {
            return self.insert_parent(entity, value);
        }
        let Some(place) = self.place_with(entity, id) else { return false };
        self.fill(place, id, value);
        true
    }

    /// The value of a resource.
    #[doc(hidden)]
    pub fn resource_bytes(&self, id: TypeId) -> &[u8] {
        &self.resources[id.index()]
    }

    /// Replaces the value of a resource.
    #[doc(hidden)]
    pub fn set_resource_bytes(&mut self, id: TypeId, value: &[u8]) {
        store(&self.types[id].shape, &mut self.resources[id.index()], value);
    }

    /// A component by its public name, as JSON with raw ids for entities and assets.
    pub fn get_json(&self, entity: Entity, name: &str) -> Option<Value> {
        let id = self.types.find(name)?;
        Some(self.types[id].shape.write_json(self.get_bytes(entity, id)?, &()))
    }

    /// A resource by its public name, in the same way.
    pub fn resource_json(&self, name: &str) -> Option<Value> {
        let id = self.types.resolve(name, caffeine_schema::Role::Resource).ok()?;
        Some(self.types[id].shape.write_json(self.resource_bytes(id), &()))
    }

    /// The batch that an entity is in, and its row there.
    #[inline]
    #[doc(hidden)]
    pub fn batch_of(&self, entity: Entity) -> Option<(Batch, usize)> {
        self.entities.locate(entity).map(|place| (self.columns.batch(place), place.row()))
    }

    /// The entities of a batch.
    #[inline]
    #[doc(hidden)]
    pub fn batch_entities(&self, batch: Batch) -> &[Entity] {
        self.archetypes.all[batch.archetype as usize].page_entities(batch.page as usize)
    }

    /// One component of every row of a batch, if the batch has it.
    #[inline]
    #[doc(hidden)]
    pub fn batch_column(&self, batch: Batch, id: TypeId) -> Option<&[u8]> {
        let column = self.columns.get(id)?;
        Some(&column.page(self.first_place(batch))?[..self.batch_entities(batch).len() * column.size])
    }

    /// Whether the batch has the component, and it may have been written since this observer last asked. A row that
    /// arrives counts as a write. The loss of the batch's last row does not.
    #[doc(hidden)]
    pub fn take_changed(&self, batch: Batch, id: TypeId, observer: Observer) -> bool {
        self.columns.page(id, self.first_place(batch)).is_some_and(|page| page.take_changed(observer))
    }

    /// The length of the page behind [`batch_column`](Self::batch_column). It changes seldom, so spare pages of this
    /// length get used again.
    #[doc(hidden)]
    pub fn page_len(&self, batch: Batch, id: TypeId) -> usize {
        self.columns.page(id, self.first_place(batch)).map_or(0, |page| page.len())
    }

    /// Replaces a whole column of a batch without copying it, and returns the page that held the old values.
    ///
    /// # Panics
    /// If the batch lacks the component, or the page is not of [`page_len`](Self::page_len).
    #[doc(hidden)]
    pub fn swap_page(&mut self, batch: Batch, id: TypeId, mut page: Page) -> Page {
        forbid_parent(id);
        assert_eq!(page.len(), self.page_len(batch, id));
        let (first, rows) = (self.first_place(batch), self.batch_entities(batch).len());
        assert!(self.columns.page(id, first).is_some(), "the batch lacks the component");
        let column = &mut self.columns[id];
        self.types[id].shape.sanitize(&mut page[..rows * column.size]);
        column.replace(first, Some(page)).expect("the batch has the component")
    }

    /// Replaces one value of a batch.
    ///
    /// # Panics
    /// If the batch lacks the component.
    #[inline]
    #[doc(hidden)]
    pub fn write_row(&mut self, batch: Batch, id: TypeId, row: usize, value: &[u8]) {
        forbid_parent(id);
        let archetype = &self.archetypes.all[batch.archetype as usize];
        self.fill(archetype.place(batch.page as usize * PAGE_ROWS + row), id, value);
    }

    /// The same for any component. For `Parent`, the caller sees to the link.
    #[inline]
    pub(crate) fn fill(&mut self, place: Place, id: TypeId, value: &[u8]) {
        store(&self.types[id].shape, self.columns[id].values_mut(place, 1), value);
    }

    #[inline]
    fn first_place(&self, batch: Batch) -> Place {
        self.archetypes.all[batch.archetype as usize].place(batch.page as usize * PAGE_ROWS)
    }
}

#[inline]
fn store(shape: &Shape, slot: &mut [u8], value: &[u8]) {
    slot.copy_from_slice(value);
    shape.sanitize(slot);
}
