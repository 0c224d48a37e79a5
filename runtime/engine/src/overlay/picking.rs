//! Finds the entity under the pointer, and marks the one that is selected.

use super::look::{Look, WARNING};
use crate::scene::placement;
use caffeine_assets::Assets;
use caffeine_ecs::World;
use caffeine_graphics::{Image, Sprite, SpriteFrame, View, WorldText};
use caffeine_scene::{Collider2D, ColliderShape};
use caffeine_schema::Entity;
use glam::{Affine2, Vec2, vec2};

/// In pixels of the screen: how near to its position a click finds an entity that has no size, or is tiny.
const REACH: f32 = 6.0;

/// The entity in front at a point of the screen, or if `current` is there, the one behind that.
pub(super) fn pick(
    world: &World,
    view: &View,
    point: Vec2,
    current: Option<Entity>,
    assets: &Assets,
) -> Option<Entity> {
    let in_world = view.screen_to_world(point);
    let is_hit = |&entity: &Entity| {
        let Some(placed) = placement(world, entity) else { return false };
        let is_inside =
            |shape: Affine2| (placed * shape).inverse().transform_point2(in_world).abs().cmple(Vec2::splat(0.5)).all();
        view.world_to_screen(placed.translation).distance(point) <= REACH
            || shape(world, entity, assets).is_some_and(is_inside)
    };
    let mut hits: Vec<_> = world.entities().filter(is_hit).collect();
    let layer = |entity| {
        let of_text = || world.get::<WorldText>(entity).map(|text| text.layer);
        world.get::<Sprite>(entity).map(|sprite| sprite.layer).or_else(of_text)
    };
    hits.sort_by_key(|&entity| std::cmp::Reverse((layer(entity), world.birth(entity))));
    let next = hits.iter().position(|&entity| Some(entity) == current).map_or(0, |at| (at + 1) % hits.len());
    hits.get(next).copied()
}

/// `to_overlay` is from the world.
pub(super) fn mark(world: &World, entity: Entity, to_overlay: Affine2, look: &mut Look<'_>) {
    let Some(placed) = placement(world, entity).map(|placed| to_overlay * placed) else { return };
    if let Some(shape) = shape(world, entity, look.assets) {
        let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
        let corners = corners.map(|corner| (placed * shape).transform_point2(corner));
        (0..4).for_each(|at| look.painter.line(corners[at], corners[(at + 1) % 4], 1.5, WARNING));
    }
    for arm in Vec2::AXES {
        look.painter.line(placed.translation - arm * 4.0, placed.translation + arm * 4.0, 1.5, WARNING);
    }
}

/// From a square of side 1 around the origin to what the entity covers, in its own space.
fn shape(world: &World, entity: Entity, assets: &Assets) -> Option<Affine2> {
    let around = |origin: Vec2| Affine2::from_translation((0.5 - origin) * vec2(1.0, -1.0));
    if let Some(sprite) = world.get::<Sprite>(entity) {
        let whole = || assets.get::<Image>(sprite.texture).map_or(Vec2::ONE, |image| image.value.size().as_vec2());
        let cut = if sprite.source.is_empty() { whole() } else { sprite.source.size() };
        let size = world.get::<SpriteFrame>(entity).map_or(cut, |frame| frame.size) * sprite.scale;
        return Some(
            Affine2::from_scale_angle_translation(size, sprite.rotation, sprite.offset) * around(sprite.origin),
        );
    }
    if let Some(text) = world.get::<WorldText>(entity) {
        let size = text.layout(assets).size();
        return Some(Affine2::from_scale_angle_translation(size, 0.0, text.offset) * around(text.origin));
    }
    // A collider neither turns nor grows with its entity.
    let collider = world.get::<Collider2D>(entity)?;
    let size = if collider.shape == ColliderShape::Box { collider.size } else { Vec2::splat(collider.radius * 2.0) };
    let undone = Affine2::from_mat2(placement(world, entity)?.matrix2.inverse());
    Some(undone * Affine2::from_scale_angle_translation(size, 0.0, collider.offset))
}
