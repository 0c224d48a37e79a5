//! Hands out the room that there is.

use glam::Vec2;

use super::{gaps, line_length};
use crate::tree::{Flow, Kind, Node, rect};
use crate::types::{Align, Justify};

/// Each round settles the growers that meet a limit. Further ones would change little.
const GROWING_ROUNDS: usize = 4;

/// A stretch of one axis.
#[derive(Clone, Copy)]
struct Span {
    start: f32,
    length: f32,
}

/// Places a node that does not flow, once its parent has been.
pub(super) fn anchor(nodes: &mut [Node], index: usize, axis: usize, screen: Vec2) {
    let node = &nodes[index];
    let (place, parent) = (node.place, node.parent.map(|parent| &nodes[parent]));
    let Some([min, max]) = place.anchors else { return };
    let area = parent.map_or(rect(Vec2::ZERO, screen / node.scale), Node::inner);
    let (room, span) = (area.size()[axis], area.size()[axis] * (max[axis] - min[axis]));
    let length = if place.stretches(axis) {
        place.limit(span + place.size[axis], axis)
    } else if parent.is_none_or(|parent| parent.kind == Kind::Canvas) {
        // A badge or a tooltip may stick out of its parent, but nothing should out of the screen.
        let margin = if min[axis] == 0.0 || min[axis] == 1.0 { place.offset[axis].abs() } else { 0.0 };
        node.laid.wanted[axis].min(room - 2.0 * margin).max(node.laid.least[axis])
    } else {
        node.laid.wanted[axis]
    };
    let start = area.min()[axis] + room * min[axis] + (span - length) * place.pivot[axis];
    put(&mut nodes[index], axis, Span { start, length });
}

/// Places the children that flow in a node that has been.
pub(super) fn flow(nodes: &mut [Node], index: usize, children: &[usize], axis: usize) {
    let (flow, inner) = (nodes[index].flow, nodes[index].inner());
    let mut room = Span { start: inner.min()[axis], length: inner.size()[axis] };
    if flow.wraps && axis == 0 {
        break_lines(nodes, children, room.length, flow.gap);
    }
    if nodes[index].kind == Kind::ScrollList && axis == flow.scroll_axis() {
        let needed = match axis == flow.axis {
            true => total(nodes, children, flow.gap, |node| node.laid.wanted[axis]),
            false => lines_across(nodes, children, axis, flow.gap),
        };
        let list = &mut nodes[index];
        list.laid.overflow = Some(needed - room.length).filter(|&over| over > 0.5).unwrap_or(0.0);
        list.content.value = list.content.value.min(list.laid.overflow);
        room = Span { start: room.start - list.content.value, length: room.length.max(needed) };
    }

    let (mut rest, is_one_line) = (children, !flow.wraps);
    while !rest.is_empty() {
        let line;
        (line, rest) = rest.split_at(line_length(nodes, rest));
        if axis == flow.axis {
            along(nodes, line, room, flow);
        } else {
            let length = if is_one_line { room.length } else { thickness(nodes, line, axis) };
            line.iter().for_each(|&child| across(&mut nodes[child], axis, Span { length, ..room }, flow.align));
            room.start += length + flow.gap;
        }
    }
}

fn put(node: &mut Node, axis: usize, Span { start, length }: Span) {
    (node.laid.corner[axis], node.laid.size[axis]) = (start + node.place.offset[axis], length.max(0.0));
}

fn total(nodes: &[Node], line: &[usize], gap: f32, length: impl Fn(&Node) -> f32) -> f32 {
    line.iter().map(|&child| length(&nodes[child])).sum::<f32>() + gaps(line.len(), gap)
}

fn thickness(nodes: &[Node], line: &[usize], axis: usize) -> f32 {
    line.iter().map(|&child| nodes[child].laid.wanted[axis]).fold(0.0, f32::max)
}

fn lines_across(nodes: &[Node], children: &[usize], axis: usize, gap: f32) -> f32 {
    let lines = children.chunk_by(|_, &next| !nodes[next].laid.starts_line);
    (lines.map(|line| thickness(nodes, line, axis) + gap).sum::<f32>() - gap).max(0.0)
}

fn break_lines(nodes: &mut [Node], children: &[usize], width: f32, gap: f32) {
    let mut used = None;
    for &child in children {
        let laid = &mut nodes[child].laid;
        let end = used.map(|used| used + gap + laid.wanted.x);
        laid.starts_line = end.is_some_and(|end| end > width + 0.5);
        used = end.filter(|_| !laid.starts_line).or(Some(laid.wanted.x));
    }
}

fn along(nodes: &mut [Node], line: &[usize], room: Span, Flow { axis, gap, justify, .. }: Flow) {
    let wanted = total(nodes, line, gap, |node| node.laid.wanted[axis]);
    let slack = wanted - total(nodes, line, gap, |node| node.laid.least[axis]);
    // Each gives up the same part of what it can spare.
    let squeeze = if slack > 0.0 { ((wanted - room.length) / slack).clamp(0.0, 1.0) } else { 0.0 };
    for &child in line {
        let laid = &mut nodes[child].laid;
        laid.size[axis] = laid.wanted[axis] - squeeze * (laid.wanted[axis] - laid.least[axis]);
    }
    if wanted < room.length {
        grow(nodes, line, axis, room.length - gaps(line.len(), gap));
    }

    let spare = (room.length - total(nodes, line, gap, |node| node.laid.size[axis])).max(0.0);
    let (lead, between) = match justify {
        Justify::Start => (0.0, gap),
        Justify::Center => (spare / 2.0, gap),
        Justify::End => (spare, gap),
        Justify::SpaceBetween => (0.0, gap + spare / (line.len() - 1).max(1) as f32),
    };
    let mut start = room.start + lead;
    for &child in line {
        let length = nodes[child].laid.size[axis];
        put(&mut nodes[child], axis, Span { start, length });
        start += length + between;
    }
}

/// Growers get lengths in proportion to `grow`, so that equal ones are equally long, whatever they hold.
fn grow(nodes: &mut [Node], line: &[usize], axis: usize, room: f32) {
    line.iter().for_each(|&child| nodes[child].laid.is_settled = nodes[child].place.grow == 0.0);
    for _ in 0..GROWING_ROUNDS {
        let free = room - total(nodes, line, 0.0, |node| if node.laid.is_settled { node.laid.size[axis] } else { 0.0 });
        let weights = total(nodes, line, 0.0, |node| if node.laid.is_settled { 0.0 } else { node.place.grow });
        let mut is_done = true;
        for &child in line {
            let Node { laid, place, .. } = &mut nodes[child];
            if !laid.is_settled {
                let share = free * (place.grow / weights);
                laid.size[axis] = place.limit(share.max(laid.wanted[axis]), axis);
                laid.is_settled = laid.size[axis] != share;
                is_done &= !laid.is_settled;
            }
        }
        if is_done {
            return;
        }
    }
}

fn across(node: &mut Node, axis: usize, room: Span, align: Align) {
    let fills = align == Align::Stretch && node.place.fixed(axis).is_none();
    let asked = if fills { node.place.limit(room.length, axis) } else { node.laid.wanted[axis].min(room.length) };
    let length = asked.max(node.laid.least[axis]);
    let lead = match align {
        Align::Stretch | Align::Start => 0.0,
        Align::Center => 0.5,
        Align::End => 1.0,
    };
    put(node, axis, Span { start: room.start + (room.length - length) * lead, length });
}
