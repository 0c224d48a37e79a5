//! Conveniences for the 3D camera, lights and models.

use crate::{Camera3D, Color, DirectionalLight, Entity, Model3D, PointLight, Projection, assets};
use glam::{Vec2, Vec3};

impl Model3D {
    /// Shows a model of the package.
    #[track_caller]
    pub fn load(path: &str) -> Self {
        Self { model: assets::load(path), ..Self::default() }
    }

    /// The same with its colours multiplied.
    #[must_use]
    pub fn tinted(self, tint: Color) -> Self {
        Self { tint, ..self }
    }
}

impl DirectionalLight {
    /// A white light that travels this way and casts a shadow.
    pub fn new(direction: Vec3) -> Self {
        Self { direction, ..Self::default() }
    }
}

impl PointLight {
    /// A light that has faded to nothing `range` metres away.
    pub fn new(color: Color, intensity: f32, range: f32) -> Self {
        Self { color, intensity, range }
    }
}

impl Camera3D {
    /// A camera at `position` that looks at a point.
    pub fn perspective(position: Vec3, look_at: Vec3) -> Self {
        Self { position, look_at, ..Self::default() }
    }

    /// The same without perspective. It shows `height` metres from the bottom of the viewport to its top.
    pub fn orthographic(position: Vec3, look_at: Vec3, height: f32) -> Self {
        Self { projection: Projection::Orthographic, height, ..Self::perspective(position, look_at) }
    }

    /// Moves along with an entity, about `smoothing` seconds behind it. `position` and `look_at` then count from that.
    pub fn follow(&mut self, target: Entity, smoothing: f32) {
        (self.target, self.smoothing, self.turns_with_target) = (target, smoothing, false);
    }

    /// Sits at an entity's origin, looks along its +z, and turns with it.
    pub fn mount(&mut self, target: Entity) {
        (self.target, self.smoothing, self.turns_with_target) = (target, 0.0, true);
        (self.position, self.look_at, self.up) = (Vec3::ZERO, Vec3::Z, Vec3::Y);
    }

    /// Puts the eye `distance` from `look_at`: `yaw` radians anticlockwise from +z as seen from above, and `pitch`
    /// radians over the horizon.
    pub fn orbit(&mut self, yaw: f32, pitch: f32, distance: f32) {
        self.position = self.look_at + direction(yaw, pitch) * distance;
    }

    /// Leaves the eye where it is, and looks in the direction that those angles give.
    pub fn look(&mut self, yaw: f32, pitch: f32) {
        self.look_at = self.position + direction(yaw, pitch) * 10.0;
    }

    /// Where the eye is in the world.
    pub fn eye(&self) -> Vec3 {
        self.anchor + self.anchor_rotation * self.position
    }

    /// Which way it looks in the world.
    pub fn forward(&self) -> Vec3 {
        self.anchor_rotation * (self.look_at - self.position).normalize_or(Vec3::NEG_Z)
    }

    /// Which way is right on the screen, in the world.
    pub fn right(&self) -> Vec3 {
        self.forward().cross(self.anchor_rotation * self.up).normalize_or(Vec3::X)
    }

    /// The level direction that a stick means: its x goes to the right on the screen, and its y away from the camera.
    pub fn on_ground(&self, stick: Vec2) -> Vec3 {
        let right = self.right().with_y(0.0).normalize_or(Vec3::X);
        right * stick.x + Vec3::Y.cross(right) * stick.y
    }
}

/// It stops short of the poles, where the picture would flip.
fn direction(yaw: f32, pitch: f32) -> Vec3 {
    let ((x, z), (y, level)) = (yaw.sin_cos(), pitch.clamp(-1.56, 1.56).sin_cos());
    Vec3::new(x * level, y, z * level)
}
