//! Entities one at a time. Each of these is a call into the engine; for many entities, walk a query.

use crate::bindings::entities;
use crate::{Bundle, Component, Entity, Name, OnTeleport, Position2D, bytes, publish, types};
use caffeine_schema::{Visitor, bytes_of};
use glam::Vec2;
use std::cell::RefCell;
use std::fmt;

/// Makes an entity with a component or a tuple of them. The id works at once; queries see the entity once the
/// system has returned.
pub fn spawn(bundle: impl Bundle) -> Entity {
    thread_local!(static PARTS: RefCell<Parts> = RefCell::default());
    PARTS.with_borrow_mut(|parts| {
        parts.components.clear();
        parts.values.clear();
        bundle.visit(parts);
        parts.spawn()
    })
}

#[derive(Default)]
pub(crate) struct Parts {
    components: Vec<u32>,
    values: Vec<u8>,
}

impl Parts {
    pub(crate) fn spawn(&self) -> Entity {
        Entity::from_bits(entities::spawn(&self.components, &self.values))
    }
}

impl Visitor for Parts {
    fn component<T: Component>(&mut self, value: &T) {
        self.components.push(types::index::<T>());
        self.values.extend_from_slice(bytes_of(value));
    }
}

/// The oldest entity that had this [`Name`] when the system began. It looks at every named entity, so keep the result.
/// For a part of a prefab that has just been spawned, use [`find_below`](crate::Hierarchy::find_below).
pub fn find(name: &str) -> Option<Entity> {
    entities::find(name).map(Entity::from_bits)
}

/// As [`find`], for one that the scene must have.
///
/// # Panics
/// If there is none.
#[track_caller]
pub fn named(name: &str) -> Entity {
    crate::helpers::or_panic(find(name).ok_or_else(|| format!("no entity is named `{name}`")))
}

/// How many entities there were when the system began.
pub fn entity_count() -> usize {
    entities::count() as usize
}

/// A component cannot be reached just now: a walk is writing it, or a parallel system tried to `set` it.
#[derive(Clone, Debug, PartialEq)]
pub struct AccessError(String);

impl fmt::Display for AccessError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for AccessError {}

/// What can be done with an [`Entity`]. Changing one that is gone does nothing.
pub trait EntityExt: Copy {
    /// Whether it exists.
    fn is_alive(self) -> bool;
    /// Destroys it, and all that are below it.
    fn despawn(self);
    /// Whether it has the component.
    fn has<T: Component>(self) -> bool;
    /// Adds a component or a tuple of them, or replaces those that it has.
    fn insert(self, bundle: impl Bundle);
    /// Takes a component away.
    fn remove<T: Component>(self);
    /// As [`get`](Self::get), with an error in place of the panic.
    fn try_get<T: Component>(self) -> Result<Option<T>, AccessError>;
    /// As [`set`](Self::set), with an error in place of the panic.
    fn try_set<T: Component>(self, value: T) -> Result<bool, AccessError>;
    /// Puts it somewhere else, without its being drawn on the way there.
    fn teleport(self, to: Vec2);

    /// A copy of a component, if it has one.
    ///
    /// # Panics
    /// During a walk that writes this component and has reached the entity's batch.
    #[track_caller]
    fn get<T: Component>(self) -> Option<T> {
        crate::helpers::or_panic(self.try_get())
    }

    /// Changes a component, and tells whether it has one.
    ///
    /// # Panics
    /// As [`get`](Self::get) does, and in a parallel system.
    #[track_caller]
    fn set<T: Component>(self, value: T) -> bool {
        crate::helpers::or_panic(self.try_set(value))
    }

    /// Its [`Position2D`], which for a child is in its parent's space. It panics as [`get`](Self::get) does.
    #[track_caller]
    fn position(self) -> Option<Vec2> {
        self.get().map(Position2D::vec)
    }

    /// Whether it has this [`Name`].
    #[track_caller]
    fn is_named(self, name: &str) -> bool {
        self.get::<Name>().is_some_and(|own| own.value == name)
    }

    /// Gets a component, lets `change` work on it, and sets it.
    #[track_caller]
    fn update<T: Component, R>(self, change: impl FnOnce(&mut T) -> R) -> Option<R> {
        let mut value = self.get()?;
        let result = change(&mut value);
        self.set(value);
        Some(result)
    }
}

struct Inserter(Entity);

impl Visitor for Inserter {
    fn component<T: Component>(&mut self, value: &T) {
        entities::insert(self.0.to_bits(), types::index::<T>(), bytes_of(value));
    }
}

impl EntityExt for Entity {
    fn is_alive(self) -> bool {
        entities::is_alive(self.to_bits())
    }

    fn despawn(self) {
        entities::despawn(self.to_bits());
    }

    fn has<T: Component>(self) -> bool {
        entities::has(self.to_bits(), types::index::<T>())
    }

    fn insert(self, bundle: impl Bundle) {
        bundle.visit(&mut Inserter(self));
    }

    fn remove<T: Component>(self) {
        entities::remove(self.to_bits(), types::index::<T>());
    }

    fn try_get<T: Component>(self) -> Result<Option<T>, AccessError> {
        let found = entities::get(self.to_bits(), types::index::<T>()).map_err(AccessError)?;
        // SAFETY: the engine was asked for a `T`.
        Ok(found.map(|bytes| unsafe { bytes::value(&bytes) }))
    }

    fn try_set<T: Component>(self, value: T) -> Result<bool, AccessError> {
        entities::set(self.to_bits(), types::index::<T>(), bytes_of(&value)).map_err(AccessError)
    }

    fn teleport(self, to: Vec2) {
        self.insert(Position2D::from(to));
        publish(OnTeleport { entity: self });
    }
}
