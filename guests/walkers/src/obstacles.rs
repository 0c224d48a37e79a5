//! Keeping out of each other's way. Everything is a circle on the ground.

use crate::meadow;
use crate::walker::Walker;
use caffeine_sdk::prelude::*;

/// No circle is looked for further away than this, in metres between the centres.
const SIGHT: f32 = 2.0;

#[derive(Component, Clone, Copy, Default)]
pub struct Obstacle {
    pub radius: f32,
}

#[derive(Clone, Copy)]
pub struct Circle {
    pub entity: Entity,
    pub centre: Vec3,
    pub radius: f32,
}

/// Circles from west to east, so that those near a point are one slice.
pub struct Circles(Vec<Circle>);

impl Circles {
    pub fn new(circles: impl IntoIterator<Item = Circle>) -> Self {
        let mut circles = Vec::from_iter(circles);
        circles.sort_by(|a, b| a.centre.x.total_cmp(&b.centre.x));
        Self(circles)
    }

    /// For each other circle in sight: the direction away from it, and the metres between their edges.
    pub fn around(&self, own: Circle) -> impl Iterator<Item = (Vec3, f32)> {
        let west = self
            .0
            .partition_point(|other| other.centre.x < own.centre.x - SIGHT);
        self.0[west..]
            .iter()
            .take_while(move |other| other.centre.x < own.centre.x + SIGHT)
            .filter(move |other| {
                other.entity != own.entity
                    && other.centre.distance_squared(own.centre) < SIGHT * SIGHT
            })
            .map(move |other| {
                let (away, distance) = (own.centre - other.centre).normalize_and_length();
                (away, distance - own.radius - other.radius)
            })
    }
}

/// Parts those whom steering has not. The crowd gives way to the player, who is stopped only by what is rooted.
pub fn keep_apart(
    walkers: Query<(Entity, &mut Transform3D, &Obstacle, Option<&Player>), With<Walker>>,
    all: Query<(Entity, &Transform3D, &Obstacle)>,
    rooted: Query<(Entity, &Transform3D, &Obstacle), Without<Walker>>,
) {
    let all = Circles::new(all.rows().iter().map(Circle::from));
    let rooted = Circles::new(rooted.rows().iter().map(Circle::from));
    walkers.for_each(|(entity, transform, obstacle, player)| {
        let own = Circle::from((entity, &*transform, obstacle));
        let others = if player.is_some() { &rooted } else { &all };
        let push: Vec3 = others
            .around(own)
            .map(|(away, gap)| away * (-0.5 * gap).max(0.0))
            .sum();
        transform.position = (own.centre + push).clamp_length_max(meadow::RADIUS);
    });
}

impl From<(Entity, &Transform3D, &Obstacle)> for Circle {
    fn from((entity, transform, obstacle): (Entity, &Transform3D, &Obstacle)) -> Self {
        Self {
            entity,
            centre: transform.position,
            radius: obstacle.radius,
        }
    }
}
