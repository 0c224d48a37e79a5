//! A 3D camera on a screen.

use caffeine_scene::unit;
use caffeine_schema::Rect;
use glam::camera::rh::proj::directx;
use glam::{Mat3, Mat4, Vec2, Vec3};

use super::{Camera3D, Projection};
use crate::{Camera2D, Screen};

/// These keep every product of a view's numbers finite.
const MAX_LENGTH: f32 = 1e9;
const MIN_LENGTH: f32 = 1e-6;

/// A half line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Of length 1.
    pub direction: Vec3,
}

/// A 3D camera on a screen, with every value made valid: whatever a game wrote, its results are finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View3D {
    viewport: Rect,
    eye: Vec3,
    /// The camera's right, up and back, in the world.
    axes: Mat3,
    pub(super) is_perspective: bool,
    /// Half of what is shown: in perspective, one metre from the eye.
    pub(super) half_size: Vec2,
    pub(super) near: f32,
    pub(super) far: f32,
    exposure: f32,
}

impl Default for View3D {
    fn default() -> Self {
        Self::new(&Camera3D::default(), &Screen::default())
    }
}

impl View3D {
    pub(super) fn new(camera: &Camera3D, screen: &Screen) -> Self {
        let default = Camera3D::default();
        let viewport = Camera2D { viewport: camera.viewport, ..Camera2D::default() }.view(screen).viewport();
        let position = coordinates(camera.position);
        let back = (position - coordinates(camera.look_at)).normalize_or(Vec3::Z);
        // Straight down, as on a map, -z is up.
        let beside = |up: Vec3| Some(up.cross(back)).filter(|side| side.length_squared() > 1e-10);
        let right = beside(camera.up.normalize_or(Vec3::Y)).or(beside(Vec3::NEG_Z)).unwrap_or(Vec3::X);
        let up = back.cross(right).normalize();
        let turn = Mat3::from_quat(unit(camera.anchor_rotation));

        let is_perspective = camera.projection == Projection::Perspective;
        let half_height = match is_perspective {
            true => (length(camera.fov, default.fov).clamp(1e-3, 3.1) / 2.0).tan(),
            false => length(camera.height, default.height) / 2.0,
        };
        // Without perspective, nothing speaks against seeing what is behind the eye.
        let near = match !is_perspective && camera.near <= 0.0 {
            true => camera.near.max(-MAX_LENGTH),
            false => length(camera.near, default.near),
        };
        Self {
            viewport,
            eye: coordinates(camera.anchor) + turn * position,
            axes: turn * Mat3::from_cols(up.cross(back), up, back),
            is_perspective,
            half_size: Vec2::new(viewport.width / viewport.height, 1.0) * half_height,
            near,
            far: length(camera.far, default.far).max(near + near.abs() / 1024.0),
            exposure: if camera.exposure >= 0.0 { camera.exposure.min(1e6) } else { default.exposure },
        }
    }

    /// The part of the screen that is drawn in. It is never empty, and may reach outside the screen.
    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    /// Where the camera is in the world.
    pub fn eye(&self) -> Vec3 {
        self.eye
    }

    /// Which way it looks.
    pub fn forward(&self) -> Vec3 {
        -self.axes.z_axis
    }

    /// Whether its rays meet in the eye. Otherwise they are parallel.
    pub fn is_perspective(&self) -> bool {
        self.is_perspective
    }

    /// What all light is multiplied by.
    pub fn exposure(&self) -> f32 {
        self.exposure
    }

    /// From the world, with the eye as its origin, to clip space. Depth falls from 1 at `near` to 0 at `far`, where a
    /// float has the precision that perspective takes away.
    pub fn to_clip(&self) -> Mat4 {
        let Vec2 { x, y } = self.half_size;
        let projection = match self.is_perspective {
            true => directx::perspective(2.0 * y.atan(), x / y, self.far, self.near),
            false => directx::orthographic(-x, x, -y, y, self.far, self.near),
        };
        projection * Mat4::from_mat3(self.axes.transpose())
    }

    /// The ray through a point of the screen, in pixels from its top left. In perspective it starts at the eye.
    pub fn ray(&self, point: Vec2) -> Ray {
        let offset = coordinates((point - self.viewport.center()).extend(0.0)).truncate();
        let aside = self.axes * (offset / self.pixels_per_unit()).extend(0.0);
        match self.is_perspective {
            true => Ray { origin: self.eye, direction: (self.forward() + aside).normalize_or(self.forward()) },
            false => Ray { origin: self.eye + aside + self.forward() * self.near.min(0.0), direction: self.forward() },
        }
    }

    /// Where a point of the world is on the screen, or beside it. `None` if it is closer than `near`, or behind.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let seen = self.axes.transpose() * (point - self.eye);
        let aside = seen.truncate() / self.spread(-seen.z);
        Some(self.viewport.center() + aside * self.pixels_per_unit())
            .filter(|at| -seen.z >= self.near && at.is_finite())
    }

    /// How many times `half_size` is shown at a depth.
    pub(super) fn spread(&self, depth: f32) -> f32 {
        if self.is_perspective { depth } else { 1.0 }
    }

    fn pixels_per_unit(&self) -> Vec2 {
        self.viewport.size() / self.half_size * Vec2::new(0.5, -0.5)
    }
}

/// Zero for a coordinate that is not a number or is infinite.
pub(super) fn coordinates(point: Vec3) -> Vec3 {
    point.map(|value| if value.is_finite() { value.clamp(-MAX_LENGTH, MAX_LENGTH) } else { 0.0 })
}

/// `default` unless it is above zero.
pub(super) fn length(value: f32, default: f32) -> f32 {
    if value > 0.0 { value.clamp(MIN_LENGTH, MAX_LENGTH) } else { default }
}
