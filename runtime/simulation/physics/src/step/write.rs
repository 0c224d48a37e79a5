//! From bodies back to components. Only what differs is written, so that a batch of sleepers stays unchanged for those
//! who watch it.

use super::Step;
use super::bodies::{Body, Shown, Touches};
use super::carry::{own_velocity, velocity_of_obstacle};
use super::read::Reading;
use crate::collider::{Collider, MAX_SPEED, is_in_reach, limited, place_of};
use crate::state::{Kept, Memory};
use caffeine_ecs::{Batch, Page, World};
use caffeine_scene::{Position2D, RigidBody2D, Velocity2D, WorldTransform};
use caffeine_schema::{Component, Entity};
use glam::Vec2;

/// A batch with fewer bodies is written through their entities, which is slower for each but copies nothing.
const MANY: usize = 32;

/// Columns are written as copies, which then take their places.
#[derive(Default)]
pub(super) struct Drafts {
    positions: Vec<Vec2>,
    velocities: Vec<Vec2>,
    /// One of each length.
    pages: Vec<Page>,
}

/// `T` is two `f32`. Batches come in few lengths, so `pages` stays short.
fn replace_column<T: Component>(world: &mut World, batch: Batch, values: &[Vec2], pages: &mut Vec<Page>) {
    let (Some(id), new) = (world.types().of::<T>(), bytemuck::cast_slice::<_, u8>(values)) else { return };
    let Some(old) = world.batch_column(batch, id).filter(|old| !old.starts_with(new)) else { return };
    let length = world.page_len(batch, id);
    let spare = pages.iter().position(|page| page.len() == length);
    let mut page = spare.map_or_else(|| Page::new(length), |at| pages.swap_remove(at));
    page[..new.len()].copy_from_slice(new);
    page[new.len()..old.len()].copy_from_slice(&old[new.len()..]);
    pages.push(world.swap_page(batch, id, page));
}

fn or_origin(place: Option<Vec2>) -> Vec2 {
    place.filter(|&place| is_in_reach(place)).unwrap_or_default()
}

impl Step {
    pub(super) fn write_bodies(&mut self, kept: &mut Kept, world: &mut World) {
        std::mem::swap(&mut kept.bodies, &mut self.memories);
        kept.bodies.resize(self.bodies.len(), Memory::default());
        for &Reading { span, first, end, is_plain, .. } in &self.readings {
            let bodies = self.bodies[first..end].iter_mut().zip(&mut kept.bodies[first..end]);
            if is_plain && end - first >= MANY {
                let Drafts { positions, velocities, pages } = &mut self.drafts;
                let old = world.batch_values::<Position2D>(span.batch).unwrap_or_default();
                positions.clear();
                positions.extend(old[..end - first].iter().map(|&it| Vec2::from(it)));
                velocities.resize(end - first, Vec2::ZERO);
                for ((body, memory), (position, velocity)) in bodies.zip(positions.iter_mut().zip(&mut *velocities)) {
                    *memory = body.memory;
                    let moved = body.nudge + body.path;
                    if moved != Vec2::ZERO {
                        *position += moved;
                        memory.center = *position + body.lead();
                    }
                    *velocity = body.new_velocity(self.up).unwrap_or(body.given_velocity);
                    body.write_state(world);
                }
                replace_column::<Position2D>(world, span.batch, positions, pages);
                replace_column::<Velocity2D>(world, span.batch, velocities, pages);
                continue;
            }
            for (body, memory) in bodies {
                *memory = Memory { center: body.write_place(self.dt, world), ..body.memory };
                if let Some(velocity) = body.new_velocity(self.up)
                    && let Some(written) = world.get_mut::<Velocity2D>(body.collider.entity)
                {
                    *written = velocity.into();
                }
                body.write_state(world);
            }
        }
        self.note_grounds(kept, world);
    }

    /// Comes after the bodies are written, since a ground may go with one's new velocity.
    fn note_grounds(&self, kept: &mut Kept, world: &World) {
        let mut last = (Entity::NONE, Vec2::ZERO);
        for Memory { ground, ground_at, .. } in &mut kept.bodies {
            if let Some(below) = self.body(*ground) {
                *ground_at = or_origin(Some(below.collider.position + below.path));
                continue;
            }
            if ground.is_none() {
                *ground_at = Vec2::ZERO;
                continue;
            }
            if *ground != last.0 {
                // `movement` is yet to move it.
                let place =
                    place_of(world, *ground).map(|place| place + velocity_of_obstacle(world, *ground) * self.dt);
                last = (*ground, or_origin(place));
            }
            *ground_at = last.1;
        }
    }
}

impl Body {
    /// Returns where its shape is left.
    #[inline]
    fn write_place(&self, dt: f32, world: &mut World) -> Vec2 {
        let Collider { entity, inherited, .. } = self.collider;
        let (moved, by_parent) = (self.nudge + self.path, inherited * dt);
        if moved == Vec2::ZERO && by_parent == Vec2::ZERO {
            return self.memory.center;
        }
        let parent = if self.is_child { world.parent(entity) } else { None };
        let above = parent.and_then(|parent| world.get::<WorldTransform>(parent)).map(WorldTransform::to_affine);
        let way = moved - by_parent;
        let local = above.map_or(way, |above| limited(above.matrix2.inverse() * way, f32::MAX));
        let Some(written) = world.get_mut::<Position2D>(entity) else { return self.memory.center };
        let place = Vec2::from(*written) + local;
        *written = place.into();
        limited(above.map_or(place, |above| above.transform_point2(place)), f32::MAX) + by_parent + self.lead()
    }

    /// From its position to its centre.
    #[inline]
    fn lead(&self) -> Vec2 {
        self.collider.shape.center - self.collider.position
    }

    /// Unless its `Velocity2D` is to stay as it is.
    #[inline]
    fn new_velocity(&self, up: Vec2) -> Option<Vec2> {
        Some(limited(own_velocity(self, up), MAX_SPEED)).filter(|&it| self.is_dynamic() && it != self.given_velocity)
    }

    #[inline]
    fn write_state(&mut self, world: &mut World) {
        let Memory { ground, is_asleep, .. } = self.memory;
        let sides = if self.is_dynamic() { self.touches.sides & !Touches::ANY } else { 0 };
        let shown = Shown { ground, sides, is_asleep, is_stale: false };
        if std::mem::replace(&mut self.shown, shown) != shown
            && let Some(body) = world.get_mut::<RigidBody2D>(self.collider.entity)
        {
            (body.force, body.impulse, body.is_asleep) = (Vec2::ZERO, Vec2::ZERO, is_asleep);
            (body.ground, body.on_ground) = (ground, !ground.is_none());
            [body.on_ceiling, body.on_left_wall, body.on_right_wall] =
                [Touches::CEILING, Touches::LEFT, Touches::RIGHT].map(|side| sides & side != 0);
        }
    }
}
