//! Components and resources as bytes, for types that are only known at run time.
//!
//! Whatever is written here is made valid on the way in, so any bytes of the right length will do.

use super::{World, forbid_parent};
use crate::registry::TypeId;
use crate::schema::Shape;
use crate::storage::{Batch, Observer, PAGE_ROWS, Page};
use caffeine_schema::Entity;
use serde_json::Value;

impl World {
    /// The component types of an entity. One that is not alive has none.
    pub fn components(&self, entity: Entity) -> &[TypeId] {
        self.entities.locate(entity).map_or(&[], |location| &self.archetypes.all[location.archetype as usize].types)
    }

    /// A component of an entity.
    #[inline]
    pub fn get_bytes(&self, entity: Entity, id: TypeId) -> Option<&[u8]> {
        let location = self.entities.locate(entity)?;
        Some(self.archetypes.all[location.archetype as usize].column(id)?.get(location.row as usize))
    }

    /// Adds a component or replaces it, and tells whether the entity is alive.
    pub fn insert_bytes(&mut self, entity: Entity, id: TypeId, value: &[u8]) -> bool {
        assert_eq!(value.len(), self.types[id].shape.size());
        if id == TypeId::PARENT {
            return self.insert_parent(entity, value);
        }
        if self.slot_for(entity, id).is_none() {
            return false;
        }
        let (batch, row) = self.batch_of(entity).expect("the entity has just been given the component");
        self.write_row(batch, id, row, value);
        true
    }

    /// The value of a resource.
    pub fn resource_bytes(&self, id: TypeId) -> &[u8] {
        &self.resources[id.index()]
    }

    /// Replaces the value of a resource.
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
    pub fn batch_of(&self, entity: Entity) -> Option<(Batch, usize)> {
        let location = self.entities.locate(entity)?;
        let row = location.row as usize;
        Some((Batch { archetype: location.archetype, page: (row / PAGE_ROWS) as u32 }, row % PAGE_ROWS))
    }

    /// The entities of a batch.
    #[inline]
    pub fn batch_entities(&self, batch: Batch) -> &[Entity] {
        self.archetypes.all[batch.archetype as usize].page_entities(batch.page as usize)
    }

    /// One component of every row of a batch, if the batch has it.
    #[inline]
    pub fn batch_column(&self, batch: Batch, id: TypeId) -> Option<&[u8]> {
        let column = self.archetypes.all[batch.archetype as usize].column(id)?;
        Some(&column.pages[batch.page as usize][..self.batch_entities(batch).len() * column.size])
    }

    /// Whether the batch has the component, and it may have been written since this observer last asked. A row that
    /// arrives counts as a write. The loss of the batch's last row does not.
    pub fn take_changed(&self, batch: Batch, id: TypeId, observer: Observer) -> bool {
        let column = self.archetypes.all[batch.archetype as usize].column(id);
        column.is_some_and(|column| column.pages[batch.page as usize].take_changed(observer))
    }

    /// The length of the page behind [`batch_column`](Self::batch_column). It changes seldom, so spare pages of this
    /// length get used again.
    pub fn page_len(&self, batch: Batch, id: TypeId) -> usize {
        self.archetypes.all[batch.archetype as usize].column(id).map_or(0, |c| c.pages[batch.page as usize].len())
    }

    /// Replaces a whole column of a batch without copying it, and returns the page that held the old values.
    ///
    /// # Panics
    /// If the batch lacks the component, or the page is not of [`page_len`](Self::page_len).
    pub fn swap_page(&mut self, batch: Batch, id: TypeId, mut page: Page) -> Page {
        forbid_parent(id);
        assert_eq!(page.len(), self.page_len(batch, id));
        let rows = self.batch_entities(batch).len();
        let column = self.archetypes.all[batch.archetype as usize].column_mut(id).expect("the batch has the component");
        self.types[id].shape.sanitize(&mut page[..rows * column.size]);
        std::mem::replace(&mut column.pages[batch.page as usize], page)
    }

    /// Replaces one value of a batch.
    ///
    /// # Panics
    /// If the batch lacks the component.
    #[inline]
    pub fn write_row(&mut self, batch: Batch, id: TypeId, row: usize, value: &[u8]) {
        forbid_parent(id);
        self.fill_row(batch, id, row, value);
    }

    /// The same for any component. For `Parent`, the caller sees to the link.
    #[inline]
    pub(crate) fn fill_row(&mut self, batch: Batch, id: TypeId, row: usize, value: &[u8]) {
        let column = self.archetypes.all[batch.archetype as usize].column_mut(id).expect("the batch has the component");
        store(&self.types[id].shape, column.get_mut(batch.page as usize * PAGE_ROWS + row), value);
    }
}

#[inline]
fn store(shape: &Shape, slot: &mut [u8], value: &[u8]) {
    slot.copy_from_slice(value);
    shape.sanitize(slot);
}
