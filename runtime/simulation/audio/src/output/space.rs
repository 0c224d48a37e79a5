//! How a place in the world sounds.

use std::f32::consts::{FRAC_PI_4, SQRT_2};

use caffeine_ecs::World;
use caffeine_scene::{Position2D, WorldTransform, within};
use caffeine_schema::Entity;
use glam::Vec2;

use crate::{AudioListener, Place};

/// A scene's listener, worked out for one tick.
pub(super) struct Ears {
    position: Vec2,
    /// To the right, with the length that turns an offset into a pan.
    right: Vec2,
}

impl Ears {
    pub(super) fn of(world: &World, (camera, turn): (Vec2, f32)) -> Self {
        let listener = world.resource::<AudioListener>();
        let (position, forward) = match listener.follows_camera {
            true => (camera, Vec2::from_angle(turn).perp()),
            false => (listener.position, listener.forward),
        };
        let reach = if listener.pan_distance > 0.0 { listener.pan_distance.recip() } else { 0.0 };
        Self {
            position: position_of(world, listener.target).unwrap_or(position),
            right: -forward.normalize_or(Vec2::Y).perp() * reach,
        }
    }

    /// Left and right, for a sound that may have a place, and has a pan of its own. They are finite in any case.
    pub(super) fn gains(&self, place: Option<Place>, pan: f32) -> [f32; 2] {
        let Some(Place { position, near, far }) = place else { return pan_gains(pan) };
        let offset = position - self.position;
        let distance = offset.length();
        let closeness = if distance <= near { 1.0 } else { within((far - distance) / (far - near), 0.0, 1.0, 0.0) };
        // A straight line would seem to stay loud for long, and then drop off.
        pan_gains(within(pan + offset.dot(self.right), -1.0, 1.0, 0.0)).map(|gain| gain * closeness * closeness)
    }
}

/// The middle leaves a sound as it is, and the far side falls along a sine.
pub(super) fn pan_gains(pan: f32) -> [f32; 2] {
    [pan, -pan].map(|away| if away <= 0.0 { 1.0 } else { SQRT_2 * ((1.0 - away) * FRAC_PI_4).sin() })
}

pub(super) fn position_of(world: &World, entity: Entity) -> Option<Vec2> {
    let own = || world.get::<Position2D>(entity).map(|&position| position.into());
    world.get::<WorldTransform>(entity).map(WorldTransform::position).or_else(own)
}
