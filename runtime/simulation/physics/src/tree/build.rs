//! Builds a tree. A few leaves are halved at the median. Many are sorted along a Z-order curve and cut where it jumps,
//! which takes a fraction of the time.

use super::{LEAF, Leaf, MAX_CURVE_DEPTH, Node};
use crate::shape::Bounds;
use glam::{Vec2, Vec4};

const FEW: usize = 256;
/// The curve has so many bits for each axis, and is sorted by as many at a time.
const BITS: u32 = 11;

#[derive(Clone, Copy, Default)]
struct Item {
    center: Vec2,
    leaf: u32,
    /// Its place along the curve.
    code: u32,
}

#[derive(Clone, Default)]
pub(super) struct Builder {
    leaves: Vec<Leaf>,
    items: Vec<Item>,
    spare: Vec<Item>,
}

/// A leaf or a node, as its parent has it.
#[derive(Clone, Copy)]
struct Child {
    bounds: Bounds,
    layers: u32,
    index: u32,
}

const NO_CHILD: Child = Child { bounds: Bounds { min: Vec2::MAX, max: Vec2::MIN }, layers: 0, index: 0 };

impl Builder {
    /// Appends the nodes, and each group with its root.
    pub(super) fn build(
        &mut self,
        new: impl Iterator<Item = Leaf>,
        nodes: &mut Vec<Node>,
        roots: &mut Vec<(u32, u32)>,
    ) {
        let Self { leaves, items, spare } = self;
        leaves.clear();
        leaves.extend(new);
        items.clear();
        items.extend(leaves.iter().zip(0..).map(|(it, leaf)| Item { center: it.center, leaf, code: it.group }));
        items.sort_unstable_by_key(|item| (item.code, item.leaf));
        let mut growth = Growth { nodes, leaves };
        for members in items.chunk_by_mut(|a, b| a.code == b.code) {
            let group = members[0].code;
            if members.len() > FEW {
                sort_along_curve(members, spare);
                roots.push((group, growth.cut_along_curve(members, 0).index));
            } else {
                roots.push((group, growth.cut_at_medians(members).index));
            }
        }
    }
}

struct Growth<'a> {
    nodes: &'a mut Vec<Node>,
    leaves: &'a [Leaf],
}

impl Growth<'_> {
    #[inline]
    fn leaf(&self, item: Option<&Item>) -> Child {
        item.map_or(NO_CHILD, |item| {
            let Leaf { bounds, layers, index, .. } = self.leaves[item.leaf as usize];
            Child { bounds, layers, index: index | LEAF }
        })
    }

    #[inline(always)]
    fn node(&mut self, [a, b, c, d]: [Child; 4]) -> Child {
        let side = |get: fn(Bounds) -> f32| Vec4::new(get(a.bounds), get(b.bounds), get(c.bounds), get(d.bounds));
        let (min_x, min_y, max_x, max_y) =
            (side(|it| it.min.x), side(|it| it.min.y), side(|it| it.max.x), side(|it| it.max.y));
        let (layers, children) =
            ([a.layers, b.layers, c.layers, d.layers].into(), [a.index, b.index, c.index, d.index]);
        self.nodes.push(Node { min_x, min_y, max_x, max_y, layers, children });
        let min = Vec2::new(min_x.min_element(), min_y.min_element());
        let bounds = Bounds { min, max: Vec2::new(max_x.max_element(), max_y.max_element()) };
        Child { bounds, layers: a.layers | b.layers | c.layers | d.layers, index: self.nodes.len() as u32 - 1 }
    }

    /// The node for up to four leaves.
    fn twig(&mut self, items: &[Item]) -> Child {
        self.node([self.leaf(items.first()), self.leaf(items.get(1)), self.leaf(items.get(2)), self.leaf(items.get(3))])
    }

    #[inline(always)]
    fn fork(&mut self, parts: [&mut [Item]; 4], mut grow: impl FnMut(&mut Self, &mut [Item]) -> Child) -> Child {
        let mut children = [NO_CHILD; 4];
        for (child, part) in children.iter_mut().zip(parts) {
            *child = if part.len() <= 1 { self.leaf(part.first()) } else { grow(self, part) };
        }
        self.node(children)
    }

    fn cut_at_medians(&mut self, items: &mut [Item]) -> Child {
        if items.len() <= 4 {
            return self.twig(items);
        }
        let (left, right) = halve(items);
        let ((a, b), (c, d)) = (halve(left), halve(right));
        self.fork([a, b, c, d], Self::cut_at_medians)
    }

    fn cut_along_curve(&mut self, items: &mut [Item], depth: usize) -> Child {
        let count = items.len();
        if count <= 4 {
            return self.twig(items);
        }
        if count <= 16 {
            let mut fours = items.chunks_mut(4);
            return self.fork([(); 4].map(|()| fours.next().unwrap_or_default()), |growth, four| growth.twig(four));
        }
        // One collider far away puts all the others on one point of the curve.
        if items[0].code == items[count - 1].code || depth == MAX_CURVE_DEPTH {
            return self.cut_at_medians(items);
        }
        let mut parts: [&mut [Item]; 4] = [items, &mut [], &mut [], &mut []];
        for next in 1..4 {
            let largest = (0..next).max_by_key(|&at| parts[at].len()).unwrap_or(0);
            let part = std::mem::take(&mut parts[largest]);
            let (first, last) = (part[0].code, part[part.len() - 1].code);
            let jump =
                (first ^ last).checked_ilog2().map(|bit| part.partition_point(|it| it.code >> bit == first >> bit));
            (parts[largest], parts[next]) = part.split_at_mut(jump.unwrap_or(part.len()));
        }
        self.fork(parts, |growth, part| growth.cut_along_curve(part, depth + 1))
    }
}

fn corners(items: &[Item]) -> (Vec2, Vec2) {
    items.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), item| (min.min(item.center), max.max(item.center)))
}

/// Across the longer side, and at a multiple of four, so that the lowest nodes are full.
fn halve(items: &mut [Item]) -> (&mut [Item], &mut [Item]) {
    if items.len() <= 4 {
        return items.split_at_mut(0);
    }
    let ((min, max), middle) = (corners(items), (items.len() / 2).next_multiple_of(4));
    if max.x - min.x >= max.y - min.y {
        items.select_nth_unstable_by(middle, |a, b| a.center.x.total_cmp(&b.center.x));
    } else {
        items.select_nth_unstable_by(middle, |a, b| a.center.y.total_cmp(&b.center.y));
    }
    items.split_at_mut(middle)
}

fn sort_along_curve(items: &mut [Item], spare: &mut Vec<Item>) {
    const DIGITS: usize = 1 << BITS;
    /// Each number with a zero before each of its bits.
    static SPREAD: [u32; DIGITS] = {
        let (mut all, mut number) = ([0; DIGITS], 1);
        while number < DIGITS {
            all[number] = all[number / 2] << 2 | number as u32 & 1;
            number += 1;
        }
        all
    };
    let ((min, max), mut starts) = (corners(items), [[0_u32; DIGITS]; 2]);
    let scale = (DIGITS - 1) as f32 / (max - min).max_element().max(1.0);
    let digit = |item: &Item, pass: u32| (item.code >> (pass * BITS)) as usize % DIGITS;
    for item in &mut *items {
        let cell = ((item.center - min) * scale).as_u16vec2();
        item.code = SPREAD[usize::from(cell.x) % DIGITS] | SPREAD[usize::from(cell.y) % DIGITS] << 1;
        starts[0][digit(item, 0)] += 1;
        starts[1][digit(item, 1)] += 1;
    }
    spare.resize(items.len(), Item::default());
    let (mut from, mut to) = (items, &mut spare[..]);
    for (starts, pass) in starts.iter_mut().zip(0..) {
        starts.iter_mut().fold(0, |total, start| total + std::mem::replace(start, total));
        for item in &*from {
            let next = &mut starts[digit(item, pass)];
            to[*next as usize] = *item;
            *next += 1;
        }
        (from, to) = (to, from);
    }
}

#[cfg(test)]
mod tests {
    use super::super::Tree;
    use super::*;
    use std::ops::ControlFlow;

    #[test]
    fn a_tree_of_any_size_and_spread_finds_what_overlaps() {
        let (mut rng, mut tree, mut total) = (fastrand::Rng::with_seed(5), Tree::default(), 0);
        for round in 0..120 {
            let (count, power) = (rng.usize(..60).pow(2), [1.0, 4.0, 40.0, 0.0][round % 4]);
            let any = |rng: &mut fastrand::Rng| {
                let center =
                    Vec2::new(rng.f32(), rng.f32()).powf(power) * if rng.u32(..2000) == 0 { 1e7 } else { 900.0 };
                (center, Bounds { min: center, max: center }.grown(rng.f32().powi(6) * 90.0))
            };
            let leaves = Vec::from_iter((0..count as u32).map(|index| {
                let (center, bounds) = any(&mut rng);
                Leaf { bounds, center, layers: 1 << rng.u8(..3), index, group: rng.u32(..5) / 4 }
            }));
            tree.build(leaves.iter().copied());
            for _ in 0..20 {
                let ((_, bounds), mask, group, mut found) = (any(&mut rng), rng.u32(1..8), rng.u32(..2), Vec::new());
                let _ = tree.of(group).overlapping(bounds, mask, |at| {
                    found.push(at as u32);
                    ControlFlow::Continue(())
                });
                found.sort_unstable();
                let counts = |it: &&Leaf| it.group == group && it.layers & mask != 0 && it.bounds.overlaps(bounds);
                assert_eq!(found, Vec::from_iter(leaves.iter().filter(counts).map(|it| it.index)));
                let mut is_near = [false];
                tree.mark_near([bounds].into_iter(), &mut is_near);
                assert!(found.is_empty() || is_near[0]);
                total += found.len();
            }
        }
        assert!(total > 100_000);
    }
}
