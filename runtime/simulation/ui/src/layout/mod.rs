//! Gives each widget its rectangle.
//!
//! Widths come first, since a text's height depends on where it wraps. For each axis, one pass from the leaves asks
//! what each widget wants, and one from the roots hands out what there is. Neither recurses.

mod arrange;
mod measure;

use caffeine_assets::Assets;
use glam::Vec2;

use crate::tree::{Node, Tree, inset, overlap, rect};

pub(crate) fn lay_out(tree: &mut Tree, assets: &Assets) {
    let Tree { nodes, texts, siblings, screen, shaping, .. } = tree;
    for axis in 0..2 {
        for index in (0..nodes.len()).rev() {
            measure::shape_text(&mut nodes[index], axis, texts, shaping, assets);
            flowing_children(nodes, index, siblings);
            measure::measure(nodes, index, siblings, axis);
        }
        for index in 0..nodes.len() {
            arrange::anchor(nodes, index, axis, *screen);
            flowing_children(nodes, index, siblings);
            arrange::flow(nodes, index, siblings, axis);
        }
    }
    for index in 0..nodes.len() {
        nodes[index].laid.clip = match nodes[index].parent.map(|parent| &nodes[parent]) {
            None => rect(Vec2::ZERO, *screen / nodes[index].scale),
            Some(parent) if !parent.clips => parent.laid.clip,
            Some(parent) => {
                overlap(parent.laid.clip, inset(parent.rect(), Vec2::splat(parent.look.shape.border_width)))
            }
        };
    }
}

fn flowing_children(nodes: &[Node], parent: usize, children: &mut Vec<usize>) {
    let within = |index: usize| Some(index).filter(|&index| index < nodes[parent].end);
    children.clear();
    let all = std::iter::successors(within(parent + 1), |&child| within(nodes[child].end));
    children.extend(all.filter(|&child| nodes[child].place.anchors.is_none()));
}

/// How many of these children are on the first line. That is all of them, but in a row that wraps.
fn line_length(nodes: &[Node], children: &[usize]) -> usize {
    children.iter().skip(1).position(|&child| nodes[child].laid.starts_line).map_or(children.len(), |others| others + 1)
}

fn gaps(count: usize, gap: f32) -> f32 {
    count.saturating_sub(1) as f32 * gap
}
