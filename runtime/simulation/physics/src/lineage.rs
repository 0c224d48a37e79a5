//! What the entities above a collider do to it.

use crate::collider::{MAX_SPEED, limited};
use caffeine_ecs::{Disabled, TypeId, World};
use caffeine_scene::{RigidBody2D, Velocity2D};
use caffeine_schema::Entity;
use glam::Vec2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Lineage {
    /// The sum of theirs.
    pub(crate) velocity: Vec2,
    /// The nearest that has a body.
    pub(crate) carrier: Entity,
    /// Whether one lacks the tag that was asked about.
    pub(crate) is_foreign: bool,
}

impl Lineage {
    /// That of the children of `parent`.
    pub(crate) fn under(world: &World, parent: Entity, tag: Option<TypeId>) -> Self {
        let mut lineage = Self::default();
        for above in std::iter::successors(Some(parent).filter(|it| !it.is_none()), |&below| world.parent(below)) {
            let velocity = world.get::<Velocity2D>(above).filter(|_| !world.has::<Disabled>(above));
            lineage.velocity += limited(velocity.copied().unwrap_or_default().into(), MAX_SPEED);
            if lineage.carrier.is_none() && world.has::<RigidBody2D>(above) {
                lineage.carrier = above;
            }
            lineage.is_foreign |= tag.is_some_and(|tag| !world.components(above).contains(&tag));
        }
        Self { velocity: limited(lineage.velocity, MAX_SPEED), ..lineage }
    }
}
