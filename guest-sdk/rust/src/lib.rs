//! Write Caffeine games and mods in Rust.
//!
//! State goes in components and resources, which the engine keeps through every swap. Systems are plain functions
//! whose parameters say what they need: [`Query`], [`Single`], [`Res`], [`ResMut`], [`Events`] and [`State`].
//!
//! ```no_run
//! use caffeine_sdk::prelude::*;
//!
//! #[derive(Component, Clone, Copy, Default)]
//! struct Spin {
//!     speed: f32,
//! }
//!
//! fn begin() {
//!     spawn((Position2D::default(), Rotation2D::default(), Spin { speed: 2.0 }, Sprite::load("art/coin.png")));
//! }
//!
//! fn spin(coins: Query<(&mut Rotation2D, &Spin)>, time: Res<Time>) {
//!     coins.for_each(|(rotation, spin)| rotation.angle += spin.speed * time.dt);
//! }
//!
//! guest!(|app| {
//!     app.on_start(begin);
//!     app.system(spin);
//! });
//! ```
//!
//! A panic undoes the whole call and is reported with its message. `println!` goes nowhere: use [`info!`].
#![warn(missing_docs, clippy::undocumented_unsafe_blocks)]

extern crate self as caffeine_sdk;

#[cfg(target_arch = "wasm32")]
mod allocator;
pub mod animation;
mod app;
pub mod assets;
pub mod audio;
mod bindings;
mod bytes;
pub mod camera;
pub mod draw;
#[rustfmt::skip]
mod engine_types;
mod entity;
mod events;
pub mod game;
mod helpers;
mod hierarchy;
pub mod input;
pub mod log;
pub mod math;
pub mod models;
pub mod mods;
mod naming;
pub mod physics;
mod prefab;
pub mod priority;
pub mod profiler;
mod query;
pub mod random;
mod resource;
mod resume;
mod runtime;
pub mod saves;
mod scenery;
pub mod scenes;
mod state;
pub mod store;
mod system;
pub mod text;
pub mod tiles;
mod time;
mod transform_3d;
mod types;
pub mod ui;
mod value;

pub use app::{App, SystemOptions};
pub use assets::DataFile;
pub use caffeine_derive::{GuestComponent as Component, GuestEvent as Event, GuestResource as Resource};
pub use caffeine_derive::{GuestEnum as Enum, GuestRecord as Record};
pub use caffeine_derive::{data, state};
pub use caffeine_schema::traits::{Component, Event, Resource};
pub use caffeine_schema::{Asset, Bundle, Color, Entity, List, Rect, Text};
pub use engine_types::*;
pub use entity::{AccessError, EntityExt, entity_count, find, named, spawn};
pub use events::{Events, Incoming, publish, publish_with_priority};
pub use glam;
pub use hierarchy::Hierarchy;
pub use prefab::Prefab;
pub use query::{Fetch, Query, QueryFilter, ReadOnly, Rows, Single, With, Without};
pub use resource::{Res, ResMut, resource, set_resource};
pub use resume::ResumeReason;
pub use scenes::{spawn_prefab, spawn_prefab_at};
pub use state::State;
pub use system::{Param, System};
pub use time::{Timer, time};

/// All that a game usually needs.
pub mod prelude {
    pub use crate::audio::{self, Bus, Voice};
    pub use crate::engine_types::*;
    pub use crate::ui;
    pub use crate::{
        App, Asset, Color, DataFile, Entity, EntityExt as _, Hierarchy as _, List, Prefab, Rect, Text, Timer,
    };
    pub use crate::{Component, Enum, Event, Record, Resource, data, guest, state};
    pub use crate::{Events, Query, Res, ResMut, ResumeReason, Single, State, With, Without};
    pub use crate::{animation, assets, camera, game, input, math, mods, physics, random, saves, scenes, store, tiles};
    pub use crate::{draw, models, priority, text};
    pub use crate::{
        entity_count, find, named, publish, publish_with_priority, resource, set_resource, spawn, spawn_prefab,
        spawn_prefab_at, time,
    };
    pub use crate::{error, info, profiler, trace, warn};
    pub use glam::{FloatExt as _, IVec2, Mat4, Quat, UVec2, Vec2, Vec3, Vec4, vec2, vec3, vec4};
}

/// Makes the crate a guest. It takes a function or closure that is given the [`App`] and adds the systems.
#[macro_export]
macro_rules! guest {
    ($setup:expr $(,)?) => {
        $crate::__private::inventory::submit!($crate::__private::Setup($setup));
    };
}

#[doc(hidden)]
pub mod __private {
    pub use crate::runtime::Setup;
    pub use crate::types::Declared;
    pub use {caffeine_schema as schema, inventory, serde};
}
