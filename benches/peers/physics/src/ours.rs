//! Caffeine. A step includes reading the components and writing them back.

use crate::scene::{Hit, RADIUS, Scene, Side};
use caffeine_ecs::World;
use caffeine_jobs::JobPool;
use caffeine_physics::{Filter, Space};
use caffeine_scene::{Collider2D, ColliderShape, Physics2D, Position2D, RigidBody2D, Velocity2D};
use caffeine_schema::Entity;
use glam::Vec2;

pub struct Ours {
    pub world: World,
    jobs: JobPool,
    bodies: Vec<Entity>,
}

impl Ours {
    pub fn new(scene: &Scene, can_sleep: bool) -> Self {
        let (mut world, &Scene { size, restitution, friction, .. }) = (World::new(), scene);
        caffeine_physics::register(&mut world);
        world.resource_mut::<Physics2D>().gravity = scene.gravity;
        for at in scene.walls() {
            world.spawn((Position2D::from(at), Collider2D { size, is_static: true, ..Collider2D::default() }));
        }
        let bodies = Vec::from_iter(scene.bodies.iter().map(|body| {
            let shape = if body.is_box { ColliderShape::Box } else { ColliderShape::Circle };
            world.spawn((
                Position2D::from(body.at),
                Velocity2D::from(body.velocity),
                Collider2D { shape, size: Vec2::splat(2.0 * RADIUS), radius: RADIUS, ..Collider2D::default() },
                RigidBody2D { restitution, friction, can_sleep, ..RigidBody2D::default() },
            ))
        }));
        Self { world, jobs: JobPool::new(0), bodies }
    }

    pub fn sleepers(&self) -> usize {
        self.bodies.iter().filter(|&&it| self.world.get::<RigidBody2D>(it).is_some_and(|body| body.is_asleep)).count()
    }
}

impl Side for Ours {
    fn step(&mut self) {
        caffeine_physics::step(&mut self.world, &self.jobs);
        self.world.end_tick();
    }

    fn states(&self) -> Vec<(Vec2, Vec2)> {
        let state = |&body| Some((*self.world.get::<Position2D>(body)?, *self.world.get::<Velocity2D>(body)?));
        self.bodies.iter().filter_map(state).map(|(at, velocity)| (at.into(), velocity.into())).collect()
    }

    fn scale_velocities(&mut self, factor: f32) {
        self.world.query::<&mut Velocity2D>().for_each(|velocity| *velocity = (Vec2::from(*velocity) * factor).into());
    }

    fn cast(&self, rays: &[(Vec2, Vec2)], length: f32, hits: &mut Vec<Option<Hit>>) {
        let space = Space::of(&self.world);
        hits.extend(rays.iter().map(|&(origin, direction)| {
            let hit = space.raycast(origin, direction, length, Filter::default())?;
            Some(Hit { distance: hit.distance, normal: hit.normal })
        }));
    }
}
