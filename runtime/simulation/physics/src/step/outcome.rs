//! What touches what once the bodies have moved, and the events for that.

use super::contacts::Contact;
use super::parties::Party;
use super::{Layers, Step, TOUCH};
use crate::shape::Gap;
use crate::state::{Kept, Pair};
use caffeine_ecs::World;
use caffeine_scene::{OnCollision2D, OnCollisionEnd2D};
use caffeine_schema::Entity;

/// A contact is a plane, off whose end the body may have gone.
#[cold]
#[inline(never)]
fn are_still_near(a: &Party, b: &Party) -> bool {
    a.shape().moved(a.path).gap(b.shape().moved(b.path)).separation < TOUCH[1]
}

#[cold]
#[inline(never)]
fn event(a: &Party, b: &Party, &Gap { normal, separation }: &Gap, speed: f32) -> OnCollision2D {
    OnCollision2D {
        a: a.entity,
        b: b.entity,
        contact_point: a.shape().moved(a.path).contact_point(b.shape().moved(b.path), normal),
        normal: -normal,
        penetration: (-separation).max(-(separation + (a.path - b.path).dot(normal))).max(0.0),
        speed,
        is_trigger: false,
    }
}

impl Step {
    pub(super) fn note_contacts(&mut self, kept: &mut Kept, layers: &Layers) {
        for (at, &handle) in (self.bodies.len()..).zip(&self.outsiders) {
            self.parties[at].path = self.path(layers, handle);
        }
        let Self { contacts, parties, earlier, solver, begun, .. } = self;
        // Each pair is written, and then counted or not, since the processor could not guess which last.
        kept.pairs.resize(contacts.len(), Pair::default());
        earlier.keys.resize(contacts.len(), 0);
        let (pairs, keys, mut count) = (&mut kept.pairs[..], &mut earlier.keys[..contacts.len()], 0);
        let (parties, lasts) = (&parties[..], &mut earlier.lasts[..]);
        for (index, (contact, &(forces, has_pushed))) in contacts.iter_mut().zip(&solver.results).enumerate() {
            let Contact { body, other, gap: Gap { normal, separation }, touched, is_silent, .. } = *contact;
            let (a, b) = (&parties[body as usize], &parties[other as usize]);
            let path = a.path - b.path;
            let mut is_near = separation + path.dot(normal) < TOUCH[usize::from(touched)];
            let may_be_off = contact.is_ahead | (separation + path.abs().element_sum() > 0.9 * TOUCH[1]);
            if u8::from(is_near) + u8::from(may_be_off) == 2 {
                is_near = are_still_near(a, b);
            }
            let touches = is_near | (has_pushed & !touched);
            if touches & !touched & !is_silent {
                begun.push(event(a, b, &contact.gap, solver.speed(index)));
            }
            contact.is_near = is_near;
            lasts[contact.earlier as usize] |= touched & touches;

            let (a, b, pair) = (a.entity, b.entity, &mut pairs[count]);
            *pair = Pair { a, b, normal, forces, touches, is_trigger: false, is_sensed: false, is_silent };
            // The end of a pair names its entities as the beginning did, whichever of them has sought it since.
            if contact.is_turned {
                std::hint::cold_path();
                (pair.a, pair.b, pair.normal) = (b, a, -normal);
            }
            keys[count] = contact.key();
            count += usize::from(touches | (forces.x != 0.0) | (forces.y != 0.0));
        }
        let free = keys[..count].partition_point(|&key| parties[key as u32 as usize].is_active());
        earlier.keys.truncate(free);
        kept.pairs.truncate(count);
    }

    /// Ends go first, and each kind by its entities, so that the order owes nothing to the trees.
    pub(super) fn publish(&mut self, world: &mut World) {
        let all = self.earlier.pairs.iter().zip(&self.earlier.lasts);
        let over = all.filter(|&(pair, &lasts)| !lasts && pair.touches && !pair.is_silent);
        self.ended.extend(over.map(|(&Pair { a, b, is_trigger, .. }, _)| OnCollisionEnd2D { a, b, is_trigger }));
        let key = |a: Entity, b: Entity| u128::from(a.to_bits()) << 64 | u128::from(b.to_bits());
        self.ended.sort_unstable_by_key(|end| key(end.a, end.b));
        self.begun.sort_unstable_by_key(|begin| key(begin.a, begin.b));
        // A queue that is full has a reader that never runs, and so misses nothing.
        self.ended.drain(..).for_each(|end| _ = world.publish(end));
        self.begun.drain(..).for_each(|begin| _ = world.publish(begin));
    }
}
