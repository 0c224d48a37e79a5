//! What physics has, for drawing it.

use crate::collider::{Collider, Rows};
use crate::index::Span;
use crate::state::Physics;
use caffeine_ecs::World;
use caffeine_scene::{Collider2D, Position2D};
use caffeine_schema::Entity;
use glam::Vec2;
use rustc_hash::FxHashSet;

/// The part that a collider plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// It stops others, and nothing moves it.
    Fixed,
    /// It has a body that is awake.
    Moving,
    /// It has a body that sleeps.
    Asleep,
    /// It stops nothing.
    Trigger,
}

/// A collider as physics sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    /// Whose it is.
    pub entity: Entity,
    /// In the world.
    pub center: Vec2,
    /// Half the size of a box. Zero for a circle.
    pub half: Vec2,
    /// Zero for a box.
    pub radius: f32,
    /// What it does.
    pub part: Part,
    /// Whether it stops only what comes from above.
    pub is_one_way: bool,
}

/// Visits every collider that is in use.
pub fn outlines(world: &World, mut visit: impl FnMut(Outline)) {
    let bodies = world.host::<Physics>().into_iter().flat_map(|physics| &physics.kept.bodies);
    let sleepers: FxHashSet<_> = bodies.filter(|body| body.is_asleep).map(|body| body.entity).collect();
    world.read::<Entity>().with::<Collider2D>().with::<Position2D>().for_each(|entity| {
        let Some((Collider { shape, material, is_trigger, is_one_way, .. }, is_static)) = read(world, entity) else {
            return;
        };
        let part = match material {
            _ if is_trigger => Part::Trigger,
            Some(_) if sleepers.contains(&entity) => Part::Asleep,
            Some(_) if !is_static => Part::Moving,
            _ => Part::Fixed,
        };
        visit(Outline { entity, center: shape.center, half: shape.half, radius: shape.radius, part, is_one_way });
    });
}

/// Visits each place where two colliders rest against one another, with the direction in which one is pushed out.
pub fn contacts(world: &World, mut visit: impl FnMut(Vec2, Vec2)) {
    let pairs = world.host::<Physics>().into_iter().flat_map(|physics| &physics.kept.pairs);
    for pair in pairs.filter(|pair| pair.touches && !pair.is_sensed) {
        if let Some(((a, _), (b, _))) = read(world, pair.a).zip(read(world, pair.b)) {
            visit(a.shape.contact_point(b.shape, pair.normal), pair.normal);
        }
    }
}

/// With whether it is static.
fn read(world: &World, entity: Entity) -> Option<(Collider, bool)> {
    let (batch, row) = world.batch_of(entity).filter(|_| world.get::<Position2D>(entity).is_some())?;
    let rows = Rows::of(world, Span { batch, rows: row + 1, group: 0, blind: None });
    Some((rows.read(row).0.filter(|collider| collider.layer != 0)?, rows.is_static(row)))
}
