//! The dust that footsteps raise.

use crate::gait::{RUN, WALK};
use crate::meadow;
use crate::walker::Walker;
use caffeine_sdk::prelude::*;

/// Metres from the camera beyond which a puff would hardly be seen.
const SIGHT: f32 = 16.0;
const SECONDS: f32 = 0.55;

#[derive(Component, Clone, Copy, Default)]
pub struct Puff {
    velocity: Vec3,
    /// At its largest.
    radius: f32,
    /// From 0 to 1.
    age: f32,
}

pub fn raise(events: Events<OnAnimation>, camera: Res<Camera3D>) {
    for step in events
        .iter()
        .filter(|event| event.kind == AnimationEventKind::Frame)
    {
        // The blend has its events at any speed, also while it stands.
        let Some(walker) = step
            .entity
            .get::<Walker>()
            .filter(|walker| walker.speed > WALK / 2.0)
        else {
            continue;
        };
        let Some(foot) = models::bone_in_world(step.entity, &step.name) else {
            continue;
        };
        let position = foot.position_3d().with_y(0.03);
        if position.distance(camera.eye()) < SIGHT {
            burst(position, walker.speed / RUN);
        }
    }
}

/// `force` is from 0 to 1.
fn burst(position: Vec3, force: f32) {
    let model = Model3D {
        casts_shadow: false,
        ..Model3D::load("art/puff.glb")
    };
    for _ in 0..3 {
        let outwards = meadow::level(random::direction());
        let puff = Puff {
            velocity: outwards.with_y(random::range(0.3..0.9)) * (0.2 + 0.4 * force),
            radius: random::range(0.6..1.0) * (0.015 + 0.085 * force),
            age: 0.0,
        };
        spawn((
            puff,
            Transform3D::at(position + outwards * 0.07).with_scale(0.0),
            model,
        ));
    }
}

pub fn settle(puffs: Query<(Entity, &mut Puff, &mut Transform3D)>, time: Res<Time>) {
    puffs.for_each(|(entity, puff, transform)| {
        puff.age += time.dt / SECONDS;
        let swell = math::smoothstep(0.0, 0.2, puff.age) * math::smoothstep(1.0, 0.3, puff.age);
        transform.scale = Vec3::splat(puff.radius * swell);
        transform.position += puff.velocity * (1.0 - puff.age) * time.dt;
        if puff.age >= 1.0 {
            entity.despawn();
        }
    });
}
