//! From components to bodies, and back.

use super::carry::velocity_of_obstacle;
use super::{MAX_ACCELERATION, Step};
use crate::collider::{Collider, MAX_SPEED, Rows, is_in_reach, limited, place_of};
use crate::index::Index;
use crate::state::{Kept, Memory};
use caffeine_ecs::World;
use caffeine_scene::{Position2D, RigidBody2D, Velocity2D, WorldTransform, within};
use caffeine_schema::Entity;
use glam::Vec2;

const MASSES: [f32; 2] = [1e-6, 1e9];

#[derive(Clone, Copy, Default)]
pub(super) struct Body {
    /// Its shape stays where the tick began. Its velocity is in the world, whatever it rides on.
    pub(super) collider: Collider,
    pub(super) path: Vec2,
    pub(super) acceleration: Vec2,
    pub(super) damping: f32,
    /// Zero for a kinematic one.
    pub(super) inverse_mass: f32,
    pub(super) drops_through: bool,
    pub(super) can_sleep: bool,
    /// Whether it is new, or the game has moved, pushed or changed it.
    pub(super) is_disturbed: bool,
    /// Whether the solver has taken it far from the way that was expected.
    pub(super) has_strayed: bool,
    /// The velocity of the platform that it rides, and how far the game has moved that since the last tick.
    pub(super) carry: Vec2,
    pub(super) shift: Vec2,
    /// How far a child has been moved since the last tick, and how far it or any other is moved for `shift`.
    pub(super) displaced: Vec2,
    pub(super) nudge: Vec2,
    pub(super) memory: Memory,
    pub(super) touches: Touches,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Touches {
    pub(super) any: bool,
    pub(super) ceiling: bool,
    pub(super) left: bool,
    pub(super) right: bool,
    /// The entity, its velocity if it is a platform or rides one, and how near it is to lying under the centre.
    pub(super) ground: Option<(Entity, Vec2, f32)>,
}

impl Body {
    pub(super) fn is_dynamic(&self) -> bool {
        self.inverse_mass > 0.0
    }

    /// Whether the solver moves it.
    pub(super) fn is_active(&self) -> bool {
        self.is_dynamic() && !self.memory.is_asleep
    }

    /// The way that it takes in `dt` if it meets nothing, and its velocity then. These are the closed forms.
    pub(super) fn flight(&self, dt: f32) -> (Vec2, Vec2) {
        let (velocity, decay) = (self.collider.velocity - self.carry, self.damping * dt);
        // The integrals of the decay, by their series where the exact forms would lose their digits.
        let (once, twice) = if decay < 0.01 {
            (dt * (1.0 - decay / 2.0 + decay * decay / 6.0), dt * dt * (0.5 - decay / 6.0))
        } else {
            let once = -(-decay).exp_m1() / self.damping;
            (once, (dt - once) / self.damping)
        };
        let later = velocity + (self.acceleration - velocity * self.damping) * once;
        (velocity * once + self.acceleration * twice + self.carry * dt, later + self.carry)
    }

    fn new(collider: Collider, body: &RigidBody2D, gravity: Vec2) -> Self {
        let mass = if body.mass > 0.0 { body.mass.clamp(MASSES[0], MASSES[1]) } else { 1.0 };
        let mut new =
            Self { collider, drops_through: body.drops_through, can_sleep: body.can_sleep, ..Self::default() };
        if !body.is_kinematic {
            let own =
                limited(body.acceleration, MAX_ACCELERATION) + gravity * within(body.gravity_scale, -1e6, 1e6, 1.0);
            new.acceleration = limited(own + limited(body.force / mass, MAX_ACCELERATION), MAX_ACCELERATION);
            new.collider.velocity = limited(collider.velocity + limited(body.impulse / mass, MAX_SPEED), MAX_SPEED);
            (new.damping, new.inverse_mass) = (within(body.damping, 0.0, 1e6, 0.0), mass.recip());
        }
        let flags = f32::from(u8::from(body.drops_through) + 2 * u8::from(body.can_sleep));
        let print = collider.print(&[new.acceleration.x, new.acceleration.y, new.inverse_mass, flags]);
        new.memory = Memory { entity: collider.entity, center: collider.shape.center, print, ..Memory::default() };
        new.is_disturbed = true;
        new
    }

    fn recall(&mut self, memory: &Memory) {
        let was_moved = memory.center != self.memory.center;
        if !self.collider.parent.is_none() {
            self.displaced = self.memory.center - memory.center;
        }
        let was_pushed = memory.is_asleep && self.collider.velocity != Vec2::ZERO;
        self.is_disturbed = was_moved || was_pushed || memory.print != self.memory.print;
        // A sleeper stays one for now, so that its whole island is woken with it.
        let still = if self.is_disturbed { 0.0 } else { memory.still };
        let is_asleep = memory.is_asleep && self.is_dynamic();
        let is_near = memory.center.distance_squared(self.memory.center) < super::carry::MAX_SHIFT.powi(2);
        let ground = if is_near && self.is_dynamic() { memory.ground } else { Entity::NONE };
        self.memory =
            Memory { center: self.memory.center, print: self.memory.print, still, is_asleep, ground, ..*memory };
    }
}

impl Step {
    pub(super) fn give_velocities(&mut self, world: &mut World) {
        world
            .read::<Entity>()
            .with::<RigidBody2D>()
            .without::<Velocity2D>()
            .for_each(|entity| self.newcomers.push(entity));
        self.newcomers.drain(..).for_each(|entity| _ = world.insert(entity, Velocity2D::default()));
    }

    pub(super) fn read_bodies(&mut self, kept: &Kept, index: &mut Index, world: &World) {
        self.bodies.clear();
        for span in &index.spans {
            let rows = Rows::of(world, *span);
            for (row, body) in rows
                .bodies
                .unwrap_or_default()
                .iter()
                .enumerate()
                .take(span.rows)
                .filter(|&(row, _)| !rows.is_static(row))
            {
                let (collider, complaint) = rows.read(row);
                let is_weightless = !body.is_kinematic && (body.mass.is_nan() || body.mass <= 0.0);
                let complaint =
                    complaint.or(is_weightless.then_some("is given a mass of 1, since its own is not above zero"));
                complaint.into_iter().for_each(|cause| index.complaints.note(world, rows.entities[row], cause));
                self.bodies.extend(collider.map(|collider| Body::new(collider, body, self.gravity)));
            }
        }
        self.by_entity.clear();
        self.by_entity.extend(self.bodies.iter().zip(0..).map(|(body, index)| (body.collider.entity, index)));
        self.departed.clear();
        for memory in &kept.bodies {
            match self.by_entity.get(&memory.entity) {
                Some(&index) => self.bodies[index as usize].recall(memory),
                None => _ = self.departed.insert(memory.entity),
            }
        }
    }

    pub(super) fn write_bodies(&mut self, kept: &mut Kept, world: &mut World) {
        kept.bodies.clear();
        for body in &self.bodies {
            let (Collider { entity, shape, position, inherited, .. }, mut memory) = (body.collider, body.memory);
            let (moved, by_parent) = (body.nudge + body.path, inherited * self.dt);
            if moved != Vec2::ZERO || by_parent != Vec2::ZERO {
                memory.center = move_by(world, entity, moved - by_parent) + by_parent + (shape.center - position);
            }
            self.write_state(body, world);
            kept.bodies.push(memory);
        }
        for memory in &mut kept.bodies {
            let ground = memory.ground;
            let expected = match self.body(ground) {
                Some(body) => Some(body.collider.position + body.path),
                // `movement` is yet to move what has no body.
                None => place_of(world, ground).map(|place| place + velocity_of_obstacle(world, ground) * self.dt),
            };
            memory.ground_at = expected.filter(|&place| is_in_reach(place)).unwrap_or_default();
        }
    }

    /// Only what differs is written, so that a batch of sleepers stays unchanged for those who watch it.
    fn write_state(&self, body: &Body, world: &mut World) {
        let entity = body.collider.entity;
        let velocity = Velocity2D::from(limited(self.own_velocity(body), MAX_SPEED));
        if body.is_dynamic() && world.get::<Velocity2D>(entity) != Some(&velocity) {
            world.insert(entity, velocity);
        }
        let Some(&old) = world.get::<RigidBody2D>(entity) else { return };
        let touches = if body.is_dynamic() { body.touches } else { Touches::default() };
        let mut new = RigidBody2D { force: Vec2::ZERO, impulse: Vec2::ZERO, is_asleep: body.memory.is_asleep, ..old };
        (new.ground, new.on_ground, new.on_ceiling) =
            (body.memory.ground, !body.memory.ground.is_none(), touches.ceiling);
        (new.on_left_wall, new.on_right_wall) = (touches.left, touches.right);
        if new != old {
            world.insert(entity, new);
        }
    }
}

/// Moves an entity by a way in the world, and returns where it then is.
fn move_by(world: &mut World, entity: Entity, way: Vec2) -> Vec2 {
    let above =
        world.parent(entity).and_then(|parent| world.get::<WorldTransform>(parent)).map(WorldTransform::to_affine);
    let local = above.map_or(way, |above| limited(above.matrix2.inverse() * way, f32::MAX));
    let Some(position) = world.get_mut::<Position2D>(entity) else { return Vec2::ZERO };
    *position = (Vec2::from(*position) + local).into();
    limited(above.map_or((*position).into(), |above| above.transform_point2((*position).into())), f32::MAX)
}
