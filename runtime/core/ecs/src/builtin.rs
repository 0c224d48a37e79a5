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

/// Makes the entity a child of another: it is placed relative to that one, and destroyed with it.
///
/// Insert it, or remove it, to change the parent. A query can only read it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Parent {
    /// A live entity that is neither this one nor below it.
    pub parent: Entity,
}

/// The entity is destroyed at the end of this tick.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Destroy;

/// Simulation time, which is a count of ticks.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Time {
    /// How many ticks the scene ran before this one.
    pub tick: u64,
    /// Seconds of the scene's time before this tick.
    pub elapsed: f64,
    /// Seconds of the scene's time in this tick.
    pub dt: f32,
    /// Ticks in a real second.
    pub tick_rate: u32,
    /// How fast the scene's time passes: 1 is real time, and at 0 only systems marked `always` run.
    pub scale: f32,
    /// Real seconds in a tick, whatever the scale.
    pub real_dt: f32,
}

#[doc(hidden)]
impl Time {
    /// The time at the start of `tick`. It is computed from the count, so it never drifts.
    pub fn at(tick: u64, tick_rate: u32) -> Self {
        Self::scaled(tick, tick_rate, tick as f64, 1.0)
    }

    /// The same in a scene whose earlier ticks had scales that add up to `passed`.
    pub fn scaled(tick: u64, tick_rate: u32, passed: f64, scale: f32) -> Self {
        let (elapsed, real_dt) = (passed / f64::from(tick_rate), 1.0 / tick_rate as f32);
        Self { tick, elapsed, dt: real_dt * scale, tick_rate, scale, real_dt }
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
