//! `rapier2d`, with its four substeps and its SIMD solver.

use crate::scene::{DT, Hit, PIXELS_PER_METRE, RADIUS, Scene, Side};
use glam::Vec2;
use rapier2d::prelude::*;

pub struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
}

fn theirs(vector: Vec2) -> Vector {
    Vector::new(vector.x, vector.y)
}

fn ours(vector: Vector) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

impl Rapier {
    pub fn new(scene: &Scene) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = theirs(scene.gravity);
        let settings = &mut world.integration_parameters;
        // Nothing here is fast enough to need continuous detection.
        (settings.dt, settings.length_unit, settings.max_ccd_substeps) = (DT, PIXELS_PER_METRE, 0);
        let finish = |shape: ColliderBuilder| shape.friction(scene.friction).restitution(scene.restitution);
        for at in scene.walls() {
            let wall = ColliderBuilder::cuboid(scene.size.x / 2.0, scene.size.y / 2.0).translation(theirs(at));
            world.insert_collider(finish(wall), None);
        }
        let bodies = Vec::from_iter(scene.bodies.iter().map(|body| {
            let shape =
                if body.is_box { ColliderBuilder::cuboid(RADIUS, RADIUS) } else { ColliderBuilder::ball(RADIUS) };
            let body = RigidBodyBuilder::dynamic().translation(theirs(body.at)).linvel(theirs(body.velocity));
            world.insert(body.lock_rotations().can_sleep(false), finish(shape).mass(1.0)).0
        }));
        Self { world, bodies }
    }
}

impl Side for Rapier {
    fn step(&mut self) {
        self.world.step();
    }

    fn states(&self) -> Vec<(Vec2, Vec2)> {
        let bodies = self.bodies.iter().map(|&handle| &self.world.bodies[handle]);
        bodies.map(|body| (ours(body.translation()), ours(body.linvel()))).collect()
    }

    fn scale_velocities(&mut self, factor: f32) {
        for &handle in &self.bodies {
            let body = &mut self.world.bodies[handle];
            body.set_linvel(body.linvel() * factor, false);
        }
    }

    fn cast(&self, rays: &[(Vec2, Vec2)], length: f32, hits: &mut Vec<Option<Hit>>) {
        let queries = self.world.query_pipeline();
        hits.extend(rays.iter().map(|&(origin, direction)| {
            let (_, hit) =
                queries.cast_ray_and_get_normal(&Ray::new(theirs(origin), theirs(direction)), length, true)?;
            Some(Hit { distance: hit.time_of_impact, normal: ours(hit.normal) })
        }));
    }
}
