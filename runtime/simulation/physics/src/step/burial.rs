//! Bodies that have been put inside the level. The faces around such a one are all covered by other tiles, so no
//! ordinary contact would lead it out.

use super::{Handle, Layers, Step};
use crate::collider::Collider;
use crate::index::Sort;
use crate::shape::{Gap, SKIN};
use glam::Vec2;
use std::ops::ControlFlow;

/// The rows of colliders that are crossed in looking for a way out, and what is looked at in each.
const MAX_ROWS: usize = 8;
const MAX_VISITS: usize = 16;

impl Step {
    /// If a static box among `near` holds the centre of `own`, that box and the shortest straight way into the open.
    pub(super) fn way_out(&self, own: &Collider, near: &[Handle], layers: &Layers) -> Option<(Handle, Gap)> {
        let holds = |handle: &&Handle| {
            let other = self.collider(layers, **handle);
            other.shape.radius == 0.0 && !other.is_one_way && other.shape.bounds().contains(own.shape.center)
        };
        let holder = *near.iter().take_while(|handle| handle.0 == Sort::Static).find(holds)?;
        let ways =
            [self.up.round(), Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].into_iter().filter(|way| way.length() == 1.0);
        let ways = ways.map(|normal| Gap { normal, separation: -depth(own, normal, layers) });
        ways.reduce(|best, way| if way.separation > best.separation { way } else { best }).map(|gap| (holder, gap))
    }
}

/// How far a collider must go along an axis to be clear of all static ones, or at least that.
fn depth(own: &Collider, way: Vec2, layers: &Layers) -> f32 {
    let (fixed, bounds, mut depth) = (&layers[Sort::Static as usize], own.shape.bounds(), 0.0_f32);
    for _ in 0..MAX_ROWS {
        let (before, mut visits) = (depth, 0..MAX_VISITS);
        let inside = own.shape.moved(way * depth).bounds().grown(-SKIN.min(own.shape.extent().min_element()));
        let _ = fixed.tree.open_to(own.group).try_for_each(|tree| {
            tree.overlapping(inside, own.mask, |at| {
                let other = &fixed.colliders[at];
                if !other.is_trigger && !other.is_one_way && own.may_meet(other) {
                    let its = other.shape.bounds();
                    depth = depth.max((its.max - bounds.min).dot(way).max((its.min - bounds.max).dot(way)));
                }
                visits.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
            })
        });
        if depth == before {
            break;
        }
    }
    depth
}
