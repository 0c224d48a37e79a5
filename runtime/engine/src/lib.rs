//! Caffeine, a game engine whose gameplay is WebAssembly components. This crate embeds it in a Rust program: open a
//! game, step it, read its world, swap a guest, turn mods on and off, add a native system, or play it in a window.
//!
//! Building guests is left to the `caffeine` command.
//!
//! ```no_run
//! use caffeine::{Game, Order, types::Position2D};
//!
//! let mut game = Game::builder("guests/swarm")
//!     .seed(7)
//!     .system(Order::new("wind", 140), |tick| {
//!         tick.world.query::<&mut Position2D>().for_each(|position| position.x += 0.1);
//!     })
//!     .open()?;
//! for _ in 0..600 {
//!     game.step()?;
//! }
//! println!("{} entities, hash {:016x}", game.world().entity_count(), game.world().hash());
//! # Ok::<(), caffeine::Error>(())
//! ```
//!
//! # What may grow
//!
//! A program that keeps to these rules builds with every later version:
//!
//! - The API is what these pages show. A hidden item is no part of it, and a type that has no path in this crate may
//!   only be printed or passed on.
//! - The structs in [`types`] gain fields, so end a literal with `..Default::default()` and a pattern with `..`. Those
//!   without fields gain none, and neither do `Position2D`, `Velocity2D`, `Rotation2D`, `Scale2D`, `Transform3D`
//!   and `Parent`.
//! - Modules gain names, so import by name and not with `*`.
//! - Leave implementing `Component`, `Resource` and `Event` to the derives, and [`Bundle`] to the engine.
//! - The wording of errors may change.
//!
//! [`glam`] stays at 0.34 and [`serde_json`] at 1.
#![forbid(unsafe_code)]

mod error;
mod game;
mod game_loop;
mod mods;
mod overlay;
mod play;
mod replay;
mod report;
mod saves;
mod scene;
mod schedule;
mod services;
mod stack;
mod systems;
mod timings;
#[doc(hidden)]
pub mod tools;

pub use caffeine_derive::{EmbedderComponent as Component, EmbedderEvent as Event, EmbedderResource as Resource};
pub use caffeine_derive::{EmbedderEnum as Enum, EmbedderRecord as Record};
pub use caffeine_diagnostics::Problem;
pub use caffeine_ecs::{Commands, Delivery, Listener, Lookup, Order, ParentError, Query, QueueFull, World};
pub use caffeine_graphics::{AtlasError, Image, ImageError, TextureAtlas};
pub use caffeine_jobs::JobPool;
pub use caffeine_sandbox::{Direction, ModStatus, Transition, serve_compiler};
pub use caffeine_schema::traits::{Component, Event, Resource};
pub use caffeine_schema::{Asset, Bundle, Color, Entity, List, Rect, Text};
pub use error::Error;
pub use game::{Game, GameBuilder};
pub use game_loop::{GameLoop, LoopConfig, LoopState};
pub use glam;
pub use overlay::Notice;
pub use play::Play;
pub use report::{GuestReport, GuestStatus, ModReport, Report, TickTimes};
pub use saves::Snapshot;
pub use scene::{Code, Compiler};
pub use serde_json;
pub use systems::Tick;

#[doc(hidden)]
pub use caffeine_schema as __schema;

/// The engine's components, resources and events. Most of them [may gain fields](crate#what-may-grow).
pub mod types {
    pub use caffeine_animation::{AnimationEventKind, AnimationMachine, AnimationParameter, Animator, Playback};
    pub use caffeine_animation::{Lifetime, MorphWeight, MorphWeights, SkeletalAnimator, SkeletalFade};
    pub use caffeine_animation::{OnAnimation, OnModAnimation};
    pub use caffeine_audio::{AudioEmitter, AudioListener};
    pub use caffeine_ecs::{Destroy, Disabled, Name, OnEntityCreated, OnEntityDestroyed, Parent, Time};
    pub use caffeine_graphics::model::Model3D;
    pub use caffeine_graphics::scenery::{AmbientLight, Camera3D, DirectionalLight, PointLight, Projection};
    pub use caffeine_graphics::tiles::{MapObject, TileMap};
    pub use caffeine_graphics::{
        Blend as BlendMode, Camera2D, Filter as TextureFilter, Screen, ScreenShader, Sprite, SpriteFrame, SpriteShader,
    };
    pub use caffeine_graphics::{SpriteRepeat, TextAlign, WorldText};
    pub use caffeine_input::PlayerInput;
    pub use caffeine_scene::{
        AssetRef, OnAssetChanged, OnLevelLoaded, OnLoadFailed, OnModsChanged, OnSaved, OnSceneReturned, OnSwapped,
    };
    pub use caffeine_scene::{BoneAttachment, Transform3D};
    pub use caffeine_scene::{Collider2D, ColliderShape, Position2D, RigidBody2D, Rotation2D, Scale2D, Velocity2D};
    pub use caffeine_scene::{Enemy, Particle, Player, Projectile};
    pub use caffeine_scene::{
        OnCollision2D, OnCollisionEnd2D, OnDeath, OnHealthChanged, OnTeleport, Physics2D, WorldTransform,
    };
    pub use caffeine_ui::types::*;
}

/// The focus, and where widgets are: `world.host::<Ui>()`.
pub mod ui {
    pub use caffeine_ui::{Ui, Wish};
}

/// What goes with [`Game::on_audio`].
pub mod audio {
    pub use caffeine_audio::{SAMPLE_RATE, WavWriter};
}

/// What goes with a [`JobPool`].
pub mod jobs {
    pub use caffeine_jobs::{Barrier, JobHandle, JobPanicked, Scope, Stats};
}

/// Rays, overlaps and neighbours.
pub mod physics {
    pub use caffeine_physics::{Filter, Found, Hit, Space};
}

/// The files of a game, loaded and cached.
pub mod assets {
    pub use caffeine_assets::{Assets, Bytes, Handle, Loaded, Loader, RequestError, Stats, Status};
}

/// Input: what goes in, and what a tick sees.
pub mod input {
    pub use caffeine_input::{AxisState, ButtonState, InputError, InputState, Rebind};
    pub use caffeine_input::{InputEvent, InputScript, Key, MouseButton, PadAxis, PadButton, PadId, Pointer, Stroke};
}

/// The log. It goes to a sink if one is set, or else to the program's logger of the `log` crate, or else to stderr.
pub mod log {
    pub use caffeine_diagnostics::{BadFilter, Filter, Level, set_category_enabled, set_filter, set_level};
    pub use caffeine_diagnostics::{Logger, Record, Sink, flush, set_sink};
}

/// How long frames, ticks, systems, jobs, loads and scopes of one's own take, in the whole process.
pub mod profiler {
    pub use caffeine_diagnostics::profiler::{Kind, Profiling, Scope, ScopeStats, Trace, report, reset, scope};
}

/// Where compiled guests and toolchains are kept: `CAFFEINE_CACHE_DIR`, or else in the user's cache folder.
#[doc(hidden)]
pub fn cache_folder() -> Option<std::path::PathBuf> {
    let chosen = std::env::var_os("CAFFEINE_CACHE_DIR").filter(|folder| !folder.is_empty());
    chosen.map(Into::into).or_else(|| Some(dirs::cache_dir()?.join("caffeine")))
}
