//! How much room each widget wants, and how little will do.

use caffeine_assets::Assets;

use super::{gaps, line_length};
use crate::tree::{Kind, Node, Shaping};

/// In ems: how wide bars, sliders and fields are, and how far they and texts can be squeezed.
const WIDE: f32 = 12.0;
const NARROW: f32 = 4.0;

/// A wanted length, and the least.
type Need = (f32, f32);

/// Before widths are known, on one line. After that, again where that is too long.
pub(super) fn shape_text(node: &mut Node, axis: usize, texts: &str, shaping: &mut Shaping, assets: &Assets) {
    let text = &texts[node.content.text.clone()];
    let room = node.inner().width - if node.kind == Kind::Checkbox { node.indent() } else { 0.0 };
    // An empty label or field is one line high, so that nothing jumps when it gets a text.
    let has_line = !text.is_empty() || matches!(node.kind, Kind::Label | Kind::TextField);
    if axis == 0 && has_line {
        node.laid.text = shaping.lay_out(node, text, None, assets);
    } else if axis == 1 && node.content.wraps && node.text_size().x > room + 0.5 {
        node.laid.text = shaping.lay_out(node, text, Some(room.ceil().max(1.0)), assets);
    }
}

pub(super) fn measure(nodes: &mut [Node], index: usize, children: &[usize], axis: usize) {
    let node = &nodes[index];
    let (own, of_children) = (own_need(node, axis, !children.is_empty()), children_need(nodes, node, children, axis));
    let (wanted, mut least) = (own.0.max(of_children.0), own.1.max(of_children.1));
    if node.kind == Kind::ScrollList && axis == node.flow.scroll_axis() {
        least = least.min(2.5 * node.em());
    }
    let [wanted, least] = [wanted, least].map(|length| length + 2.0 * node.look.padding[axis]);
    let (wanted, least) = match node.place.fixed(axis) {
        // Text can wrap and a list can scroll, but what is lower than it was told to be only spills over.
        Some(fixed) if node.kind == Kind::UIImage || (axis == 1 && least >= wanted) => (fixed, fixed),
        Some(fixed) => (fixed, least.min(fixed)),
        None => (wanted, least),
    };
    let node = &mut nodes[index];
    (node.laid.wanted[axis], node.laid.least[axis]) = (node.place.limit(wanted, axis), node.place.limit(least, axis));
}

fn own_need(node: &Node, axis: usize, has_children: bool) -> Need {
    let (em, text) = (node.em(), node.text_size()[axis].ceil());
    let rigid = |length: f32| (length.ceil(), length.ceil());
    let squeezed = if node.content.wraps { text.min(NARROW * em) } else { text };
    match (node.kind, axis) {
        (Kind::Label, 0) => (text, squeezed),
        (Kind::Button, 0) => (text, text.min(2.0 * NARROW * em)),
        (Kind::Label | Kind::Button | Kind::TextField, 1) => rigid(text),
        (Kind::Checkbox, 0) => (node.indent() + text, node.indent() + squeezed),
        (Kind::Checkbox | Kind::Slider, 1) => rigid(text.max(node.knob_size())),
        (Kind::Slider, _) => (WIDE * em + node.readout_width(), NARROW * em + node.readout_width()),
        (Kind::TextField, _) => (WIDE * em, NARROW * em),
        // A bar's font is smaller than that of the widgets around it.
        (Kind::ProgressBar, 0) => ((1.25 * WIDE * em).round().max(text + em), NARROW * em),
        (Kind::ProgressBar, _) => rigid(if text > 0.0 { text + 0.3 * em } else { 0.9 * em }),
        (Kind::UIImage, _) if !has_children => rigid(image_length(node, axis)),
        _ => (0.0, 0.0),
    }
}

/// An image that was given one side gets the other from its proportions.
fn image_length(node: &Node, axis: usize) -> f32 {
    let size = node.content.image_size;
    match node.place.fixed(1 - axis) {
        Some(other) if size[1 - axis] > 0.0 => crate::tree::tame(other * size[axis] / size[1 - axis]),
        _ => size[axis],
    }
}

fn children_need(nodes: &[Node], node: &Node, mut children: &[usize], axis: usize) -> Need {
    let need = |&child: &usize| (nodes[child].laid.wanted[axis], nodes[child].laid.least[axis]);
    let greatest =
        |children: &[usize]| children.iter().map(need).fold((0.0, 0.0), |a: Need, b| (a.0.max(b.0), a.1.max(b.1)));
    let sum = |a: Need, b: Need| (a.0 + b.0, a.1 + b.1);
    if axis == node.flow.axis {
        let between = gaps(children.len(), node.flow.gap);
        let (wanted, least) = children.iter().map(need).fold((between, between), sum);
        return (wanted, if node.flow.wraps { greatest(children).1 } else { least });
    }
    let mut total = (0.0, 0.0);
    while !children.is_empty() {
        let (line, rest) = children.split_at(line_length(nodes, children));
        let gap = if rest.is_empty() { 0.0 } else { node.flow.gap };
        (total, children) = (sum(sum(total, greatest(line)), (gap, gap)), rest);
    }
    total
}
