//! Values of which a world has one each.

use crate::bindings::resources;
use crate::system::{Needs, Param};
use crate::{Resource, bytes, types};
use caffeine_schema::bytes_of;
use std::ops::{Deref, DerefMut};

/// A copy of a resource. Changes through a [`ResMut`] show here once that is dropped.
pub fn resource<T: Resource>() -> T {
    // SAFETY: the engine was asked for a `T`.
    unsafe { bytes::value(&resources::get(types::index::<T>())) }
}

/// Replaces a resource. A [`ResMut`] of it that has been changed writes over this when it is dropped.
pub fn set_resource<T: Resource>(value: T) {
    resources::set(types::index::<T>(), bytes_of(&value));
}

/// A resource, to read.
pub struct Res<T>(T);

impl<T> Deref for Res<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Resource> Param for Res<T> {
    fn prepare(_: &mut Needs<'_>) -> impl Fn() -> Option<Self> + use<T> {
        || Some(Self(resource()))
    }
}

/// A resource, to change. It is written back when this is dropped.
pub struct ResMut<T: Resource> {
    value: T,
    changed: bool,
}

impl<T: Resource> Deref for ResMut<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Resource> DerefMut for ResMut<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.changed = true;
        &mut self.value
    }
}

impl<T: Resource> Drop for ResMut<T> {
    fn drop(&mut self) {
        if self.changed {
            set_resource(self.value);
        }
    }
}

impl<T: Resource> Param for ResMut<T> {
    fn prepare(needs: &mut Needs<'_>) -> impl Fn() -> Option<Self> + use<T> {
        needs.write::<T>();
        || Some(Self { value: resource(), changed: false })
    }
}
