//! Reads one component of entities that come in no useful order.

use crate::storage::{Column, Entities, Typed};
use crate::world::World;
use caffeine_schema::{Component, Entity};

/// [`World::get`] for a loop: the column is found once, so each value costs three array look-ups.
pub struct Lookup<'w, T> {
    entities: &'w Entities,
    column: Typed<'w, T>,
}

impl World {
    /// For reading a component of many entities, `Disabled` ones too.
    #[inline]
    pub fn lookup<T: Component>(&self) -> Lookup<'_, T> {
        let column = self.columns.get(self.types.id::<T>()).map_or(Typed::EMPTY, Column::typed);
        Lookup { entities: &self.entities, column }
    }
}

impl<'w, T: Component> Lookup<'w, T> {
    /// The component, if the entity is alive and has it.
    #[inline]
    pub fn get(&self, entity: Entity) -> Option<&'w T> {
        let place = self.entities.whereabouts(entity)?;
        // SAFETY: an entity is nowhere, or in a row that is in use. That holds a valid `T`, borrowed with the world.
        unsafe { Some(self.column.pointer(place, false)?.as_ref()) }
    }
}
