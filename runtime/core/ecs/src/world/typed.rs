//! Components and resources as Rust types.
//!
//! The casts here rest on one invariant: the bytes of a registered Rust type are always a valid value of it. They come
//! from such a value or through `Shape::sanitize`, and its schema never changes.

use super::World;
use crate::registry::{TypeId, Types};
use crate::storage::{Archetype, Batch};
use caffeine_schema::{Bundle, Visitor, bytes_of};
use caffeine_schema::{Component, Data, Entity, Resource};
use std::ptr::NonNull;

impl World {
    /// Spawns an entity with a component, a tuple of them, or `()`.
    #[inline]
    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        let archetype = self.archetype_of(|world, types| bundle.visit(&mut Register(world, types)));
        self.spawn_in(archetype, bundle)
    }

    /// Spawns an entity for each bundle, finding their archetype once.
    pub fn spawn_batch<B: Bundle>(&mut self, bundles: impl IntoIterator<Item = B>) {
        let mut bundles = bundles.into_iter().peekable();
        let Some(&first) = bundles.peek() else { return };
        let archetype = self.archetype_of(|world, types| first.visit(&mut Register(world, types)));
        for bundle in bundles {
            self.spawn_in(archetype, bundle);
        }
    }

    #[inline]
    fn spawn_in(&mut self, archetype: u32, bundle: impl Bundle) -> Entity {
        let entity = self.entities.reserve();
        let row = self.place(entity, archetype).row as usize;
        bundle.visit(&mut Store(&self.types, &mut self.archetypes.all[archetype as usize], row));
        self.link_newborn(entity, archetype);
        entity
    }

    /// Adds a component or replaces it, and tells whether the entity is alive.
    #[inline]
    pub fn insert<T: Component>(&mut self, entity: Entity, value: T) -> bool {
        let id = self.register::<T>();
        if id == TypeId::PARENT {
            return self.insert_bytes(entity, id, bytes_of(&value));
        }
        self.slot_for(entity, id).map(|slot| slot.copy_from_slice(bytes_of(&value))).is_some()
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
        let location = self.entities.locate(entity)?;
        let column = self.archetypes.all[location.archetype as usize].column(self.types.id::<T>())?;
        Some(column.pointer(location.row as usize, to_write))
    }

    /// One component of every row of a batch, if the batch has it.
    #[inline]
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
    pub fn decode<T: Data>(&self, bytes: &[u8]) -> Option<T> {
        let mut value = (bytes.len() == size_of::<T>()).then(|| bytes.to_vec())?;
        self.types[self.types.of::<T>()?].shape.sanitize(&mut value);
        // SAFETY: the bytes are as many as a `T` has, and have just been made a valid one.
        Some(unsafe { value.as_ptr().cast::<T>().read_unaligned() })
    }
}

struct Register<'a>(&'a mut World, &'a mut Vec<TypeId>);

impl Visitor for Register<'_> {
    #[inline]
    fn component<T: Component>(&mut self, _: &T) {
        self.1.push(self.0.register::<T>());
    }
}

struct Store<'a>(&'a Types, &'a mut Archetype, usize);

impl Visitor for Store<'_> {
    #[inline]
    fn component<T: Component>(&mut self, value: &T) {
        let column = self.1.column_mut(self.0.id::<T>()).expect("the archetype was made for this bundle");
        column.get_mut(self.2)[..size_of::<T>()].copy_from_slice(bytes_of(value));
    }
}
