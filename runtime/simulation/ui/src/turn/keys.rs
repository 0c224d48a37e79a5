//! The keyboard and gamepads, while a widget has the focus.

use caffeine_input::{ButtonState, Claim, InputState, Key};
use caffeine_schema::Entity;
use glam::Vec2;

use super::Turn;
use super::pointer::is_shifted;
use crate::state::Way;
use crate::tree::Kind;

/// Seconds before a held key repeats, and then between its steps.
const REPEAT_DELAY: f32 = 0.35;
const REPEAT_INTERVAL: f32 = 0.07;

const CONFIRM: &str = "MenuConfirm";

/// Each with its action, and with the key that does it even in a text field.
const WAYS: [(Way, Option<&str>, Option<Key>); 7] = [
    (Way::Up, Some("MenuUp"), Some(Key::UP)),
    (Way::Down, Some("MenuDown"), Some(Key::DOWN)),
    (Way::Left, Some("MenuLeft"), None),
    (Way::Right, Some("MenuRight"), None),
    (Way::Tab, None, Some(Key::TAB)),
    (Way::PageUp, None, Some(Key::PAGE_UP)),
    (Way::PageDown, None, Some(Key::PAGE_DOWN)),
];

impl Turn<'_> {
    /// While `is_typing`, the keys are letters, and only gamepads give actions.
    pub(super) fn follow_keys(&mut self, input: &InputState, claim: &mut Claim, is_typing: bool) {
        let Some(focused) = self.focused() else {
            (self.state.held, self.state.pushed, self.state.is_pointing) = (None, Entity::NONE, false);
            return;
        };
        for (_, action, key) in WAYS {
            match action {
                Some(action) => claim.action(input, action),
                None => key.into_iter().for_each(|key| claim.key(key)),
            }
        }
        claim.action(input, CONFIRM);

        let action = |name| if is_typing { input.pad_action(name) } else { input.action(name).unwrap_or_default() };
        let states = WAYS.map(|(way, name, key)| {
            let key = key.filter(|_| is_typing || name.is_none()).map(|key| input.key(key));
            (way, [name.map(action), key].into_iter().flatten().find(|state| state.pressed).unwrap_or_default())
        });
        let confirm = action(CONFIRM);
        if !confirm.pressed {
            self.state.pushed = Entity::NONE;
        }
        if let Some((way, is_repeat)) = self.next_step(states) {
            self.state.is_pointing = false;
            self.step(focused, way, is_repeat, is_shifted(input));
        }
        if let Some(focused) = self.focused().filter(|_| confirm.just_pressed) {
            (self.state.is_pointing, self.state.pushed) = (false, self.node(focused).entity);
            self.confirm(focused);
        }
    }

    /// The way to go in this tick, if any, and whether that is a repeat. The key that went down last is the one held.
    fn next_step(&mut self, states: [(Way, ButtonState); 7]) -> Option<(Way, bool)> {
        if let Some((way, _)) = states.into_iter().find(|(_, state)| state.just_pressed) {
            self.state.held = Some((way, 0));
            return Some((way, false));
        }
        let is_down = |way| states.iter().any(|&(other, state)| other == way && state.pressed);
        self.state.held =
            self.state.held.filter(|&(way, _)| is_down(way)).map(|(way, ticks)| (way, ticks.wrapping_add(1)));
        let (way, ticks) = self.state.held?;
        let [delay, interval] =
            [REPEAT_DELAY, REPEAT_INTERVAL].map(|it| ((it / self.time.real_dt).round() as u32).max(1));
        (ticks.checked_sub(delay)? % interval == 0).then_some((way, true))
    }

    fn step(&mut self, focused: usize, way: Way, is_repeat: bool, is_shifted: bool) {
        let direction = match way {
            Way::Up => Vec2::NEG_Y,
            Way::Down => Vec2::Y,
            Way::Left => Vec2::NEG_X,
            Way::Right => Vec2::X,
            Way::Tab => return self.go_to(self.next_in_order(focused, is_shifted)),
            Way::PageUp => return self.turn_page(focused, -1.0),
            Way::PageDown => return self.turn_page(focused, 1.0),
        };
        let kind = self.node(focused).kind;
        match kind {
            Kind::Slider if direction.x != 0.0 => self.nudge(focused, direction.x, is_repeat),
            Kind::ScrollList if self.scroll_by_lines(focused, direction) => {}
            // A held key stops at the end, and only a new press goes round.
            _ => self.go_to(self.next_toward(focused, direction, !is_repeat && direction.y != 0.0)),
        }
    }

    pub(super) fn go_to(&mut self, next: Option<usize>) {
        let is_passing = self.state.focus.as_ref().is_some_and(|focus| focus.is_passing);
        // A field on the HUD leads only to other fields, since nothing would give the keys back from a button.
        if let Some(next) = next.filter(|&next| !is_passing || self.node(next).kind == Kind::TextField) {
            self.set_focus(Some(next));
            self.state.focus.iter_mut().for_each(|focus| focus.is_passing = is_passing);
        }
    }

    fn next_in_order(&self, focused: usize, is_backwards: bool) -> Option<usize> {
        let menu = self.range_of(focused);
        let mut others = self.focusables(focused + 1..menu.end).chain(self.focusables(menu.start..focused));
        if is_backwards { others.next_back() } else { others.next() }
    }

    fn confirm(&mut self, focused: usize) {
        match self.node(focused).kind {
            Kind::TextField if self.state.editing().is_some() => self.submit(focused),
            Kind::TextField => self.begin_editing(focused),
            _ => self.activate(focused),
        }
    }
}

/// Whether a control that moves or uses the focus is down, and none has just been pressed.
pub(super) fn is_lingering(input: &InputState) -> bool {
    let mut actions = [CONFIRM].into_iter().chain(WAYS.iter().filter_map(|&(_, action, _)| action));
    input.first_pressed().is_none() && actions.any(|name| input.action(name).is_ok_and(|action| action.pressed))
}
