//! Transforms, the predefined components and events, and scene files. Sprites and cameras are in
//! `caffeine-graphics`, and what runs a scene is in `caffeine`.
//!
//! This crate is internal.
//!
//! ```
//! use caffeine_scene::{Position2D, SceneFile};
//!
//! let mut world = caffeine_ecs::World::new();
//! caffeine_scene::register(&mut world);
//! let text = r#"{ "version": 1, "entities": [{ "name": "Hero", "components": { "Position2D": { "x": 3 } } }] }"#;
//! SceneFile::parse("level.json", text.as_bytes())?.spawn(&mut world, &|path| Err(format!("no {path}")))?;
//! assert_eq!(world.get::<Position2D>(world.find("Hero").unwrap()).unwrap().x, 3.0);
//! # Ok::<(), caffeine_diagnostics::Problem>(())
//! ```
#![forbid(unsafe_code)]

mod asset_use;
mod blueprint;
mod bodies;
mod file;
mod gameplay;
mod hierarchy;
mod notices;
mod numbers;
pub mod ownership;
mod permit;
mod store;
mod transform;
mod transform_3d;

pub use asset_use::{AssetRef, AssetUse, OnAssetChanged};
pub use blueprint::{Blueprint, Draft, Prefabs, Use, conflicts};
pub use bodies::{Collider2D, ColliderShape, OnCollision2D, OnCollisionEnd2D, Physics2D, RigidBody2D};
pub use caffeine_ecs::WorldImage;
pub use file::{Conflict, MAX_SCENE_BYTES, Patch, Patched, SceneFile, Share, Template, Terms, caf};
pub use gameplay::{Enemy, OnDeath, OnHealthChanged, Particle, Player, Projectile};
pub use hierarchy::{LocalTransform, Placement, Transforms, WorldTransform, compose};
pub use notices::{MAX_VALUE_BYTES, OnLevelLoaded, OnLoadFailed, OnModsChanged, OnSaved, OnSceneReturned, OnSwapped};
pub use numbers::within;
pub use permit::{Deed, Permit, Whose};
pub use store::Store;
pub use transform::{OnTeleport, Position2D, Rotation2D, Scale2D, Velocity2D, movement};
pub use transform_3d::{BoneAttachment, Transform3D, unit};

/// Makes this crate's types known to a world.
pub fn register(world: &mut caffeine_ecs::World) {
    macro_rules! register {
        ($($type:ty),*) => { $(world.register::<$type>();)* };
    }
    register!(Position2D, Velocity2D, Rotation2D, Scale2D, WorldTransform, RigidBody2D, Collider2D);
    register!(Transform3D, BoneAttachment);
    register!(AssetRef, OnAssetChanged);
    register!(Player, Enemy, Projectile, Particle);
    register!(OnTeleport, OnCollision2D, OnCollisionEnd2D, Physics2D, OnHealthChanged, OnDeath);
    register!(OnLevelLoaded, OnSceneReturned, OnLoadFailed, OnSaved, OnSwapped);
    register!(ownership::Own, OnModsChanged);
}
