//! A tree of bounding boxes that is built whole, with four children to a node so that one is tested
//! in a few SIMD instructions.
//!
//! A tree that is updated in place would depend on its history, which a saved game would then have to hold. A grid
//! suits neither long rays nor things of all sizes, and serves only the search for pairs of bodies.

mod build;

use crate::lanes::{each, lanes};
use crate::shape::Bounds;
use glam::{UVec4, Vec2, Vec4};
use std::hint::select_unpredictable;
use std::ops::ControlFlow;

const LEAF: u32 = 1 << 31;
/// The levels that are cut along a curve. Below them, medians make at most 16.
const MAX_CURVE_DEPTH: usize = 9;
/// Three siblings wait on each level, and four places are written whether or not they are taken.
const MAX_WAITING: usize = 3 * (MAX_CURVE_DEPTH + 16) + 4;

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
    /// Each group with its node.
    roots: Vec<(u32, u32)>,
    builder: build::Builder,
}

/// The leaves of one group.
#[derive(Clone, Copy)]
pub(crate) struct Branch<'a> {
    nodes: &'a [Node],
    root: Option<u32>,
}

impl Node {
    #[inline]
    fn overlapping(&self, Bounds { min, max }: Bounds) -> u32 {
        let [min_x, min_y, max_x, max_y] = [min.x, min.y, max.x, max.y].map(Vec4::splat);
        (self.min_x.cmple(max_x) & self.min_y.cmple(max_y) & self.max_x.cmpge(min_x) & self.max_y.cmpge(min_y))
            .bitmask()
    }

    #[inline]
    fn on_layers(&self, mask: u32) -> u32 {
        (self.layers & UVec4::splat(mask)).cmpne(UVec4::ZERO).bitmask()
    }
}

impl Tree {
    /// The bounds are finite.
    pub(crate) fn build(&mut self, leaves: impl Iterator<Item = Leaf>) {
        self.nodes.clear();
        self.roots.clear();
        self.builder.build(leaves, &mut self.nodes, &mut self.roots);
    }

    /// Marks the boxes that may overlap a leaf, by a look at the roots alone.
    #[inline]
    pub(crate) fn mark_near(&self, boxes: impl Iterator<Item = Bounds> + Clone, marks: &mut [bool]) {
        for node in self.roots.iter().map(|root| self.nodes[root.1 as usize]) {
            boxes.clone().zip(&mut *marks).for_each(|(bounds, mark)| *mark |= node.overlapping(bounds) != 0);
        }
    }

    #[inline]
    pub(crate) fn of(&self, group: u32) -> Branch<'_> {
        Branch { nodes: &self.nodes, root: self.roots.iter().find(|root| root.0 == group).map(|root| root.1) }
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
        let Some(root) = self.root else { return ControlFlow::Continue(()) };
        let (mut waiting, mut count) = ([0; MAX_WAITING], 1);
        waiting[0] = root;
        while count > 0 {
            count -= 1;
            let node = &self.nodes[waiting[count] as usize];
            for child in lanes(node.overlapping(bounds) & node.on_layers(mask)).map(|lane| node.children[lane]) {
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
        let Some(root) = self.root else { return };
        // The bits of a cost, which sort as it does, above a child.
        let (mut waiting, mut count) = ([0_u64; MAX_WAITING], 1);
        waiting[0] = root.into();
        while count > 0 {
            count -= 1;
            let (least, child) = (f32::from_bits((waiting[count] >> 32) as u32), waiting[count] as u32);
            if least > most {
                continue;
            }
            if child & LEAF != 0 {
                most = visit((child ^ LEAF) as usize);
                continue;
            }
            let node = &self.nodes[child as usize];
            let costs = cost(node).abs();
            let hits = costs.cmple(Vec4::splat(most)).bitmask() & node.on_layers(mask);
            let entry = |lane: usize| u64::from(costs[lane].to_bits()) << 32 | u64::from(node.children[lane]);
            let entries = each([0, 1, 2, 3], |lane| select_unpredictable(hits >> lane & 1 != 0, entry(lane), 0));
            waiting[count..count + 4].copy_from_slice(&descending(entries));
            count += hits.count_ones() as usize;
        }
    }
}

/// By a sorting network, which has no branches.
#[inline(always)]
fn descending(mut four: [u64; 4]) -> [u64; 4] {
    for (a, b) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
        (four[a], four[b]) = (four[a].max(four[b]), four[a].min(four[b]));
    }
    four
}
