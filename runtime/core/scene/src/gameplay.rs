//! Types that games and mods have in common, so that they can recognise one another's entities and events.

use caffeine_schema::{Component, Entity, Event};

/// Marks an entity that a player controls.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Player;

/// Marks an enemy.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Enemy;

/// Marks something that was shot or thrown.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Projectile;

/// Marks a short-lived effect.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Particle;

/// An entity was hurt or healed. Gameplay code publishes it.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnHealthChanged {
    /// Whose health.
    pub entity: Entity,
    /// Before.
    pub old_health: f32,
    /// After.
    pub new_health: f32,
}

/// An entity died. Gameplay code publishes it.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnDeath {
    /// Who died.
    pub entity: Entity,
    /// Who did it, or none.
    pub killer: Entity,
}
