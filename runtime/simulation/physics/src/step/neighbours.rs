//! The pairs of solid bodies that may meet in this tick.
//!
//! The list is made for boxes with some slack, and is mended when a few bodies leave theirs. It is not saved, so nothing may
//! depend on its age: it is sorted, and whoever reads it skips the pairs that are not [near](Neighbours::are_near).

use super::bodies::Body;
use super::grid::{Area, Grid};
use crate::tree::{Leaf, Tree};
use std::ops::ControlFlow;

/// In pixels.
const SLACK: f32 = 0.5;
/// Each that leaves its box is compared with all others. So many of them cost about half of what a new list does.
const MAX_LEAVERS: usize = 32;

#[derive(Default)]
pub(super) struct Neighbours {
    /// Where each body may go in this tick, with half the margin. The step fills it in.
    pub(super) reaches: Vec<Area>,
    /// The one that seeks, which is the smaller, and the other.
    pub(super) pairs: Vec<[u32; 2]>,
    /// No body seeks more pairs.
    pub(super) most_sought: usize,
    /// The boxes for which `pairs` is complete. There are none if it is not.
    loose: Vec<Area>,
    /// For each of those, at least the number of others that it overlaps.
    crowding: Vec<u32>,
    leavers: Vec<u32>,
    has_left: Vec<bool>,
    grid: Grid,
    tree: Tree,
    spare: Vec<[u32; 2]>,
    counts: [Vec<u32>; 2],
}

/// Whether `a` seeks `b`, or else is sought by it.
#[inline]
fn seeks(a: &Body, b: &Body) -> bool {
    let [(a, a_id), (b, b_id)] =
        [&a.collider, &b.collider].map(|it| (it.shape.extent().element_sum(), it.entity.to_bits()));
    (a < b) | ((a == b) & (a_id < b_id))
}

/// Counts more pairs. Where no body has more neighbours than it may look at, the grid and the tree find the same.
fn stays_sparse(pairs: &[[u32; 2]], crowding: &mut [u32], bodies: &[Body], visits: [usize; 2]) -> bool {
    let least = visits[0].min(visits[1]);
    pairs.as_flattened().iter().all(|&at| {
        crowding[at as usize] += 1;
        let count = crowding[at as usize] as usize;
        count < least || count < visits[usize::from(bodies[at as usize].collider.group != 0)]
    })
}

/// Also puts the seeker first.
fn keep_those_that_meet(pairs: &mut Vec<[u32; 2]>, bodies: &[Body]) {
    let mut count = 0;
    for at in 0..pairs.len() {
        let [a, b] = pairs[at];
        let (own, other) = (&bodies[a as usize], &bodies[b as usize]);
        pairs[count] = std::hint::select_unpredictable(seeks(own, other), [a, b], [b, a]);
        count += usize::from(own.collider.group == other.collider.group && own.collider.may_meet(&other.collider));
    }
    pairs.truncate(count);
}

/// Both are sorted.
fn merge(pairs: &mut Vec<[u32; 2]>, new: &[[u32; 2]]) {
    let mut end = pairs.len();
    pairs.extend(new);
    for (before, &pair) in new.iter().enumerate().rev() {
        let at = pairs[..end].partition_point(|&old| old < pair);
        pairs.copy_within(at..end, at + before + 1);
        (pairs[at + before], end) = (pair, at);
    }
}

impl Neighbours {
    /// For when a body has come, gone or changed its collider.
    pub(super) fn forget(&mut self) {
        self.loose.clear();
    }

    #[inline]
    pub(super) fn are_near(&self, [a, b]: [u32; 2]) -> bool {
        self.reaches[a as usize].overlaps(self.reaches[b as usize])
    }

    /// A body of the game's, and one of a mod that keeps to itself, looks at no more others than `visits` says.
    pub(super) fn update(&mut self, bodies: &[Body], visits: [usize; 2]) {
        // A list that is forgotten has no boxes, and so would pass for that of no bodies.
        if !self.loose.is_empty() && self.loose.len() == self.reaches.len() && self.mend(bodies, visits) {
            return;
        }
        self.loose.clear();
        self.loose.extend(self.reaches.iter().map(|reach| reach.grown(SLACK)));
        self.pairs.clear();
        self.crowding.clear();
        self.crowding.resize(bodies.len(), 0);
        if self.grid.pairs(&self.loose, &mut self.pairs)
            && stays_sparse(&self.pairs, &mut self.crowding, bodies, visits)
        {
            keep_those_that_meet(&mut self.pairs, bodies);
        } else {
            self.search_heap(bodies, visits);
        }
        self.sort();
    }

    /// Returns false if the list has to be made anew.
    fn mend(&mut self, bodies: &[Body], visits: [usize; 2]) -> bool {
        let Self { reaches, pairs, loose, crowding, leavers, has_left, spare: new, .. } = self;
        leavers.clear();
        leavers.extend(
            (0..)
                .zip(loose.iter().zip(&*reaches))
                .filter(|(_, (loose, reach))| !loose.holds(**reach))
                .map(|(at, _)| at)
                .take(MAX_LEAVERS + 1),
        );
        if leavers.is_empty() || leavers.len() > MAX_LEAVERS {
            return leavers.is_empty();
        }
        has_left.clear();
        has_left.resize(loose.len(), false);
        for at in leavers.iter().map(|&at| at as usize) {
            (loose[at], has_left[at], crowding[at]) = (reaches[at].grown(SLACK), true, 0);
        }
        new.clear();
        for &own in &*leavers {
            let area = loose[own as usize];
            let others = (0..).zip(&*loose).filter(|(_, other)| area.overlaps(**other)).map(|(at, _)| at);
            new.extend(others.filter(|&at| at > own || !has_left[at as usize]).map(|at| [own, at]));
        }
        if !stays_sparse(new, crowding, bodies, visits) {
            return false;
        }
        keep_those_that_meet(new, bodies);
        new.sort_unstable();
        pairs.retain(|&[a, b]| !(has_left[a as usize] | has_left[b as usize]));
        merge(pairs, new);
        let sought = |&[seeker, _]: &[u32; 2]| crowding[seeker as usize] as usize;
        self.most_sought = new.iter().map(sought).fold(self.most_sought, usize::max);
        true
    }

    #[cold]
    fn search_heap(&mut self, bodies: &[Body], visits: [usize; 2]) {
        self.forget();
        self.pairs.clear();
        let solid = || bodies.iter().zip(&self.reaches).enumerate().filter(|(_, (_, reach))| !reach.is_none());
        self.tree.build(
            solid().map(|(at, (body, reach))| Leaf { bounds: reach.bounds(), ..body.collider.leaf(at, body.path) }),
        );
        for (own, (body, reach)) in solid() {
            let mut visits = 0..visits[usize::from(body.collider.group != 0)];
            let _ = self.tree.of(body.collider.group).overlapping(reach.bounds(), body.collider.mask, |at| {
                if body.collider.may_meet(&bodies[at].collider) && seeks(body, &bodies[at]) {
                    self.pairs.push([own as u32, at as u32]);
                }
                visits.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
            });
        }
    }

    /// By counting: first by the other, and then by the seeker.
    fn sort(&mut self) {
        let Self { pairs, spare, counts: [seekers, others], reaches, .. } = self;
        for counts in [&mut *seekers, &mut *others] {
            counts.clear();
            counts.resize(reaches.len(), 0);
        }
        for &[seeker, other] in &*pairs {
            seekers[seeker as usize] += 1;
            others[other as usize] += 1;
        }
        self.most_sought = seekers.iter().copied().max().unwrap_or(0) as usize;
        let mut totals = [0, 0];
        for (seeker, other) in seekers.iter_mut().zip(&mut *others) {
            totals =
                [totals[0] + std::mem::replace(seeker, totals[0]), totals[1] + std::mem::replace(other, totals[1])];
        }
        spare.resize(pairs.len(), [0; 2]);
        for (side, starts) in [(1, others), (0, seekers)] {
            for &pair in &*pairs {
                let next = &mut starts[pair[side] as usize];
                spare[*next as usize] = pair;
                *next += 1;
            }
            std::mem::swap(pairs, spare);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shape::Bounds;
    use caffeine_schema::Entity;
    use glam::Vec2;

    #[test]
    fn an_old_list_has_the_near_pairs_of_a_new_one_and_of_the_tree() {
        let (mut rng, mut kept) = (fastrand::Rng::with_seed(2), 0);
        for _ in 0..150 {
            let mut old = Neighbours { reaches: super::super::grid::tests::scattered(&mut rng), ..Default::default() };
            let bodies = Vec::from_iter((0..old.reaches.len() as u32).map(|index| {
                let mut body = Body::default();
                let collider = &mut body.collider;
                (collider.entity, collider.shape.radius) = (Entity::new(index, 1), rng.u8(..3).into());
                (collider.layer, collider.mask, collider.group) = (1 << rng.u8(..2), rng.u32(1..4), rng.u32(..9) / 8);
                body
            }));
            let visits = [rng.usize(8..300), 64];
            for _ in 0..8 {
                for reach in old.reaches.iter_mut().filter(|reach| !reach.is_none()) {
                    let (Bounds { min, max }, way) = (reach.bounds(), Vec2::new(rng.f32(), rng.f32()) * 0.4 - 0.2);
                    let way = if rng.u8(..60) == 0 { way * 60.0 } else { way };
                    *reach = Area::of(Bounds { min: min + way, max: max + way });
                }
                let [mut new, mut tree] =
                    [(); 2].map(|()| Neighbours { reaches: old.reaches.clone(), ..Default::default() });
                [&mut old, &mut new].into_iter().for_each(|list| list.update(&bodies, visits));
                tree.search_heap(&bodies, visits);
                tree.pairs.sort_unstable();
                kept += usize::from(old.pairs != new.pairs && (1..=MAX_LEAVERS).contains(&old.leavers.len()));
                for list in [&old, &new] {
                    assert!(list.pairs.iter().filter(|&&pair| list.are_near(pair)).eq(&tree.pairs));
                    assert!(list.pairs.chunk_by(|a, b| a[0] == b[0]).all(|own| own.len() <= list.most_sought));
                }
            }
        }
        assert!(kept > 100, "{kept}");
    }
}
