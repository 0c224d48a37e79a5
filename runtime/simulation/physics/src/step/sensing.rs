//! The pairs that are told of and stop nothing: a trigger with anything, and a kinematic body with what it cannot push.
//!
//! They are tested along the ways that were really taken, so nothing is too fast for a trigger.

use super::{Handle, Layers, MARGIN, Step, TOUCH};
use crate::collider::Collider;
use crate::index::{SORTS, Sort};
use crate::state::{Kept, Pair};
use caffeine_scene::OnCollision2D;
use std::ops::ControlFlow;

/// What a tick may find and look at, and what each seeker still may once that is used up.
const PAIRS: [usize; 2] = [1 << 17, 8];
const VISITS: [usize; 2] = [1 << 21, 32];

struct Budget {
    pairs: usize,
    visits: usize,
}

impl Step {
    pub(super) fn sense(&mut self, kept: &mut Kept, layers: &Layers) {
        let [fixed, obstacles, _] = layers;
        // The game's comes first, and all mods that keep to themselves share a smaller one.
        let mut budgets = [1, 16].map(|share| Budget { pairs: PAIRS[0] / share, visits: VISITS[0] / share });
        // Of the static triggers and all that may enter them, the fewer seek the others.
        let static_seek = fixed.triggers.len() <= self.bodies.len() + obstacles.colliders.len();
        let has_senses = self.census.has_triggers || self.census.has_kinematic;
        if self.census.has_triggers || !obstacles.triggers.is_empty() || (static_seek && !fixed.triggers.is_empty()) {
            self.build_tree(|_| true);
        } else if has_senses {
            self.build_tree(|body| !body.is_dynamic());
        }
        let mut seek = |step: &mut Self, seeker: Handle| {
            let budget = &mut budgets[usize::from(step.collider(layers, seeker).group != 0)];
            step.seek_sensed(seeker, static_seek, kept, layers, budget);
        };
        for at in 0..if has_senses || !static_seek { self.bodies.len() } else { 0 } {
            if self.bodies[at].collider.layer != 0
                && (!static_seek || self.senses(layers, Handle(Sort::Body, at as u32)))
            {
                seek(self, Handle(Sort::Body, at as u32));
            }
        }
        if static_seek {
            obstacles.triggers.iter().for_each(|&at| seek(self, Handle(Sort::Obstacle, at)));
            fixed.triggers.iter().for_each(|&at| seek(self, Handle(Sort::Static, at)));
        } else {
            (0..obstacles.colliders.len() as u32).for_each(|at| seek(self, Handle(Sort::Obstacle, at)));
        }
    }

    fn is_dynamic(&self, Handle(sort, at): Handle) -> bool {
        sort == Sort::Body && self.bodies[at as usize].is_dynamic()
    }

    fn senses(&self, layers: &Layers, handle: Handle) -> bool {
        self.collider(layers, handle).is_trigger || (handle.0 == Sort::Body && !self.is_dynamic(handle))
    }

    /// Whether there is a pair, and it is for `own` to find.
    fn seeks(&self, layers: &Layers, own: Handle, other: Handle, static_seek: bool) -> bool {
        let [a, b] = [own, other].map(|handle| self.collider(layers, handle));
        let is_pair =
            a.is_trigger || b.is_trigger || (own.0 == Sort::Body && !self.is_dynamic(own) && !self.is_dynamic(other));
        let by_id = a.entity.to_bits() < b.entity.to_bits();
        let is_own = match (a.is_trigger, b.is_trigger) {
            (_, true) if other.0 == Sort::Static && !static_seek => true,
            (true, true) => by_id,
            (false, false) => other.0 != Sort::Body || by_id,
            (is_trigger, _) => is_trigger,
        };
        is_pair && is_own && a.may_meet(b)
    }

    fn seek_sensed(
        &mut self,
        seeker: Handle,
        static_seek: bool,
        kept: &mut Kept,
        layers: &Layers,
        budget: &mut Budget,
    ) {
        let (mut pairs, mut visits) = (budget.pairs.max(PAIRS[1]), budget.visits.max(VISITS[1]));
        let (mut begun, mut lasts) = (std::mem::take(&mut self.begun), std::mem::take(&mut self.earlier.lasts));
        let own = self.collider(layers, seeker);
        let is_wanted =
            |&sort: &Sort| if sort == Sort::Static { seeker.0 != Sort::Static } else { self.senses(layers, seeker) };
        let _ = SORTS.into_iter().filter(is_wanted).try_for_each(|sort| {
            self.tree(layers, sort, own.group).overlapping(
                own.reach(self.path(layers, seeker)).grown(MARGIN),
                own.mask,
                |at| {
                    let other = Handle(sort, at as u32);
                    if self.seeks(layers, seeker, other, static_seek)
                        && let Some((pair, news)) = self.sensed(layers, seeker, other)
                    {
                        kept.pairs.push(pair);
                        news.map_or_else(|earlier| lasts[earlier] = true, |event| begun.push(event));
                        pairs -= 1;
                    }
                    visits -= 1;
                    if pairs == 0 || visits == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                },
            )
        });
        *budget = Budget { pairs: pairs.min(budget.pairs), visits: visits.min(budget.visits) };
        (self.begun, self.earlier.lasts) = (begun, lasts);
    }

    /// The pair if they touch, with its event, or else with its place among the earlier pairs.
    fn sensed(&self, layers: &Layers, own: Handle, other: Handle) -> Option<(Pair, Result<OnCollision2D, usize>)> {
        let leads = |handle| self.collider(layers, handle).is_trigger;
        let handles = if leads(other) && !leads(own) { [other, own] } else { [own, other] };
        let [(a, a_path), (b, b_path)] =
            handles.map(|handle| (self.collider(layers, handle), self.path(layers, handle)));
        let earlier =
            self.earlier.find(a.entity, b.entity).filter(|(_, pair)| pair.is_sensed && pair.is_trigger == a.is_trigger);
        let gap_at = |share: f32| a.shape.moved(a_path * share).gap(b.shape.moved(b_path * share));
        // What lies against a trigger has not entered it.
        let reach = if a.is_trigger { [-TOUCH[0], 0.0] } else { TOUCH }[usize::from(earlier.is_some())];
        let reach = reach.max(-(a.shape.extent() + b.shape.extent()).min_element() / 2.0);
        let stays = gap_at(1.0).separation < reach;
        if let Some((at, pair)) = earlier {
            return stays.then_some((*pair, Err(at as usize)));
        }
        // It has passed through if it is out again. One that has only come up to the surface may yet go in.
        let has_passed = |&(_, normal): &(f32, glam::Vec2)| {
            let end = gap_at(1.0);
            (a_path - b_path).dot(normal) < 0.0 && (end.separation > TOUCH[1] || end.normal.dot(normal) <= 0.0)
        };
        let share = match a.shape.sweep(a_path - b_path, b.shape, TOUCH[0]).filter(has_passed) {
            _ if stays => 1.0,
            Some((share, _)) => share,
            None if gap_at(0.0).separation < reach => 0.0,
            None => return None,
        };
        let (gap, shapes) =
            (gap_at(share), [(a, a_path), (b, b_path)].map(|(it, path): (&Collider, _)| it.shape.moved(path * share)));
        let (is_trigger, forces) = (a.is_trigger, glam::Vec2::ZERO);
        let pair = Pair {
            a: a.entity,
            b: b.entity,
            normal: gap.normal,
            forces,
            touches: true,
            is_trigger,
            is_sensed: true,
            is_silent: false,
        };
        let event = OnCollision2D {
            a: a.entity,
            b: b.entity,
            contact_point: shapes[0].contact_point(shapes[1], gap.normal),
            normal: -gap.normal,
            penetration: (-gap.separation).max(0.0),
            speed: ((b_path - a_path).dot(gap.normal) / self.dt).max(0.0),
            is_trigger,
        };
        Some((pair, Ok(event)))
    }
}
