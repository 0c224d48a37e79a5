//! Rays, overlaps and neighbours, and conveniences for the types of physics.
//!
//! A query finds colliders with or without a body, where they were when this system began. Any system may make one,
//! also a `parallel` one.

use crate::bindings::physics;
use crate::{Collider2D, ColliderShape, Entity, OnCollision2D, OnCollisionEnd2D, Physics2D, RigidBody2D};
use crate::{Component, EntityExt, Events};
use glam::Vec2;
use std::ops::Index;

/// The probes that the engine takes at once.
const BATCH: usize = 256;

/// Which colliders a query finds. A `u32` converts to one, as a mask of layers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Filter {
    mask: u32,
    options: u32,
    ignore: Entity,
}

impl Filter {
    /// Every collider that is no trigger.
    pub const SOLID: Self = Self { mask: u32::MAX, options: 0, ignore: Entity::NONE };

    /// Those of them on one layer, from 0 to 31.
    pub const fn layer(layer: u32) -> Self {
        assert!(layer < 32, "a layer is a number from 0 to 31");
        Self { mask: 1 << layer, ..Self::SOLID }
    }

    /// Triggers too.
    pub const fn with_triggers(self) -> Self {
        Self { options: 1, ..self }
    }

    /// All but one entity.
    pub const fn except(self, ignore: Entity) -> Self {
        Self { ignore, ..self }
    }
}

impl From<u32> for Filter {
    fn from(mask: u32) -> Self {
        Self { mask, ..Self::SOLID }
    }
}

/// Where a ray ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What it met.
    pub entity: Entity,
    /// In the world.
    pub point: Vec2,
    /// A unit vector out of the surface.
    pub normal: Vec2,
    /// From the origin.
    pub distance: f32,
}

/// A collider that a query has found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found {
    /// Whose it is.
    pub entity: Entity,
    /// That of the entity, in the world.
    pub position: Vec2,
    /// From the query's shape or point to the collider's surface, and below zero where they overlap.
    pub distance: f32,
}

/// What a query has found for each of many points. Index it by the number of the point.
#[derive(Clone, Debug)]
pub struct Neighbours {
    found: Vec<Found>,
    /// Where each point's begin, and then the end.
    starts: Vec<usize>,
}

impl Neighbours {
    /// Those of each point in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Found]> {
        self.starts.windows(2).map(|range| &self.found[range[0]..range[1]])
    }

    /// Each probe is the entity to leave out, a place and a size.
    fn gather(all: impl IntoIterator<Item = (Entity, Vec2, Vec2)>, query: impl Fn(&[u8]) -> Vec<u8>) -> Self {
        let (mut all, mut found, mut starts, mut probes) =
            (all.into_iter().peekable(), Vec::new(), vec![0], Vec::new());
        while all.peek().is_some() {
            let first = starts.len();
            probes.clear();
            for (entity, at, size) in all.by_ref().take(BATCH) {
                probes.extend(entity.to_bits().to_le_bytes());
                probes.extend([at.x, at.y, size.x, size.y].map(f32::to_le_bytes).as_flattened());
                starts.push(0);
            }
            let counts = &mut starts[first..];
            found.extend(query(&probes).as_chunks::<24>().0.iter().map(|record| {
                let word = |at: usize| u32::from_le_bytes(record.as_chunks().0[at]);
                let number = |at| f32::from_bits(word(at));
                counts[word(5) as usize] += 1;
                let entity = Entity::from_bits(u64::from_le_bytes(record.as_chunks().0[0]));
                Found { entity, position: Vec2::new(number(2), number(3)), distance: number(4) }
            }));
        }
        (1..starts.len()).for_each(|point| starts[point] += starts[point - 1]);
        Self { found, starts }
    }
}

impl Index<usize> for Neighbours {
    type Output = [Found];
    fn index(&self, point: usize) -> &[Found] {
        &self.found[self.starts[point]..self.starts[point + 1]]
    }
}

/// The first collider on a ray. It passes those that it starts in, and one-way ones unless it comes from above.
pub fn raycast(origin: Vec2, direction: Vec2, max_distance: f32, filter: impl Into<Filter>) -> Option<Hit> {
    let Filter { mask, options, ignore } = filter.into();
    let hit = physics::raycast(origin.into(), direction.into(), max_distance, mask, options, ignore.to_bits())?;
    Some(Hit {
        entity: Entity::from_bits(hit.entity),
        point: hit.point.into(),
        normal: hit.normal.into(),
        distance: hit.distance,
    })
}

/// The colliders that overlap or touch a circle, in no particular order. With a radius of zero they hold the point.
pub fn overlap_circle(center: Vec2, radius: f32, filter: impl Into<Filter>) -> Vec<Found> {
    let filter = filter.into();
    within_each([(filter.ignore, center, radius)], u32::MAX, filter).found
}

/// The same for a box.
pub fn overlap_box(center: Vec2, size: Vec2, filter: impl Into<Filter>) -> Vec<Found> {
    let Filter { mask, options, ignore } = filter.into();
    Neighbours::gather([(ignore, center, size)], |probes| physics::overlap_boxes(probes, u32::MAX, mask, options)).found
}

/// The collider whose surface is nearest to a point.
pub fn nearest(point: Vec2, max_distance: f32, filter: impl Into<Filter>) -> Option<Found> {
    let filter = filter.into();
    nearest_each([(filter.ignore, point, max_distance)], 1, filter).found.pop()
}

/// A circle's centre and radius, after an entity that is not found for it. That takes the place of the filter's
/// [`except`](Filter::except).
pub type Probe = (Entity, Vec2, f32);

fn sized((entity, center, radius): Probe) -> (Entity, Vec2, Vec2) {
    (entity, center, Vec2::new(radius, 0.0))
}

/// For each circle, up to `most` of the colliders that overlap or touch it.
pub fn within_each(circles: impl IntoIterator<Item = Probe>, most: u32, filter: impl Into<Filter>) -> Neighbours {
    let Filter { mask, options, .. } = filter.into();
    Neighbours::gather(circles.into_iter().map(sized), |probes| physics::overlap_circles(probes, most, mask, options))
}

/// The same with the nearest `most`, up to 256, nearest first.
pub fn nearest_each(circles: impl IntoIterator<Item = Probe>, most: u32, filter: impl Into<Filter>) -> Neighbours {
    let Filter { mask, options, .. } = filter.into();
    Neighbours::gather(circles.into_iter().map(sized), |probes| physics::nearest(probes, most, mask, options))
}

/// The scene's gravity, in pixels a second, each second.
pub fn gravity() -> Vec2 {
    crate::resource::<Physics2D>().gravity
}

/// Changes it.
pub fn set_gravity(gravity: Vec2) {
    crate::set_resource(Physics2D { gravity, ..crate::resource() });
}

impl RigidBody2D {
    /// A body for something that walks: it does not bounce, and neither floors nor walls hold it back.
    pub fn character() -> Self {
        Self { restitution: 0.0, friction: 0.0, ..Self::default() }
    }

    /// One that only its velocity moves, such as a platform.
    pub fn kinematic() -> Self {
        Self { is_kinematic: true, ..Self::default() }
    }

    /// Pushes it for one tick.
    pub fn apply_force(&mut self, force: Vec2) {
        self.force += force;
    }

    /// Changes its velocity at once, by this over its mass.
    pub fn apply_impulse(&mut self, impulse: Vec2) {
        self.impulse += impulse;
    }

    /// Whether it touches something on either side.
    pub fn on_wall(&self) -> bool {
        self.on_left_wall || self.on_right_wall
    }
}

impl Collider2D {
    /// A box of this width and height.
    pub fn rectangle(size: Vec2) -> Self {
        Self { size, ..Self::default() }
    }

    /// A circle.
    pub fn circle(radius: f32) -> Self {
        Self { radius, shape: ColliderShape::Circle, ..Self::default() }
    }

    /// The same, and it never moves.
    pub fn fixed(self) -> Self {
        Self { is_static: true, ..self }
    }

    /// The same on another layer, from 0 to 31.
    pub fn on_layer(self, layer: u32) -> Self {
        Self { layer, ..self }
    }

    /// The same, and it only detects others.
    pub fn trigger(self) -> Self {
        Self { is_trigger: true, ..self }
    }
}

macro_rules! pairs {
    ($($event:ty),*) => {$(
        impl $event {
            /// The entity that this one met, if it is one of the two.
            pub fn other(&self, entity: Entity) -> Option<Entity> {
                self.both_ways().into_iter().find(|&(one, _)| one == entity).map(|(_, other)| other)
            }

            /// The two entities in each order, to look for one of some kind.
            pub fn both_ways(&self) -> [(Entity, Entity); 2] {
                [(self.a, self.b), (self.b, self.a)]
            }
        }

        impl Events<$event> {
            /// The pairs of an entity that has the component `A` and one that has `B`, in that order. Each is looked at
            /// as its turn comes, so one that has just been despawned is in no later pair.
            pub fn between<A: Component, B: Component>(&self) -> impl Iterator<Item = (Entity, Entity)> {
                self.iter().filter_map(|event| event.both_ways().into_iter().find(|(a, b)| a.has::<A>() && b.has::<B>()))
            }
        }
    )*};
}
pairs!(OnCollision2D, OnCollisionEnd2D);
