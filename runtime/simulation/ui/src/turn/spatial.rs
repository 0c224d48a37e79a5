//! The control that lies in a direction.

use std::ops::Range;

use caffeine_schema::Rect;
use glam::Vec2;

use super::Turn;
use crate::tree::overlap;

/// How much worse a pixel to the side is than a pixel ahead.
const SIDEWAYS: f32 = 4.0;

impl Turn<'_> {
    /// Rows of the same list come first, though they may be out of sight. With `goes_round`, the far end follows the
    /// last.
    pub(super) fn next_toward(&self, from: usize, direction: Vec2, goes_round: bool) -> Option<usize> {
        let menu = self.range_of(from);
        let lists = self.tree.lists_around(from).filter(|list| menu.contains(list));
        let mut areas = lists.map(|list| self.tree.subtree(list)).chain([menu.clone()]);
        let ahead = areas.find_map(|area| self.best(from, area, direction, false));
        ahead.or_else(|| goes_round.then(|| self.best(from, menu, direction, true))?)
    }

    fn best(&self, from: usize, among: Range<usize>, direction: Vec2, is_behind: bool) -> Option<usize> {
        let cost = |to: usize| {
            let (start, end) = (self.seen_from(from, to).or(Some(self.screen_rect(from)))?, self.seen_from(to, from)?);
            let (ahead, aside) = distances(start, end, direction);
            let lies_there = if is_behind { distances(start, end, -direction).0 >= -1.0 } else { ahead >= -1.0 };
            lies_there.then_some((ahead + SIDEWAYS * aside, to))
        };
        let costs = self.focusables(among).filter(|&to| to != from).filter_map(cost);
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, to)| to)
    }

    fn screen_rect(&self, index: usize) -> Rect {
        self.node(index).on_screen(self.node(index).rect())
    }

    /// As much of a node as the lists show that `other` is not in.
    fn seen_from(&self, index: usize, other: usize) -> Option<Rect> {
        let closed = self.tree.lists_around(index).filter(|&list| !self.tree.subtree(list).contains(&other));
        let seen = closed.fold(self.screen_rect(index), |seen, list| overlap(seen, self.screen_rect(list)));
        Some(seen).filter(|seen| !seen.is_empty())
    }
}

/// The gap between two rectangles along a direction, and how far the second is out of line.
fn distances(from: Rect, to: Rect, direction: Vec2) -> (f32, f32) {
    let (axis, side) = if direction.x == 0.0 { (1, 0) } else { (0, 1) };
    let (after, before) = (to.min() - from.max(), from.min() - to.max());
    let ahead = if direction[axis] > 0.0 { after[axis] } else { before[axis] };
    // Of those that are in line, the one that starts most nearly in the same place.
    let skew = (to.min()[side] - from.min()[side]).abs();
    (ahead, after[side].max(before[side]).max(0.0) + 0.01 * skew)
}
