//! Rays, overlaps and neighbours.

use crate::collider::{Collider, MAX_COORDINATE, is_in_reach};
use crate::index::{Layer, Purpose};
use crate::shape::Shape;
use crate::state::Physics;
use crate::tree::Branch;
use caffeine_ecs::{Time, TypeId, World};
use caffeine_schema::Entity;
use glam::Vec2;
use std::ops::ControlFlow;
use std::sync::Arc;

/// No two colliders are further apart.
const MAX_DISTANCE: f32 = 8.0 * MAX_COORDINATE;
/// What a search for the nearest looks at besides those that it returns, so that a heap on one spot costs no more.
const MAX_SPARE_VISITS: usize = 512;

/// The colliders of a world as they were when this was made, with or without a body. Any thread may ask it.
///
/// Making one costs a few flags for each batch, and for those that have changed a new tree. A query with a NaN in it
/// finds nothing.
#[derive(Clone, Default)]
pub struct Space {
    layers: Arc<[Layer; 3]>,
    group: u32,
}

/// Which colliders a query finds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Filter {
    /// A bit for each layer.
    pub mask: u32,
    /// Whether triggers count.
    pub triggers: bool,
    /// One entity that does not.
    pub ignore: Entity,
}

/// Every solid collider.
impl Default for Filter {
    fn default() -> Self {
        Self { mask: u32::MAX, triggers: false, ignore: Entity::NONE }
    }
}

impl Filter {
    /// Finds only the layers that have a bit in `mask`.
    #[must_use]
    pub const fn with_mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Finds triggers too, or not.
    #[must_use]
    pub const fn with_triggers(self, triggers: bool) -> Self {
        Self { triggers, ..self }
    }

    /// Passes over one entity, in place of any that it passed over before.
    #[must_use]
    pub const fn ignoring(self, ignore: Entity) -> Self {
        Self { ignore, ..self }
    }

    #[inline]
    fn admits(self, collider: &Collider) -> bool {
        collider.entity != self.ignore && (self.triggers || !collider.is_trigger)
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
    /// Out of the surface.
    pub normal: Vec2,
    /// From the ray's origin.
    pub distance: f32,
}

/// A collider near something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found {
    /// Whose it is.
    pub entity: Entity,
    /// That of the entity, in the world.
    pub position: Vec2,
    /// Between the surfaces, and below zero where they overlap.
    pub distance: f32,
}

impl Space {
    /// As the game sees it.
    pub fn of(world: &World) -> Self {
        Self::seen_by(world, None)
    }

    /// As the mod with this tag sees it. The colliders of a mod that touches no others are hidden from all others.
    #[doc(hidden)]
    pub fn seen_by(world: &World, tag: Option<TypeId>) -> Self {
        let Some(mut index) = world.host::<Physics>().map(Physics::index) else { return Self::default() };
        index.gather(world, Purpose::Query);
        index.build_for_queries(world.resource::<Time>().tick);
        let group = index.tenants.iter().position(|tenant| Some(tenant.tag) == tag).map_or(0, |at| at as u32 + 1);
        Self { layers: index.layers.clone(), group }
    }

    #[inline]
    fn trees(&self) -> impl Iterator<Item = (&[Collider], Branch<'_>)> {
        self.layers.iter().flat_map(|layer| layer.tree.open_to(self.group).map(|tree| (&layer.colliders[..], tree)))
    }

    /// The first collider on a ray. It passes those that it starts in, and one-way ones unless it comes from above.
    pub fn raycast(&self, origin: Vec2, direction: Vec2, max_distance: f32, filter: Filter) -> Option<Hit> {
        let direction = direction.try_normalize().filter(|_| is_in_reach(origin) && max_distance > 0.0)?;
        let (mut first, length): (Option<Hit>, _) = (None, max_distance.min(MAX_DISTANCE));
        for (colliders, tree) in self.trees() {
            tree.along(origin, direction, filter.mask, first.map_or(length, |hit| hit.distance), |index| {
                let collider = &colliders[index];
                let met = filter
                    .admits(collider)
                    .then(|| Shape::point(origin).sweep(direction * length, collider.shape, 0.0));
                if let Some((share, normal)) =
                    met.flatten().filter(|(_, normal)| !collider.is_one_way || normal.y > 0.0)
                {
                    let (entity, distance) = (collider.entity, share * length);
                    if first.is_none_or(|hit| (distance, entity.to_bits()) < (hit.distance, hit.entity.to_bits())) {
                        first = Some(Hit { entity, point: origin + direction * distance, normal, distance });
                    }
                }
                first.map_or(length, |hit| hit.distance)
            });
        }
        first
    }

    /// Appends up to `most` of the colliders that overlap or touch a circle, in an order that means nothing and is the
    /// same in every run. With a radius of zero those are the ones that hold the point.
    pub fn overlap_circle(&self, center: Vec2, radius: f32, filter: Filter, most: usize, found: &mut Vec<Found>) {
        if radius >= 0.0 {
            self.overlap(Shape { radius: radius.min(MAX_DISTANCE), ..Shape::point(center) }, filter, most, found);
        }
    }

    /// The same for a box.
    pub fn overlap_box(&self, center: Vec2, size: Vec2, filter: Filter, most: usize, found: &mut Vec<Found>) {
        if size.cmpge(Vec2::ZERO).all() {
            self.overlap(
                Shape { half: (size / 2.0).min(Vec2::splat(MAX_DISTANCE)), ..Shape::point(center) },
                filter,
                most,
                found,
            );
        }
    }

    #[inline]
    fn overlap(&self, shape: Shape, filter: Filter, most: usize, found: &mut Vec<Found>) {
        if most == 0 || !is_in_reach(shape.center) {
            return;
        }
        let full = found.len().saturating_add(most);
        let _ = self.trees().try_for_each(|(colliders, tree)| {
            tree.overlapping(shape.bounds(), filter.mask, |index| {
                let collider = &colliders[index];
                let distance = shape.gap(collider.shape).separation;
                if distance <= 0.0 && filter.admits(collider) {
                    found.push(Found { entity: collider.entity, position: collider.position, distance });
                }
                if found.len() == full { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        });
    }

    /// Appends the `count` colliders whose surfaces are nearest to a point and within `max_distance`, nearest first.
    /// Where over 500 hold the point or tie, they are some of those.
    pub fn nearest(&self, point: Vec2, max_distance: f32, filter: Filter, count: usize, found: &mut Vec<Found>) {
        if count == 0 || !(is_in_reach(point) && max_distance >= 0.0) {
            return;
        }
        let (start, mut reach, mut ties) = (found.len(), max_distance.min(MAX_DISTANCE), 0);
        let key = |found: &Found| (found.distance, found.entity.to_bits());
        for (colliders, tree) in self.trees() {
            tree.around(point, filter.mask, reach.max(0.0), |index| {
                let collider = &colliders[index];
                let distance = Shape::point(point).gap(collider.shape).separation;
                let is_full = found.len() - start == count;
                ties += usize::from(is_full && distance <= reach.max(0.0) && filter.admits(collider));
                if distance <= reach && filter.admits(collider) {
                    let new = Found { entity: collider.entity, position: collider.position, distance };
                    found.insert(start + found[start..].partition_point(|old| key(old) < key(&new)), new);
                    found.truncate(start + count);
                    reach = found.get(start + count - 1).map_or(reach, |last| last.distance);
                }
                if ties > MAX_SPARE_VISITS + 8 * count { -1.0 } else { reach.max(0.0) }
            });
        }
    }
}
