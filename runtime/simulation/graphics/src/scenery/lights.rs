//! The lights that a game sets. Their colours are sRGB, as all others are.

use caffeine_schema::{Color, Component, Resource};
use glam::Vec3;

/// The light that reaches models from all around, and that metals mirror.
///
/// While it has its default and the game has no other light, a default `DirectionalLight` shines too.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct AmbientLight {
    /// From above the horizon.
    pub sky: Color,
    /// From below it.
    pub ground: Color,
    /// At 1, with a white sky and ground, a surface shows its own colour.
    pub intensity: f32,
}

impl Default for AmbientLight {
    fn default() -> Self {
        Self { sky: Color::rgb(0.9, 0.95, 1.0), ground: Color::rgb(0.55, 0.52, 0.5), intensity: 0.35 }
    }
}

/// A light from far away, such as the sun. The entity needs no place.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct DirectionalLight {
    /// The way that the light travels. The entity's rotation turns it.
    pub direction: Vec3,
    /// Its alpha is ignored.
    pub color: Color,
    /// At 1, a matt surface that faces the light shows its own colour.
    pub intensity: f32,
    /// Of the lights that have this, the oldest does.
    pub casts_shadow: bool,
    /// How far from the camera shadows reach, in metres. Less makes them sharper.
    pub shadow_distance: f32,
}

impl Default for DirectionalLight {
    fn default() -> Self {
        let direction = Vec3::new(-0.5, -0.8, -0.4);
        Self { direction, color: Color::WHITE, intensity: 0.8, casts_shadow: true, shadow_distance: 50.0 }
    }
}

/// A light at the entity's `Transform3D`, which shines in all directions and casts no shadow.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct PointLight {
    /// Its alpha is ignored.
    pub color: Color,
    /// As that of a `DirectionalLight`, one metre away. It falls with the square of the distance.
    pub intensity: f32,
    /// The metres at which it has faded to nothing.
    pub range: f32,
}

impl Default for PointLight {
    fn default() -> Self {
        Self { color: Color::WHITE, intensity: 4.0, range: 10.0 }
    }
}
