//! Stops the bodies that go where no contacts were sought: those that the solver has sent another way, and riders
//! whose platform the game has moved.

use super::bodies::Body;
use super::{Handle, Layers, Step};
use crate::shape::Shape;
use glam::Vec2;
use std::ops::ControlFlow;

/// What one body looks at in each tree, if it is the game's and if it is of a mod that keeps to itself.
const MAX_VISITS: [usize; 2] = [1024, 64];

impl Step {
    /// The next tick's contacts deal with the velocity of one that is stopped.
    pub(super) fn stop_strays(&mut self, layers: &Layers) {
        // Of a body's contacts with what cannot yield, a way out is the only one.
        let fixed = &self.contacts[self.contacts.partition_point(|it| self.parties[it.other as usize].is_active())..];
        self.strays.retain(|at| !fixed.binary_search_by_key(at, |it| it.body).is_ok_and(|at| fixed[at].is_way_out));
        let has_kinematic = self.census.has_kinematic && !self.strays.is_empty();
        if has_kinematic {
            self.build_tree(|body| !body.is_dynamic());
        }
        for &index in &self.strays {
            let body = &self.bodies[index as usize];
            let way = |other| Some(body.path - self.path(layers, other));
            let path = body.path * self.clear_share(body, body.path, layers, has_kinematic, way);
            (self.bodies[index as usize].path, self.parties[index as usize].path) = (path, path);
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
        for (sort, tree) in self.solids(layers, own.group, among_bodies) {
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
