//! Whether two solid colliders get a contact in this tick, and along which normal.

use super::MARGIN;
use crate::collider::Collider;
use crate::shape::{Gap, SKIN, Shape};
use glam::Vec2;

/// The cosine up to which a surface counts as ground.
pub(super) const LEVEL: f32 = 0.7;
/// How deep a body may be in a one-way collider, in pixels, to be caught by it and to stay on it.
const ONE_WAY_DEPTHS: [f32; 2] = [0.5, 4.0];
/// Boxes that are this near, in pixels, are one surface.
const SEAM: f32 = 0.05;

/// The contact of a shape that is to go along `path`, as seen from the other, and where its centre is when they meet.
#[inline]
pub(super) fn meet(own: Shape, path: Vec2, other: Shape) -> Option<(Gap, Vec2)> {
    let gap = own.gap(other);
    let is_facing = gap.separation < MARGIN && !own.is_past_corner(other);
    if is_facing && (gap.is_on_face() || gap.separation < SKIN) {
        return Some((gap, own.center));
    }
    if gap.separation > MARGIN + path.abs().element_sum() {
        return None;
    }
    // The plane between the nearest points would turn aside a fast shape that is only passing by.
    let skin = if own.radius + other.radius == 0.0 { SKIN } else { 0.0 };
    match own.sweep(path, other, skin) {
        Some((share, normal)) => {
            Some((Gap { normal, separation: -share * path.dot(normal) - skin }, own.center + path * share))
        }
        None => (is_facing && path.length() < MARGIN).then_some((gap, own.center)),
    }
}

/// Whether a one-way collider stops what has this gap from it, and goes along `path` as seen from it. `rise` is how
/// far the game has lifted it since the last tick.
pub(super) fn stops(gap: Gap, path: Vec2, touched: bool, rise: f32) -> bool {
    gap.normal.y > LEVEL
        && gap.separation + rise > -ONE_WAY_DEPTHS[usize::from(touched)]
        && (touched || path.dot(gap.normal) <= rise)
}

/// The contact with a box, unless it is on a face that a neighbour of that box covers. Such a face is inside a wall or
/// a floor, and is what a body would snag on.
pub(super) fn exposed<'a>(
    own: Shape,
    (gap, at): (Gap, Vec2),
    tile: &Collider,
    neighbours: impl Iterator<Item = &'a Collider> + Clone,
) -> Option<Gap> {
    if tile.shape.radius > 0.0 {
        return Some(gap);
    }
    let inner = tile.shape.bounds().grown(-SEAM.min(tile.shape.half.min_element()));
    let is_covered = |normal: Vec2, axis: usize| {
        let mut probe = at.max(inner.min).min(inner.max);
        probe[axis] = tile.shape.center[axis] + (tile.shape.half[axis] + SEAM).copysign(normal[axis]);
        let is_wall = |other: &&Collider| {
            let covers = !other.is_one_way || (tile.is_one_way && axis == 0);
            // A press that has swallowed the body must not take the floor from under it.
            let has_swallowed = other.shape.bounds().contains(own.center);
            other.entity != tile.entity && other.shape.radius == 0.0 && covers && !has_swallowed
        };
        normal[axis] != 0.0 && neighbours.clone().filter(is_wall).any(|other| other.shape.bounds().contains(probe))
    };
    if !is_covered(gap.normal, 0) && !is_covered(gap.normal, 1) {
        return Some(gap);
    }
    // A ball right over the crack between two boxes has a corner of each, and must rest on their faces.
    let outside = (at - tile.shape.center).abs() - tile.shape.half;
    let is_over_crack = |&axis: &usize| outside[1 - axis] <= SEAM && !is_covered(gap.normal, axis);
    if let Some(axis) = (0..2).filter(|_| !gap.is_on_face()).find(is_over_crack) {
        return Some(own.gap_along(tile.shape, axis));
    }
    // One that is in the box is pushed out the other way.
    let axis = usize::from(gap.normal.x != 0.0);
    let across = own.gap_along(tile.shape, axis);
    (own.radius == 0.0 && gap.separation < -SKIN && !is_covered(across.normal, axis)).then_some(across)
}
