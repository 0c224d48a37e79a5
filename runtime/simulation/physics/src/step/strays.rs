//! Stops the bodies that go where no contacts were sought: those that the solver has sent another way, and riders
//! whose platform the game has moved.

use super::bodies::Body;
use super::{Handle, Layers, Step};
use crate::index::Sort;
use crate::shape::Shape;
use glam::Vec2;
use std::ops::ControlFlow;

/// What one body looks at in each tree, if it is the game's and if it is of a mod that keeps to itself.
const MAX_VISITS: [usize; 2] = [1024, 64];

impl Step {
    /// The next tick's contacts deal with the velocity of one that is stopped.
    pub(super) fn stop_strays(&mut self, layers: &Layers) {
        let has_kinematic = self.bodies.iter().any(|body| !body.is_dynamic());
        let buried = self.contacts.iter().filter(|contact| contact.is_way_out);
        buried.for_each(|contact| self.bodies[contact.body as usize].has_strayed = false);
        let mut any = false;
        for index in 0..self.bodies.len() {
            let body = &self.bodies[index];
            if body.has_strayed {
                let stops = |Handle(sort, at)| sort != Sort::Body || !self.bodies[at as usize].is_dynamic();
                let way = |other| Some(body.path - self.path(layers, other)).filter(|_| stops(other));
                let share = self.clear_share(body, body.path, layers, has_kinematic, way);
                self.bodies[index].path *= share;
                any = true;
            }
        }
        // Triggers look for bodies along the ways that are in the tree.
        let has_triggers = || {
            layers[..2].iter().any(|layer| !layer.triggers.is_empty())
                || self.bodies.iter().any(|body| body.collider.is_trigger)
        };
        if any && has_triggers() {
            self.build_tree();
        }
    }

    /// The share of `path` that a body can go. `way` is that path as another collider sees it, if that one counts.
    pub(super) fn clear_share(
        &self,
        body: &Body,
        path: Vec2,
        layers: &Layers,
        among_bodies: bool,
        way: impl Fn(Handle) -> Option<Vec2>,
    ) -> f32 {
        let (own, mut share) = (&body.collider, 1.0_f32);
        if own.layer == 0 || own.is_trigger {
            return share;
        }
        // Half its size, so that it slides along what it touches.
        let core = Shape { half: own.shape.half / 2.0, radius: own.shape.radius / 2.0, ..own.shape };
        for (sort, tree) in self.solids(layers, own.group).filter(|&(sort, _)| among_bodies || sort != Sort::Body) {
            let mut visits = 0..MAX_VISITS[usize::from(own.group != 0)];
            let _ = tree.overlapping(own.reach(path), own.mask, |at| {
                let handle = Handle(sort, at as u32);
                let other = self.collider(layers, handle);
                if let Some(way) = way(handle).filter(|_| !other.is_trigger && own.may_meet(other))
                    && let Some((deep, normal)) = core.sweep(way, other.shape, 0.0)
                    && !(other.is_one_way
                        && (body.drops_through || normal.y <= 0.0 || own.shape.gap(other.shape).separation < 0.0))
                {
                    let shallow = own.shape.sweep(way, other.shape, 0.0).filter(|&(_, first)| first.dot(normal) > 0.9);
                    share = share.min(shallow.map_or(deep, |(share, _)| share));
                }
                visits.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
            });
        }
        share
    }
}
