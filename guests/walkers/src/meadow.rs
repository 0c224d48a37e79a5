//! The ground, and what grows on it.

use crate::obstacles::Obstacle;
use caffeine_sdk::prelude::*;
use std::f32::consts::TAU;
use std::ops::Range;

/// Metres from the middle: how far one may walk, and where the paving and the level ground of `art/meadow.glb` end.
pub const RADIUS: f32 = 26.0;
const PAVING: f32 = 6.5;
const LEVEL: f32 = 35.0;

const LEAVES: [u32; 4] = [0x9fdc8c, 0xc8e690, 0xffd27a, 0xff9f7a];
const PETALS: [u32; 3] = [0xffffff, 0xffe680, 0xffc4e0];

pub fn level(point: Vec2) -> Vec3 {
    vec3(point.x, 0.0, point.y)
}

pub fn anywhere() -> Vec3 {
    level(random::in_circle(RADIUS))
}

pub fn plant() {
    // A few among the crowd, and a wood around it.
    for place in scatter(7, 13.0..22.0).chain(scatter(70, RADIUS + 1.5..LEVEL)) {
        spawn((
            place,
            tinted("art/tree.glb", &LEAVES),
            Obstacle { radius: 0.3 },
        ));
    }
    for place in scatter(500, PAVING..LEVEL) {
        spawn((
            place,
            Model3D {
                casts_shadow: false,
                ..tinted("art/flowers.glb", &PETALS)
            },
        ));
    }
}

/// Places all round the middle, at distances in a range, each turned and sized at random.
fn scatter(count: u16, distances: Range<f32>) -> impl Iterator<Item = Transform3D> {
    (0..count).map(move |index| {
        let angle = TAU * (f32::from(index) + random::float()) / f32::from(count);
        Transform3D::at(level(
            Vec2::from_angle(angle) * random::range(distances.clone()),
        ))
        .facing(level(random::direction()))
        .with_scale(random::range(0.85..1.35))
    })
}

fn tinted(path: &str, tints: &[u32]) -> Model3D {
    Model3D::load(path).tinted(random::pick(tints).map_or(Color::WHITE, |&tint| Color::hex(tint)))
}
