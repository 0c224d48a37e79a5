//! The mouse.

use caffeine_input::{Claim, InputState, Key, Pointer};
use caffeine_schema::Entity;
use glam::Vec2;

use super::Turn;
use crate::state::Grip;
use crate::tree::{Kind, overlap};
use crate::types::OnHover;

impl Turn<'_> {
    pub(super) fn follow_pointer(&mut self, pointer: Pointer, input: &InputState, claim: &mut Claim) {
        if self.state.grip.is_some_and(|(entity, _)| self.reachable(entity).is_none()) {
            self.state.grip = None;
        }
        if pointer.is_down && pointer.released_at.is_some() {
            self.release(pointer.released_at);
        }
        if let Some(at) = pointer.pressed_at {
            self.press(at, is_shifted(input));
        }
        match pointer.is_down {
            true => pointer.position.into_iter().for_each(|to| self.drag(to)),
            false => self.release(pointer.released_at),
        }

        let under = pointer.position.and_then(|position| self.hit(position));
        self.hover(under);
        if let Some(under) = under.filter(|_| input.mouse_wheel() != Vec2::ZERO) {
            self.turn_wheel(under, input.mouse_wheel());
        }
        // A press counts where it happened, though the pointer may have moved on within the tick.
        let is_on_widget = pointer.pressed_at.map_or(under, |at| self.hit(at)).is_some();
        if is_on_widget || self.state.grip.is_some() || self.is_modal {
            claim.pointer();
        }
    }

    /// The widget that stops the pointer at a point of the screen.
    fn hit(&self, point: Vec2) -> Option<usize> {
        let covers = |&index: &usize| {
            let node = self.node(index);
            let seen = overlap(node.rect(), node.laid.clip);
            node.is_solid && !seen.is_empty() && seen.contains(point / node.scale)
        };
        let top = self.scope.clone().rev().find(covers)?;
        // A list's scroll bar lies over its rows.
        self.tree.lists_around(top).find(|&list| self.is_on_gutter(list, point)).or(Some(top))
    }

    fn is_on_gutter(&self, list: usize, point: Vec2) -> bool {
        let list = self.node(list);
        list.laid.overflow > 0.0 && list.gutter().contains(point / list.scale)
    }

    fn hover(&mut self, under: Option<usize>) {
        let is_free = |entity: &Entity| self.state.grip.is_none_or(|(gripped, _)| gripped == *entity);
        let live = under.map(|index| self.node(index)).filter(|node| node.is_enabled);
        let entity = live.map(|node| node.entity).filter(is_free).unwrap_or_default();
        let old = std::mem::replace(&mut self.state.hovered, entity);
        if old != entity {
            self.tell(old, |name, owner| OnHover { entity: old, name, owner, entered: false });
            self.tell(entity, |name, owner| OnHover { entity, name, owner, entered: true });
        }
    }

    fn press(&mut self, at: Vec2, is_shifted: bool) {
        let pressed = self.hit(at).filter(|&index| self.node(index).is_enabled);
        self.focus_by_click(pressed);
        let Some(index) = pressed else { return };
        let (node, point) = (self.node(index), at / self.node(index).scale);
        let grip = match node.kind {
            Kind::Slider => {
                let travel = node.travel();
                let from_knob = point.x - (travel.x + travel.width * node.content.fraction());
                let offset = if from_knob.abs() <= node.knob_size() / 2.0 { from_knob } else { 0.0 };
                Grip::Knob { start: travel.x + offset, length: travel.width }
            }
            Kind::ScrollList if self.is_on_gutter(index, at) => {
                let ((thumb, _), axis) = (node.thumb(), node.flow.scroll_axis());
                let (along, length) = (point[axis] - thumb.min()[axis], thumb.size()[axis]);
                Grip::Thumb(if (0.0..=length).contains(&along) { along } else { length / 2.0 })
            }
            Kind::TextField => self.click_in_field(index, point, is_shifted),
            _ => Grip::Press,
        };
        self.state.grip = Some((self.node(index).entity, grip));
        self.state.is_pointing = self.state.focus.is_some();
    }

    fn drag(&mut self, to: Vec2) {
        let Some((index, grip)) = self.state.grip.and_then(|(entity, grip)| Some((self.reachable(entity)?, grip)))
        else {
            return;
        };
        let (node, point) = (self.node(index), to / self.node(index).scale);
        match (grip, node.kind) {
            (Grip::Knob { start, length }, Kind::Slider) => {
                let (content, fraction) = (&node.content, ((point.x - start) / length).clamp(0.0, 1.0));
                // Taking hold of the knob is no change, though the way to pixels and back would round.
                if (fraction - content.fraction()).abs() * length > 0.01 {
                    self.slide(index, content.min + fraction * (content.max - content.min));
                }
            }
            (Grip::Thumb(offset), Kind::ScrollList) if node.laid.overflow > 0.0 => {
                let ((thumb, play), axis) = (node.thumb(), node.flow.scroll_axis());
                let moved = point[axis] - offset - thumb.min()[axis];
                self.jump_to(index, node.content.value + moved * node.laid.overflow / play.max(1.0));
            }
            (Grip::Select, Kind::TextField) => self.select_to(index, point),
            _ => {}
        }
    }

    /// Nowhere if the window lost the focus, or the scene was paused meanwhile.
    fn release(&mut self, at: Option<Vec2>) {
        at.into_iter().for_each(|at| self.drag(at));
        let under = at.and_then(|at| self.hit(at));
        if let Some(((entity, Grip::Press), index)) = self.state.grip.take().zip(under)
            && self.node(index).entity == entity
        {
            self.activate(index);
        }
    }
}

pub(super) fn is_shifted(input: &InputState) -> bool {
    input.key(Key::LEFT_SHIFT).pressed || input.key(Key::RIGHT_SHIFT).pressed
}
