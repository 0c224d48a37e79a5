//! How far each control has come between its looks.

use caffeine_schema::Entity;

use crate::state::{Grip, State};
use crate::tree::{Kind, Node, Tree};

/// Each goes from 0 to 1.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fade {
    pub(crate) hover: f32,
    pub(crate) press: f32,
    pub(crate) focus: f32,
    pub(crate) check: f32,
    pub(crate) off: f32,
}

impl Fade {
    /// Where a widget is heading.
    fn aim(node: &Node, state: &State) -> Self {
        let is = |entity: Entity| entity == node.entity;
        let is_pressed = match state.grip {
            Some((entity, Grip::Press)) => is(entity) && is(state.hovered),
            Some((entity, _)) => is(entity),
            None => is(state.pushed),
        };
        Self {
            hover: is(state.hovered).into(),
            press: is_pressed.into(),
            focus: (is(state.focused()) && (!state.is_pointing || state.editing().is_some())).into(),
            ..Self::at_rest(node)
        }
    }

    /// As in a scene that gets no input.
    pub(crate) fn at_rest(node: &Node) -> Self {
        let check = if node.kind == Kind::Checkbox { node.content.value } else { 0.0 };
        Self { check, off: (!node.is_enabled).into(), ..Self::default() }
    }

    fn toward(self, aim: Self, step: f32) -> Self {
        let near = |from: f32, to: f32| from + (to - from).clamp(-step, step);
        Self {
            hover: near(self.hover, aim.hover),
            // A press shows at once, or a quick one never would.
            press: near(self.press, aim.press).max(aim.press),
            focus: near(self.focus, aim.focus),
            check: near(self.check, aim.check),
            off: near(self.off, aim.off),
        }
    }
}

#[derive(Default)]
pub(crate) struct Fades {
    /// By entity.
    now: Vec<(Entity, Fade)>,
    next: Vec<(Entity, Fade)>,
}

impl Fades {
    pub(crate) fn of(&self, entity: Entity) -> Option<Fade> {
        self.now.binary_search_by_key(&entity, |&(entity, _)| entity).ok().map(|index| self.now[index].1)
    }

    /// A widget that has just appeared starts as it is meant to be.
    pub(crate) fn advance(&mut self, tree: &Tree, state: &State, dt: f32) {
        let step = if tree.theme.transition > dt { dt / tree.theme.transition } else { 1.0 };
        for node in tree.nodes.iter().filter(|node| node.kind.is_control() || node.kind == Kind::ScrollList) {
            let aim = Fade::aim(node, state);
            self.next.push((node.entity, self.of(node.entity).map_or(aim, |fade| fade.toward(aim, step))));
        }
        self.next.sort_unstable_by_key(|&(entity, _)| entity);
        std::mem::swap(&mut self.now, &mut self.next);
        self.next.clear();
    }
}
