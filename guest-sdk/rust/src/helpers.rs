//! Conveniences for the engine's types.

use crate::{Camera2D, Color, Entity, Lifetime, Name, Position2D, Rotation2D, Scale2D, Sprite, Velocity2D, assets};
use glam::Vec2;
use std::ops::{AddAssign, SubAssign};

/// Panics at the author's line. A closure in `unwrap_or_else` would give one of ours.
#[track_caller]
pub(crate) fn or_panic<T>(result: Result<T, impl std::fmt::Display>) -> T {
    match result {
        Ok(value) => value,
        Err(cause) => panic!("{cause}"),
    }
}

macro_rules! vectors {
    ($($type:ty),*) => {$(
        impl $type {
            /// From its two parts.
            #[inline]
            pub const fn new(x: f32, y: f32) -> Self {
                Self { x, y }
            }

            /// As a vector.
            #[inline]
            pub const fn vec(self) -> Vec2 {
                Vec2::new(self.x, self.y)
            }

            /// Takes the value of a vector.
            #[inline]
            pub fn set(&mut self, value: Vec2) {
                *self = value.into();
            }
        }

        impl From<Vec2> for $type {
            #[inline]
            fn from(Vec2 { x, y }: Vec2) -> Self {
                Self { x, y }
            }
        }

        impl From<$type> for Vec2 {
            #[inline]
            fn from(value: $type) -> Self {
                value.vec()
            }
        }

        impl AddAssign<Vec2> for $type {
            #[inline]
            fn add_assign(&mut self, other: Vec2) {
                self.set(self.vec() + other);
            }
        }

        impl SubAssign<Vec2> for $type {
            #[inline]
            fn sub_assign(&mut self, other: Vec2) {
                self.set(self.vec() - other);
            }
        }
    )*};
}
vectors!(Position2D, Velocity2D, Scale2D);

impl Rotation2D {
    /// The turn that points the x axis along a direction.
    pub fn towards(direction: Vec2) -> Self {
        Self { angle: direction.to_angle() }
    }

    /// Where the x axis points.
    pub fn direction(self) -> Vec2 {
        Vec2::from_angle(self.angle)
    }
}

impl From<&str> for Name {
    fn from(name: &str) -> Self {
        Self { value: name.into() }
    }
}

impl Sprite {
    /// A sprite that shows an image of the package.
    #[track_caller]
    pub fn load(path: &str) -> Self {
        Self { texture: assets::load(path), ..Self::default() }
    }

    /// A box of one colour.
    pub fn solid(size: Vec2, color: Color) -> Self {
        Self { scale: size, tint: color, ..Self::default() }
    }

    /// The same on another layer.
    pub fn on_layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// The same with its colours multiplied.
    pub fn tinted(self, tint: Color) -> Self {
        Self { tint, ..self }
    }
}

impl Lifetime {
    /// One that ends after so many seconds.
    pub fn seconds(seconds: f32) -> Self {
        Self { seconds, ..Self::default() }
    }

    /// One that ends with the clip of the entity's animator.
    pub fn of_clip() -> Self {
        Self { ends_with_clip: true, ..Self::default() }
    }

    /// The same, fading out over its last seconds.
    pub fn fading(self, fade: f32) -> Self {
        Self { fade, ..self }
    }
}

impl Camera2D {
    /// Follows an entity, about `smoothing` seconds behind it. [`Entity::NONE`] stops following.
    pub fn follow(&mut self, target: Entity, smoothing: f32) {
        (self.target, self.smoothing) = (target, smoothing);
    }

    /// Shakes by up to `intensity` pixels, dying away over `duration` seconds, unless it is shaking harder already.
    pub fn shake(&mut self, intensity: Vec2, duration: f32) {
        if intensity.length() * self.shake_duration >= self.shake_intensity.length() * self.shake_time {
            (self.shake_intensity, self.shake_duration, self.shake_time) = (intensity, duration, duration);
        }
    }
}
