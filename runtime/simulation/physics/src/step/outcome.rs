//! What touches what once the bodies have moved, and the events for that.

use super::bodies::Body;
use super::meeting::LEVEL;
use super::{Handle, Layers, Step, TOUCH};
use crate::index::Sort;
use crate::shape::Gap;
use crate::state::{Kept, Pair};
use caffeine_ecs::World;
use caffeine_scene::{OnCollision2D, OnCollisionEnd2D};
use caffeine_schema::Entity;
use glam::Vec2;

impl Body {
    /// `normal` points from the other to this one, and `offset` from the other's centre to this one's.
    fn touch(&mut self, other: Entity, normal: Vec2, up: Vec2, carry: Vec2, offset: Vec2) {
        let (touches, rise, aside) = (&mut self.touches, normal.dot(up), offset.dot(up.perp()).abs());
        touches.any = true;
        touches.ceiling |= rise < -LEVEL;
        touches.left |= rise.abs() <= LEVEL && normal.x > 0.0;
        touches.right |= rise.abs() <= LEVEL && normal.x < 0.0;
        // What it stood on stays its ground for as long as it touches that.
        let aside = if other == self.memory.ground { -1.0 } else { aside };
        if rise > LEVEL && touches.ground.is_none_or(|(.., best)| aside < best) {
            touches.ground = Some((other, carry, aside));
        }
    }
}

impl Step {
    pub(super) fn note_contacts(&mut self, kept: &mut Kept, layers: &Layers) {
        for index in 0..self.contacts.len() {
            let contact = self.contacts[index];
            let (own, Gap { normal, separation }) = (Handle(Sort::Body, contact.body), contact.gap);
            let [(a, a_path), (b, b_path)] =
                [own, contact.other].map(|it| (*self.collider(layers, it), self.path(layers, it)));
            let touched = contact.earlier.is_some_and(|at| self.earlier[at as usize].touches);
            let separation = separation + (a_path - b_path).dot(normal);
            // A contact is a plane, off whose end the body may have gone.
            let (a_shape, b_shape) = (a.shape.moved(a_path), b.shape.moved(b_path));
            let is_near = separation < TOUCH[usize::from(touched)] && a_shape.gap(b_shape).separation < TOUCH[1];
            let touches = is_near || (contact.has_pushed && !touched);
            let (forces, is_silent) = (contact.forces, a.group != b.group);
            if touches || forces != Vec2::ZERO {
                // The end of a pair names its entities as the beginning did, whichever of them has sought it since.
                let is_turned = touched && contact.earlier.is_some_and(|at| self.earlier[at as usize].a != a.entity);
                let (a, b, normal) =
                    if is_turned { (b.entity, a.entity, -normal) } else { (a.entity, b.entity, normal) };
                kept.pairs.push(Pair { a, b, normal, forces, touches, is_trigger: false, is_sensed: false, is_silent });
            }
            if !touches {
                continue;
            }
            match contact.earlier.filter(|_| touched) {
                Some(at) => self.lasts[at as usize] = true,
                None if is_silent => {}
                None => self.begun.push(OnCollision2D {
                    a: a.entity,
                    b: b.entity,
                    contact_point: a_shape.contact_point(b_shape, normal),
                    normal: -normal,
                    penetration: (-contact.gap.separation).max(-separation).max(0.0),
                    speed: contact.speed,
                    is_trigger: false,
                }),
            }
            if is_near {
                let partner = (contact.other.0 == Sort::Body).then_some(contact.other.1 as usize);
                let carry =
                    partner.map(|at| &self.bodies[at]).filter(|it| it.is_dynamic()).map_or(b.velocity, |it| it.carry);
                let (offset, up, own) =
                    (a.shape.center - b.shape.center, self.up, &mut self.bodies[contact.body as usize]);
                own.touch(b.entity, normal, up, carry, offset);
                let carry = own.carry;
                partner.into_iter().for_each(|at| self.bodies[at].touch(a.entity, -normal, up, carry, offset));
            }
        }
        self.keep_sleepers_pairs(kept);
        for body in &mut self.bodies {
            body.memory.ground =
                body.touches.ground.filter(|_| body.is_dynamic()).map_or(Entity::NONE, |(ground, ..)| ground);
        }
    }

    /// Nobody has sought those between a sleeper and what does not move.
    fn keep_sleepers_pairs(&mut self, kept: &mut Kept) {
        if !self.bodies.iter().any(|body| body.memory.is_asleep) {
            return;
        }
        for (index, pair) in self.earlier.iter().enumerate().filter(|(_, pair)| pair.touches && !pair.is_sensed) {
            let ends = [pair.a, pair.b].map(|entity| self.by_entity.get(&entity).map(|&at| at as usize));
            let bodies = || ends.iter().flatten().map(|&at| &self.bodies[at]);
            if bodies().any(|body| body.memory.is_asleep) && !bodies().any(Body::is_active) {
                kept.pairs.push(*pair);
                self.lasts[index] = true;
                for (at, other, normal) in [(ends[0], pair.b, pair.normal), (ends[1], pair.a, -pair.normal)] {
                    at.into_iter().for_each(|at| self.bodies[at].touch(other, normal, self.up, Vec2::ZERO, Vec2::ZERO));
                }
            }
        }
    }

    /// Ends go first, and each kind by its entities, so that the order owes nothing to the trees.
    pub(super) fn publish(&mut self, world: &mut World) {
        let over =
            self.earlier.iter().zip(&self.lasts).filter(|&(pair, &lasts)| pair.touches && !pair.is_silent && !lasts);
        self.ended.extend(over.map(|(&Pair { a, b, is_trigger, .. }, _)| OnCollisionEnd2D { a, b, is_trigger }));
        self.ended.sort_unstable_by_key(|end| (end.a.to_bits(), end.b.to_bits()));
        self.begun.sort_unstable_by_key(|begin| (begin.a.to_bits(), begin.b.to_bits()));
        // A queue that is full has a reader that never runs, and so misses nothing.
        self.ended.drain(..).for_each(|end| _ = world.publish(end));
        self.begun.drain(..).for_each(|begin| _ = world.publish(begin));
    }
}
