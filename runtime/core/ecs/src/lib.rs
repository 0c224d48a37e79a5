//! Entities, components, resources, events and the order of systems.
//!
//! Every type is a schema, whether Rust or a guest defined it, and is stored as plain bytes in columns. The typed API
//! and the dynamic one that serves guests work on the same columns. Files and transforms are in `caffeine-scene`.
//!
//! This crate is internal.
//!
//! ```
//! use caffeine_ecs::World;
//! use caffeine_schema::Component;
//!
//! #[derive(Component, Clone, Copy, Default)]
//! struct Heat(f32);
//!
//! let mut world = World::new();
//! let kettle = world.spawn(Heat(20.0));
//! world.query::<&mut Heat>().for_each(|heat| heat.0 += 80.0);
//! assert_eq!(world.get::<Heat>(kettle).unwrap().0, 100.0);
//! ```

mod builtin;
mod commands;
mod events;
pub mod packed;
mod query;
mod registry;
mod schedule;
mod schema;
mod storage;
#[cfg(test)]
mod tests;
mod world;

pub use builtin::{Destroy, Disabled, Name, OnEntityCreated, OnEntityDestroyed, Parent, Time};
pub use commands::Commands;
pub use events::{Delivery, EventBus, Listener, QueueFull, Subscription};
pub use query::{Fetch, Filter, Lookup, Matches, Query, ReadOnly, With, Without};
pub use registry::{TypeId, TypeInfo, Types};
pub use schedule::{Order, Schedule, ScheduleError};
pub use schema::json::{References, Step, ValueError};
pub use schema::{Conversion, Json, JsonKind, Plan, Referent, SchemaError, Shape};
pub use storage::{Batch, Observer, PAGE_ROWS, Page, SparePages};
pub use world::{HostData, MAX_ENTITIES, Migration, Onlooker, ParentError, World, WorldImage, parents_first};
