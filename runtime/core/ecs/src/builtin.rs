//! The types that the ECS itself gives a meaning.

use caffeine_schema::{Component, Entity, Event, Resource, Text};

/// What an entity is called. Names need not be unique.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Name {
    /// Up to 64 bytes of UTF-8.
    pub value: Text<64>,
}

impl From<&str> for Name {
    fn from(name: &str) -> Self {
        Self { value: name.into() }
    }
}

/// Hides an entity from every query that does not mention this tag, and so from movement and drawing.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Disabled;

/// The entity is destroyed at the end of this tick.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Destroy;

/// Simulation time, which is a count of ticks.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Time {
    /// How many ticks ran before this one.
    pub tick: u64,
    /// Seconds before this tick.
    pub elapsed: f64,
    /// Seconds in a tick.
    pub dt: f32,
    /// Ticks in a second.
    pub tick_rate: u32,
}

impl Time {
    /// The time at the start of `tick`. It is computed from the count, so it never drifts.
    pub fn at(tick: u64, tick_rate: u32) -> Self {
        Self { tick, elapsed: tick as f64 / f64::from(tick_rate), dt: 1.0 / tick_rate as f32, tick_rate }
    }
}

impl Default for Time {
    fn default() -> Self {
        Self::at(0, 60)
    }
}

/// An entity was spawned.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnEntityCreated {
    /// The new entity.
    pub entity: Entity,
}

/// An entity was destroyed.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnEntityDestroyed {
    /// The id that it had.
    pub entity: Entity,
}
