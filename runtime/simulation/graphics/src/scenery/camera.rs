//! The 3D camera, and how it follows an entity.

use caffeine_ecs::{Time, World};
use caffeine_scene::{Transform3D, unit};
use caffeine_schema::{Entity, Enum, Rect, Resource};
use glam::{Affine3A, Quat, Vec3};

use super::View3D;
use super::placement::place_now;
use super::view::coordinates;
use crate::Screen;

/// How a `Camera3D` flattens space.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
#[non_exhaustive]
pub enum Projection {
    /// What is further away looks smaller.
    #[default]
    Perspective,
    /// Sizes do not depend on distance.
    Orthographic,
}

/// From where models are seen. Write its fields to drive it. Lengths are in metres.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Camera3D {
    /// Where the eye is: in the world, or with a `target`, from that.
    pub position: Vec3,
    /// The point in the middle of the viewport, in the same space.
    pub look_at: Vec3,
    /// The direction that points up on the screen, as far as it can.
    pub up: Vec3,
    /// Whether `fov` or `height` applies.
    pub projection: Projection,
    /// In perspective, the angle from the bottom of the viewport to its top, in radians.
    pub fov: f32,
    /// Otherwise, the length from the bottom of the viewport to its top.
    pub height: f32,
    /// What is closer to the eye is cut off.
    pub near: f32,
    /// What is further from the eye is cut off.
    pub far: f32,
    /// Multiplies all light.
    pub exposure: f32,
    /// The part of the screen to draw in, in pixels from its top left. Empty means all of it.
    pub viewport: Rect,
    /// The entity that carries the camera along, or none. If it ends, the camera stays where it was.
    pub target: Entity,
    /// Whether the camera turns with its target too, as the eyes in a head do.
    pub turns_with_target: bool,
    /// Seconds that following takes to close 63% of the way. 0 fixes the camera to its target.
    pub smoothing: f32,
    /// Where following has put the origin of `position` and `look_at`. The engine writes it.
    pub anchor: Vec3,
    /// How following has turned them. The engine writes it.
    pub anchor_rotation: Quat,
    /// The entity that was followed in the last tick. The engine writes it.
    pub last_target: Entity,
    /// Where `last_target` was then. The engine writes it.
    pub last_target_position: Vec3,
}

impl Default for Camera3D {
    fn default() -> Self {
        Self {
            position: Vec3::new(0.0, 2.0, 6.0),
            look_at: Vec3::Y,
            up: Vec3::Y,
            projection: Projection::Perspective,
            fov: 0.87,
            height: 10.0,
            near: 0.1,
            far: 1000.0,
            exposure: 1.0,
            viewport: Rect::default(),
            target: Entity::NONE,
            turns_with_target: false,
            smoothing: 0.0,
            anchor: Vec3::ZERO,
            anchor_rotation: Quat::IDENTITY,
            last_target: Entity::NONE,
            last_target_position: Vec3::ZERO,
        }
    }
}

impl Camera3D {
    /// What the camera shows on `screen`. Take it once to convert many points.
    #[doc(hidden)]
    pub fn view(&self, screen: &Screen) -> View3D {
        View3D::new(self, screen)
    }

    /// Whether it is exactly where its target puts it. It is so for the first, which it does not fly to.
    pub(super) fn is_rigid(&self) -> bool {
        self.smoothing.is_nan() || self.smoothing <= 0.0 || self.last_target.is_none()
    }

    /// The anchor and its rotation for a target at `place`.
    pub(super) fn anchor_at(&self, place: Affine3A) -> (Vec3, Quat) {
        let rotation = if self.turns_with_target { Transform3D::from_affine(place).rotation } else { Quat::IDENTITY };
        (coordinates(place.translation.into()), rotation)
    }

    /// It solves the same equation as the 2D camera, so the lag does not depend on the tick rate.
    fn follow(&mut self, place: Affine3A, dt: f32) {
        let (goal, rotation) = self.anchor_at(place);
        let start = if self.last_target == self.target { coordinates(self.last_target_position) } else { goal };
        let elapsed = dt / self.smoothing;
        if self.is_rigid() {
            (self.anchor, self.anchor_rotation) = (goal, rotation);
        } else if elapsed > 0.0 {
            let (anchor, closed) = (coordinates(self.anchor), -(-elapsed).exp_m1());
            self.anchor = anchor + (start - anchor) * closed + (goal - start) * (1.0 - closed / elapsed);
            self.anchor_rotation = unit(self.anchor_rotation).lerp(rotation, closed);
        }
        (self.last_target, self.last_target_position) = (self.target, goal);
    }

    /// As it was `lag` of a tick ago, on its way from `before`, unless the picture was cut in between.
    pub(super) fn back_towards(self, before: &Self, lag: f32, glides: impl Fn(Vec3) -> bool) -> Self {
        let [now, then] = [&self, before].map(|camera| camera.view(&Screen::default()));
        let is_cut = !glides(now.eye() - then.eye())
            || now.forward().dot(then.forward()) < 0.5
            || self.projection != before.projection
            || self.target != before.target && (self.is_rigid() || before.target.is_none());
        if is_cut {
            return self;
        }
        let point = |now: Vec3, before: Vec3| coordinates(now) + (coordinates(before) - coordinates(now)) * lag;
        let number = |now: f32, before: f32| if before.is_finite() { now + (before - now) * lag } else { now };
        Self {
            position: point(self.position, before.position),
            look_at: point(self.look_at, before.look_at),
            up: point(self.up, before.up),
            fov: number(self.fov, before.fov),
            height: number(self.height, before.height),
            anchor: point(self.anchor, before.anchor),
            anchor_rotation: unit(self.anchor_rotation).lerp(unit(before.anchor_rotation), lag),
            ..self
        }
    }
}

/// Has the camera follow its target for one tick.
pub(crate) fn update_camera(world: &mut World) {
    let (target, dt) = (world.resource::<Camera3D>().target, world.resource::<Time>().dt);
    let place = world.contains(target).then(|| place_now(world, target)).filter(Affine3A::is_finite);
    let camera = world.resource_mut::<Camera3D>();
    if let Some(place) = place {
        camera.follow(place, dt);
    } else if target.is_none() {
        (camera.anchor, camera.anchor_rotation, camera.last_target) = (Vec3::ZERO, Quat::IDENTITY, Entity::NONE);
    }
}
