//! What every side is given, in pixels and seconds.

use glam::{Vec2, vec2};

pub const DT: f32 = 1.0 / 60.0;
/// Half the side of a box, and the radius of a circle. Each body has a mass of 1.
pub const RADIUS: f32 = 6.0;
/// What the peers' tolerances are scaled by. Gravity is then Earth's.
pub const PIXELS_PER_METRE: f32 = 60.0;

#[derive(Clone, Copy)]
pub struct Body {
    pub at: Vec2,
    pub velocity: Vec2,
    pub is_box: bool,
}

/// Half boxes and half circles in a closed bin, whose lower left corner is at zero.
pub struct Scene {
    pub size: Vec2,
    pub bodies: Vec<Body>,
    pub gravity: Vec2,
    pub restitution: f32,
    pub friction: f32,
}

/// An engine that holds a scene.
pub trait Side {
    fn step(&mut self);
    /// The position and the velocity of each body, in the scene's order.
    fn states(&self) -> Vec<(Vec2, Vec2)>;
    fn scale_velocities(&mut self, factor: f32);
    /// Appends the first hit of each ray, given as its origin and its direction.
    fn cast(&self, rays: &[(Vec2, Vec2)], length: f32, hits: &mut Vec<Option<Hit>>);
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub distance: f32,
    pub normal: Vec2,
}

impl Scene {
    /// 20 deep, and dropped from a loose lattice.
    pub fn pile(count: usize) -> Self {
        let lattice = Self::lattice(count, count / 20, 14.0, 0.0);
        Self { gravity: vec2(0.0, -9.81 * PIXELS_PER_METRE), friction: 0.5, ..lattice }
    }

    /// Elastic and weightless. The bodies cover a seventh of the bin.
    pub fn gas(count: usize) -> Self {
        Self { restitution: 1.0, ..Self::lattice(count, count.isqrt(), 30.0, 200.0) }
    }

    /// The centre of each wall, which is as large as the bin.
    pub fn walls(&self) -> [Vec2; 4] {
        [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].map(|side| self.size / 2.0 + side * self.size)
    }

    fn lattice(count: usize, columns: usize, spacing: f32, speed: f32) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let body = |index: usize| Body {
            at: (vec2((index % columns) as f32, (index / columns) as f32) + 0.5) * spacing + random.f32() - 0.5,
            is_box: random.bool(),
            velocity: Vec2::from_angle(random.f32() * std::f32::consts::TAU) * speed,
        };
        let size = vec2(columns as f32, count.div_ceil(columns) as f32) * spacing;
        Self { size, bodies: (0..count).map(body).collect(), gravity: Vec2::ZERO, restitution: 0.0, friction: 0.0 }
    }
}
