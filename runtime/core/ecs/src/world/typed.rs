//! Components and resources as Rust types.
//!
//! The casts here rest on one invariant: the bytes of a registered Rust type are always a valid value of it. They come
//! from such a value or through `Shape::sanitize`, and its schema never changes.

use super::World;
use crate::registry::TypeId;
use crate::storage::Batch;
use caffeine_schema::{Component, Data, Entity, Resource, bytes_of};
use std::ptr::NonNull;

impl World {
    /// Adds a component or replaces it, and tells whether the entity is alive.
    #[inline]
    pub fn insert<T: Component>(&mut self, entity: Entity, value: T) -> bool {
        let id = self.register::<T>();
        if id == TypeId::PARENT {
            return self.insert_bytes(entity, id, bytes_of(&value));
        }
        let Some(place) = self.place_with(entity, id) else { return false };
        self.columns[id].values_mut(place, 1).copy_from_slice(bytes_of(&value));
        true
    }

    /// Takes a component from an entity.
    #[inline]
    pub fn remove<T: Component>(&mut self, entity: Entity) -> Option<T> {
        let value = *self.get::<T>(entity)?;
        self.remove_id(entity, self.types.id::<T>());
        Some(value)
    }

    /// Whether the entity is alive and has the component.
    #[inline]
    pub fn has<T: Component>(&self, entity: Entity) -> bool {
        self.pointer::<T>(entity, false).is_some()
    }

    /// A component of an entity.
    #[inline]
    pub fn get<T: Component>(&self, entity: Entity) -> Option<&T> {
        // SAFETY: the row is in use, holds a valid `T`, and is borrowed with the world.
        self.pointer(entity, false).map(|value| unsafe { value.as_ref() })
    }

    /// A component of an entity, to change.
    ///
    /// # Panics
    /// For [`Parent`](crate::Parent), which [`set_parent`](Self::set_parent) changes.
    #[inline]
    pub fn get_mut<T: Component>(&mut self, entity: Entity) -> Option<&mut T> {
        super::forbid_parent(self.types.id::<T>());
        // SAFETY: as in `get`, and the world is borrowed exclusively.
        self.pointer(entity, true).map(|mut value| unsafe { value.as_mut() })
    }

    #[inline]
    fn pointer<T: Component>(&self, entity: Entity, to_write: bool) -> Option<NonNull<T>> {
        let column = self.columns.get(self.types.id::<T>())?.typed();
        // SAFETY: the column is that of `T`, and an entity is nowhere or in a row that is in use.
        unsafe { column.pointer(self.entities.whereabouts(entity)?, to_write) }
    }

    /// One component of every row of a batch, if the batch has it.
    #[inline]
    #[doc(hidden)]
    pub fn batch_values<T: Component>(&self, batch: Batch) -> Option<&[T]> {
        let bytes = self.batch_column(batch, self.types.id::<T>())?;
        // SAFETY: a page is aligned, these rows of it hold valid values of `T`, and it is borrowed with the world.
        Some(unsafe { std::slice::from_raw_parts(bytes.as_ptr().cast(), self.batch_entities(batch).len()) })
    }

    /// The world's one value of a type.
    ///
    /// # Panics
    /// If the type is not registered.
    #[inline]
    pub fn resource<T: Resource>(&self) -> &T {
        let Some(id) = self.types.of::<T>() else { panic!("`{}` is not registered", std::any::type_name::<T>()) };
        // SAFETY: the page is aligned, holds one valid `T`, and is borrowed with the world.
        unsafe { self.resources[id.index()].pointer().cast().as_ref() }
    }

    /// The world's one value of a type, to change. It starts as the default.
    #[inline]
    pub fn resource_mut<T: Resource>(&mut self) -> &mut T {
        let id = self.register::<T>();
        // SAFETY: as in `resource`, and the world is borrowed exclusively.
        unsafe { self.resources[id.index()].pointer().cast().as_mut() }
    }

    /// Any bytes of the right length as a value of a Rust type, if that is registered.
    #[doc(hidden)]
    pub fn decode<T: Data>(&self, bytes: &[u8]) -> Option<T> {
        let mut value = (bytes.len() == size_of::<T>()).then(|| bytes.to_vec())?;
        self.types[self.types.of::<T>()?].shape.sanitize(&mut value);
        // SAFETY: the bytes are as many as a `T` has, and have just been made a valid one.
        Some(unsafe { value.as_ptr().cast::<T>().read_unaligned() })
    }
}
