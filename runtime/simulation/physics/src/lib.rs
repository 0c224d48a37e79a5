//! Boxes and circles that collide and never rotate, and queries over them. There are no joints.
//!
//! The components are the truth, and may be written at any time. The types are in `caffeine-scene`. What is kept
//! between ticks is the contacts and who sleeps, which are saved with the world, and caches that follow from it.
//!
//! This crate is internal.
//!
//! ```
//! use caffeine_physics::{Filter, Space};
//! use caffeine_scene::{Collider2D, Position2D, RigidBody2D};
//! use glam::Vec2;
//!
//! let (mut world, jobs) = (caffeine_ecs::World::new(), caffeine_jobs::JobPool::new(0));
//! caffeine_physics::register(&mut world);
//! let ball = world.spawn((Position2D::default(), RigidBody2D::default(), Collider2D::default()));
//! caffeine_physics::step(&mut world, &jobs);
//! let hit = Space::of(&world).raycast(Vec2::new(0.0, 9.0), Vec2::NEG_Y, 99.0, Filter::default());
//! assert_eq!(hit.unwrap().entity, ball);
//! ```
#![forbid(unsafe_code)]

mod collider;
mod index;
mod lanes;
mod lineage;
mod outline;
mod shape;
mod space;
mod state;
mod step;
#[cfg(test)]
mod tests;
mod tree;

pub use index::Tenant;
pub use outline::{Outline, Part, contacts, outlines};
pub use space::{Filter, Found, Hit, Space};
pub use state::{register, set_tenants, step};
