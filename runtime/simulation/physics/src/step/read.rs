//! From components to bodies. A batch whose settings nobody has written is read only for positions and velocities.

use super::Step;
use super::bodies::Body;
use crate::collider::{Rows, is_in_reach};
use crate::index::{Index, Span};
use crate::state::{Kept, Memory};
use caffeine_ecs::World;
use caffeine_scene::{Position2D, RigidBody2D, Velocity2D};
use caffeine_schema::Entity;
use glam::Vec2;

/// What there is among the bodies, so that a pass which would find nothing is skipped.
#[derive(Clone, Copy, Default)]
pub(super) struct Census {
    /// Of mods that keep to themselves.
    pub(super) of_mods: usize,
    pub(super) has_kinematic: bool,
    pub(super) has_triggers: bool,
    pub(super) has_one_way: bool,
    pub(super) has_damping: bool,
    pub(super) has_children: bool,
    pub(super) has_droppers: bool,
    pub(super) has_sleepers: bool,
}

/// The bodies that came of a span.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) span: Span,
    pub(super) first: usize,
    pub(super) end: usize,
    /// Whether each row made a body, and has no parent.
    pub(super) is_plain: bool,
    /// Whether it is plain, and would make the same bodies again.
    is_lasting: bool,
    census: Census,
}

/// The entity of each body, and the body of each entity.
#[derive(Default)]
pub(super) struct Roll {
    entities: Vec<Entity>,
    /// By the entity's index. What is stale in it is found out by `entities`.
    places: Vec<u32>,
}

impl Roll {
    #[inline]
    pub(super) fn find(&self, entity: Entity) -> Option<usize> {
        let at = *self.places.get(entity.index() as usize)? as usize;
        (self.entities.get(at) == Some(&entity)).then_some(at)
    }

    pub(super) fn entities(&self) -> &[Entity] {
        &self.entities
    }

    fn enter(&mut self, at: usize, entity: Entity) {
        put(&mut self.entities, at, entity);
        self.places.resize(self.places.len().max(entity.index() as usize + 1), 0);
        self.places[entity.index() as usize] = at as u32;
    }
}

impl Census {
    /// Whether there may be bodies that the solver does not move.
    pub(super) fn has_passive(&self) -> bool {
        self.has_sleepers || self.has_kinematic
    }

    fn of(body: &Body) -> Self {
        Self {
            of_mods: usize::from(body.collider.group != 0),
            has_kinematic: !body.is_dynamic(),
            has_triggers: body.collider.is_trigger,
            has_one_way: body.collider.is_one_way,
            has_damping: body.damping > 0.0,
            has_children: body.is_child,
            has_droppers: body.drops_through,
            has_sleepers: false,
        }
    }

    fn add(&mut self, more: Self) {
        self.of_mods += more.of_mods;
        self.has_kinematic |= more.has_kinematic;
        self.has_triggers |= more.has_triggers;
        self.has_one_way |= more.has_one_way;
        self.has_damping |= more.has_damping;
        self.has_children |= more.has_children;
        self.has_droppers |= more.has_droppers;
    }
}

/// `at` is at most the length.
#[inline]
fn put<T>(list: &mut Vec<T>, at: usize, item: T) {
    match list.get_mut(at) {
        Some(old) => *old = item,
        None => list.push(item),
    }
}

/// Gives a body the memory at its own place in the list, and tells whether that was its own.
#[inline]
fn recall(body: &mut Body, memory: Option<&Memory>, census: &mut Census) -> bool {
    let Some(memory) = memory.filter(|memory| memory.entity == body.collider.entity) else { return false };
    body.recall(memory);
    census.has_sleepers |= body.memory.is_asleep;
    true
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
        let (mut first, mut count, mut is_in_order) = (0, 0, true);
        self.census = Census::default();
        for at in 0..index.spans.len() {
            let span = index.spans[at];
            let Some(news) = index.take_news(span.batch) else { continue };
            let old = self.readings.get(count).filter(|it| it.is_lasting && it.span == span && it.first == first);
            let columns = world.batch_values::<Position2D>(span.batch).zip(world.batch_values(span.batch));
            let is_fit =
                |positions: &[Position2D]| positions.iter().fold(true, |all, &at| all & is_in_reach(at.into()));
            let reading = match old.copied().zip(columns) {
                Some((old, (positions, velocities))) if !news.is_edited && is_fit(positions) => {
                    let velocities: &[Velocity2D] = velocities;
                    let rows = self.bodies[first..first + span.rows].iter_mut().zip(positions).zip(velocities);
                    for (at, ((body, &position), &velocity)) in (first..).zip(rows) {
                        body.begin(position.into(), velocity.into());
                        is_in_order &= recall(body, kept.bodies.get(at), &mut self.census);
                    }
                    old
                }
                _ => self.read_span(span, first, (kept, &mut is_in_order), index, world),
            };
            self.census.add(reading.census);
            put(&mut self.readings, count, reading);
            (first, count) = (reading.end, count + 1);
        }
        self.readings.truncate(count);
        self.bodies.truncate(first);
        self.roll.entities.truncate(first);

        self.departed.clear();
        if !is_in_order || kept.bodies.len() != first {
            self.neighbours.forget();
            self.earlier.forget_order();
            for (was_at, memory) in kept.bodies.iter().enumerate() {
                match self.roll.find(memory.entity) {
                    Some(at) if at == was_at => {}
                    Some(at) => _ = recall(&mut self.bodies[at], Some(memory), &mut self.census),
                    None => _ = self.departed.insert(memory.entity),
                }
            }
        }
    }

    fn read_span(
        &mut self,
        span: Span,
        first: usize,
        (kept, is_in_order): (&Kept, &mut bool),
        index: &mut Index,
        world: &World,
    ) -> Reading {
        let (rows, mut at) = (Rows::of(world, span), first);
        let (mut census, mut is_pushed) = (Census::default(), false);
        let all = rows.bodies.unwrap_or_default().iter().enumerate().take(span.rows);
        for (row, settings) in all.filter(|&(row, _)| !rows.is_static(row)) {
            let (collider, complaint) = rows.read(row);
            let is_weightless = !settings.is_kinematic && (settings.mass.is_nan() || settings.mass <= 0.0);
            let complaint =
                complaint.or(is_weightless.then_some("is given a mass of 1, since its own is not above zero"));
            complaint.into_iter().for_each(|cause| index.complaints.note(world, rows.entities[row], cause));
            let Some(collider) = collider else { continue };
            let mut body = Body::new(collider, settings, &rows, row, self.gravity);
            *is_in_order &= recall(&mut body, kept.bodies.get(at), &mut self.census);
            if !self
                .bodies
                .get(at)
                .is_some_and(|old| old.collider.has_place_of(&collider) && old.is_dynamic() == body.is_dynamic())
            {
                self.neighbours.forget();
                self.earlier.forget_order();
            }
            is_pushed |= (settings.force, settings.impulse) != (Vec2::ZERO, Vec2::ZERO);
            census.add(Census::of(&body));
            self.roll.enter(at, collider.entity);
            put(&mut self.bodies, at, body);
            at += 1;
        }
        let is_plain = !rows.has_parents && at == first + span.rows;
        Reading { span, first, end: at, is_plain, is_lasting: is_plain && !is_pushed, census }
    }
}
