//! Moving lists.

use glam::Vec2;

use super::Turn;
use crate::state::Glide;
use crate::system::change;
use crate::tree::{Kind, MAX_DEPTH};
use crate::types::ScrollList;

/// In ems, for a notch of the wheel or a press of a key.
const STEP: f32 = 3.5;

impl Turn<'_> {
    /// Keeps each offset within what its list has, and grants a guest's wish.
    pub(super) fn settle_lists(&mut self) {
        for list in self.tree.nodes.iter().filter(|node| node.kind == Kind::ScrollList) {
            change(self.world, list.entity, |own: &mut ScrollList| own.offset = list.content.value);
        }
        if let Some(index) = self.tree.find(std::mem::take(&mut self.state.wished_reveal)) {
            self.reveal(index);
        }
    }

    /// The offset that a list has, or is on its way to.
    fn aim_of(&self, list: usize) -> f32 {
        let list = self.node(list);
        let glide = self.state.glides.iter().find(|glide| glide.list == list.entity && glide.at == list.content.value);
        glide.map_or(list.content.value, |glide| glide.to)
    }

    /// Tells whether that is anywhere new.
    fn glide_to(&mut self, index: usize, offset: f32) -> bool {
        let (node, aim) = (self.node(index), self.aim_of(index));
        let (list, at, to) = (node.entity, node.content.value, offset.clamp(0.0, node.laid.overflow));
        self.state.glides.retain(|glide| glide.list != list);
        if at != to && self.state.glides.len() < MAX_DEPTH {
            self.state.glides.push(Glide { list, at, to });
        }
        to != aim
    }

    pub(super) fn jump_to(&mut self, index: usize, offset: f32) {
        let list = &mut self.tree.nodes[index];
        let offset = offset.clamp(0.0, list.laid.overflow);
        list.content.value = offset;
        change(self.world, list.entity, |own: &mut ScrollList| own.offset = offset);
    }

    /// Tells whether the list could move that way.
    pub(super) fn scroll_by_lines(&mut self, list: usize, lines: Vec2) -> bool {
        let pixels = lines[self.node(list).flow.scroll_axis()] * STEP * self.node(list).em();
        self.glide_to(list, self.aim_of(list) + pixels)
    }

    /// The innermost list that can still move does. A wheel that only turns one way also moves a row.
    pub(super) fn turn_wheel(&mut self, under: usize, notches: Vec2) {
        let lines = Vec2::new(notches.x - notches.y, -notches.y);
        let mut next = Some(under);
        while let Some(index) = next {
            let node = self.node(index);
            next = node.parent;
            if node.kind == Kind::ScrollList && node.is_enabled && self.scroll_by_lines(index, lines) {
                return;
            }
        }
    }

    /// Scrolls a page of the list around the focus, which goes along.
    pub(super) fn turn_page(&mut self, focused: usize, pages: f32) {
        let Some(list) = self.tree.line(focused).find(|&index| self.node(index).laid.overflow > 0.0) else { return };
        let axis = self.node(list).flow.scroll_axis();
        let mut aim = self.node(focused).rect().center();
        let pixels = pages * self.node(list).inner().size()[axis];
        aim[axis] += pixels;
        self.glide_to(list, self.aim_of(list) + pixels);
        let distance = |&index: &usize| self.node(index).rect().center().distance(aim);
        self.go_to(self.focusables(self.tree.subtree(list)).min_by(|a, b| distance(a).total_cmp(&distance(b))));
    }

    /// Scrolls each list around a node just enough to show it.
    pub(super) fn reveal(&mut self, index: usize) {
        let (mut min, mut max) = (self.node(index).rect().min(), self.node(index).rect().max());
        let mut inside = index;
        loop {
            let Some(list) = self.tree.lists_around(inside).next() else { return };
            let node = self.node(list);
            let (axis, window, offset) = (node.flow.scroll_axis(), node.inner(), node.content.value);
            let (shows_start, shows_end) = (min[axis] - window.min()[axis], max[axis] - window.max()[axis]);
            self.glide_to(list, self.aim_of(list).max(offset + shows_end).min(offset + shows_start));
            let moved = self.aim_of(list) - offset;
            min[axis] -= moved;
            max[axis] -= moved;
            inside = list;
        }
    }
}
