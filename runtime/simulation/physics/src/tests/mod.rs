mod families;
mod forms;
mod hostile;
mod platformer;
mod platforms;
mod queries;
mod touching;

use caffeine_ecs::{Subscription, TypeId, World};
use caffeine_jobs::JobPool;
use caffeine_scene::*;
use caffeine_schema::{Entity, Event};
use glam::{Vec2, vec2};

const GRAVITY: f32 = 9.81 * 60.0;

struct Rig {
    world: World,
    jobs: JobPool,
    transforms: Transforms,
    inboxes: [(TypeId, Subscription); 2],
}

fn block(width: f32, height: f32) -> Collider2D {
    Collider2D { size: vec2(width, height), ..Collider2D::default() }
}

fn ball(radius: f32) -> Collider2D {
    Collider2D { radius, shape: ColliderShape::Circle, ..Collider2D::default() }
}

fn material(restitution: f32, friction: f32) -> RigidBody2D {
    RigidBody2D { restitution, friction, ..RigidBody2D::default() }
}

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

impl Rig {
    fn new() -> Self {
        let mut world = World::new();
        crate::register(&mut world);
        Self::around(world, 0)
    }

    fn around(mut world: World, workers: usize) -> Self {
        let inboxes = [world.register::<OnCollision2D>(), world.register::<OnCollisionEnd2D>()];
        let inboxes = inboxes.map(|id| (id, world.events_mut().subscribe(id)));
        Self { transforms: Transforms::new(&mut world), world, jobs: JobPool::new(workers), inboxes }
    }

    fn weightless() -> Self {
        let mut rig = Self::new();
        rig.world.resource_mut::<Physics2D>().gravity = Vec2::ZERO;
        rig
    }

    fn wall(&mut self, at: [f32; 2], collider: Collider2D) -> Entity {
        self.world.spawn((Position2D::from(Vec2::from(at)), Collider2D { is_static: true, ..collider }))
    }

    /// Its top is at zero.
    fn floor(&mut self) -> Entity {
        self.wall([0.0, -50.0], block(20_000.0, 100.0))
    }

    fn body(&mut self, at: [f32; 2], velocity: [f32; 2], collider: Collider2D, body: RigidBody2D) -> Entity {
        self.world.spawn((Position2D::from(Vec2::from(at)), Velocity2D::from(Vec2::from(velocity)), collider, body))
    }

    fn run(&mut self, ticks: usize) {
        for _ in 0..ticks {
            self.transforms.update(&mut self.world);
            crate::step(&mut self.world, &self.jobs);
            movement(&mut self.world);
            self.world.end_tick();
        }
    }

    fn at(&self, entity: Entity) -> Vec2 {
        (*self.world.get::<Position2D>(entity).unwrap()).into()
    }

    fn velocity(&mut self, entity: Entity) -> &mut Velocity2D {
        self.world.get_mut(entity).unwrap()
    }

    fn state(&mut self, entity: Entity) -> &mut RigidBody2D {
        self.world.get_mut(entity).unwrap()
    }

    fn take<E: Event>(&mut self, inbox: usize) -> Vec<E> {
        let ((id, subscription), mut unread) = (self.inboxes[inbox], Vec::new());
        self.world.events().unread(subscription, &mut unread);
        self.world.events_mut().mark_read(subscription);
        unread
            .iter()
            .map(|&(_, serial)| self.world.decode(self.world.events().get(id, serial).unwrap()).unwrap())
            .collect()
    }

    fn begun(&mut self) -> Vec<OnCollision2D> {
        self.take(0)
    }

    fn ended(&mut self) -> Vec<OnCollisionEnd2D> {
        self.take(1)
    }
}
