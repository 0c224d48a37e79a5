//! A tree of bounding boxes, built whole by halving at the median, with four children to a node so that one is tested
//! in a few SIMD instructions.
//!
//! A tree that is updated in place would depend on its history, which a saved game would then have to hold. A grid
//! would depend on the sizes of things.

use crate::shape::Bounds;
use glam::{UVec4, Vec2, Vec4};
use std::ops::ControlFlow;

const LEAF: u32 = 1 << 31;
/// Three siblings wait on each level, and there are at most 16 levels.
const MAX_WAITING: usize = 52;

#[derive(Clone, Copy)]
pub(crate) struct Leaf {
    pub(crate) bounds: Bounds,
    /// What it is sorted by. Leaves are visited in an order that follows from these alone.
    pub(crate) center: Vec2,
    pub(crate) layers: u32,
    pub(crate) index: u32,
    pub(crate) group: u32,
}

/// An unused place has no layers.
#[derive(Clone, Copy, Default)]
struct Node {
    min_x: Vec4,
    min_y: Vec4,
    max_x: Vec4,
    max_y: Vec4,
    layers: UVec4,
    children: [u32; 4],
}

/// Each group has a root of its own, so that a mod's colliders use up none of what a search for others may look at.
#[derive(Clone, Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    roots: Vec<Leaf>,
    leaves: Vec<Leaf>,
    /// The centre of each leaf, and its place in `leaves`.
    order: Vec<(Vec2, u32)>,
}

/// The leaves of one group.
#[derive(Clone, Copy)]
pub(crate) struct Branch<'a> {
    nodes: &'a [Node],
    root: Option<u32>,
}

impl Node {
    fn on_layers(&self, mask: u32) -> u32 {
        (self.layers & UVec4::splat(mask)).cmpne(UVec4::ZERO).bitmask()
    }
}

fn lanes(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

impl Tree {
    /// The bounds are finite.
    pub(crate) fn build(&mut self, leaves: impl Iterator<Item = Leaf>) {
        let Self { nodes, roots, leaves: all, order } = self;
        nodes.clear();
        roots.clear();
        all.clear();
        order.clear();
        all.extend(leaves);
        order.extend(all.iter().zip(0..).map(|(leaf, at)| (leaf.center, at)));
        let group = |&(_, at): &(Vec2, u32)| all[at as usize].group;
        order.sort_unstable_by_key(|item| (group(item), item.1));
        for members in order.chunk_by_mut(|a, b| group(a) == group(b)) {
            roots.push(Leaf { group: group(&members[0]), ..branch(nodes, all, members) });
        }
    }

    #[inline]
    pub(crate) fn of(&self, group: u32) -> Branch<'_> {
        Branch { nodes: &self.nodes, root: self.roots.iter().find(|root| root.group == group).map(|root| root.index) }
    }

    /// What is nobody's alone, and then what is that of `group`.
    #[inline]
    pub(crate) fn open_to(&self, group: u32) -> impl Iterator<Item = Branch<'_>> {
        [0, group].into_iter().take(1 + usize::from(group != 0)).map(|group| self.of(group))
    }
}

impl Branch<'_> {
    /// Visits the leaves on some layers that overlap `bounds`.
    #[inline]
    pub(crate) fn overlapping(
        &self,
        bounds: Bounds,
        mask: u32,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let [min_x, min_y, max_x, max_y] = [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y].map(Vec4::splat);
        let (mut waiting, mut count) = ([0; MAX_WAITING], usize::from(self.root.is_some()));
        waiting[0] = self.root.unwrap_or(0);
        while count > 0 {
            count -= 1;
            let node = &self.nodes[waiting[count] as usize];
            let hits =
                node.min_x.cmple(max_x) & node.min_y.cmple(max_y) & node.max_x.cmpge(min_x) & node.max_y.cmpge(min_y);
            for child in lanes(hits.bitmask() & node.on_layers(mask)).map(|lane| node.children[lane]) {
                if child & LEAF == 0 {
                    waiting[count] = child;
                    count += 1;
                } else {
                    visit((child ^ LEAF) as usize)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Visits the leaves that a ray enters within `reach`, roughly in order. `visit` returns the new reach.
    pub(crate) fn along(&self, from: Vec2, direction: Vec2, mask: u32, reach: f32, visit: impl FnMut(usize) -> f32) {
        // Large rather than infinite, since zero times that is a NaN. Adding zero turns -0 into 0, so that a ray along
        // a box's lower or left edge always enters it.
        let inverse = (direction + 0.0).recip().clamp(Vec2::splat(-1e20), Vec2::splat(1e20));
        let cost = |node: &Node| {
            let (x1, x2) = ((node.min_x - from.x) * inverse.x, (node.max_x - from.x) * inverse.x);
            let (y1, y2) = ((node.min_y - from.y) * inverse.y, (node.max_y - from.y) * inverse.y);
            let enters = x1.min(x2).max(y1.min(y2)).max(Vec4::ZERO);
            Vec4::select(enters.cmple(x1.max(x2).min(y1.max(y2))), enters, Vec4::INFINITY)
        };
        self.cheapest_first(mask, reach, cost, visit);
    }

    /// Visits the leaves within `reach` of a point, roughly from the nearest. `visit` returns the new reach.
    pub(crate) fn around(&self, point: Vec2, mask: u32, reach: f32, mut visit: impl FnMut(usize) -> f32) {
        let cost = |node: &Node| {
            let x = (node.min_x - point.x).max(point.x - node.max_x).max(Vec4::ZERO);
            let y = (node.min_y - point.y).max(point.y - node.max_y).max(Vec4::ZERO);
            x * x + y * y
        };
        let squared = |reach: f32| reach * reach.abs();
        self.cheapest_first(mask, squared(reach), cost, |index| squared(visit(index)));
    }

    /// `most` is finite.
    #[inline]
    fn cheapest_first(
        &self,
        mask: u32,
        mut most: f32,
        cost: impl Fn(&Node) -> Vec4,
        mut visit: impl FnMut(usize) -> f32,
    ) {
        let (mut waiting, mut count) = ([(0.0, 0); MAX_WAITING], usize::from(self.root.is_some()));
        waiting[0].1 = self.root.unwrap_or(0);
        while count > 0 {
            count -= 1;
            match waiting[count] {
                (least, _) if least > most => {}
                (_, child) if child & LEAF != 0 => most = visit((child ^ LEAF) as usize),
                (_, child) => {
                    let (node, first) = (&self.nodes[child as usize], count);
                    let costs = cost(node);
                    for lane in lanes(costs.cmple(Vec4::splat(most)).bitmask() & node.on_layers(mask)) {
                        let mut at = count;
                        while at > first && waiting[at - 1].0 < costs[lane] {
                            waiting[at] = waiting[at - 1];
                            at -= 1;
                        }
                        waiting[at] = (costs[lane], node.children[lane]);
                        count += 1;
                    }
                }
            }
        }
    }
}

/// Adds the node for some leaves, and returns it as a leaf of its parent.
fn branch(nodes: &mut Vec<Node>, leaves: &[Leaf], order: &mut [(Vec2, u32)]) -> Leaf {
    let mut node = Node::default();
    let mut whole =
        Leaf { bounds: Bounds { min: Vec2::MAX, max: Vec2::MIN }, center: Vec2::ZERO, layers: 0, index: 0, group: 0 };
    let mut add = |lane: usize, Leaf { bounds, layers, index, .. }| {
        (node.min_x[lane], node.min_y[lane], node.max_x[lane], node.max_y[lane]) =
            (bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y);
        (node.layers[lane], node.children[lane]) = (layers, index);
        whole.bounds = Bounds { min: whole.bounds.min.min(bounds.min), max: whole.bounds.max.max(bounds.max) };
        whole.layers |= layers;
    };
    let leaf = |at: u32| Leaf { index: leaves[at as usize].index | LEAF, ..leaves[at as usize] };
    if order.len() <= 4 {
        order.iter().enumerate().for_each(|(lane, &(_, at))| add(lane, leaf(at)));
    } else {
        let (left, right) = halve(order);
        let ((a, b), (c, d)) = (halve(left), halve(right));
        for (lane, part) in [a, b, c, d].into_iter().enumerate() {
            match part {
                [] => {}
                [(_, only)] => add(lane, leaf(*only)),
                _ => add(lane, branch(nodes, leaves, part)),
            }
        }
    }
    nodes.push(node);
    Leaf { index: nodes.len() as u32 - 1, ..whole }
}

type Halves<'a> = (&'a mut [(Vec2, u32)], &'a mut [(Vec2, u32)]);

/// Across the longer side, and at a multiple of four, so that the lowest nodes are full.
fn halve(order: &mut [(Vec2, u32)]) -> Halves<'_> {
    if order.len() <= 4 {
        return order.split_at_mut(0);
    }
    let (min, max) = order.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), &(at, _)| (min.min(at), max.max(at)));
    let middle = (order.len() / 2).next_multiple_of(4);
    if max.x - min.x >= max.y - min.y {
        order.select_nth_unstable_by(middle, |a, b| a.0.x.total_cmp(&b.0.x));
    } else {
        order.select_nth_unstable_by(middle, |a, b| a.0.y.total_cmp(&b.0.y));
    }
    order.split_at_mut(middle)
}
