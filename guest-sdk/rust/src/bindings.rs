//! The raw bindings, generated from the engine's WIT.
#![allow(clippy::undocumented_unsafe_blocks)]

wit_bindgen::generate!({ path: "../../wit", world: "guest" });

pub(crate) use self::caffeine::engine::*;
pub(crate) use self::exports::caffeine::engine::lifecycle;

#[cfg(target_arch = "wasm32")]
use crate::runtime::Exports;
#[cfg(target_arch = "wasm32")]
export!(Exports with_types_in self);

impl From<types::Vec2> for glam::Vec2 {
    fn from(types::Vec2 { x, y }: types::Vec2) -> Self {
        Self { x, y }
    }
}

impl From<glam::Vec2> for types::Vec2 {
    fn from(glam::Vec2 { x, y }: glam::Vec2) -> Self {
        Self { x, y }
    }
}

impl From<types::Vec3> for glam::Vec3 {
    fn from(types::Vec3 { x, y, z }: types::Vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<glam::Vec3> for types::Vec3 {
    fn from(glam::Vec3 { x, y, z }: glam::Vec3) -> Self {
        Self { x, y, z }
    }
}
