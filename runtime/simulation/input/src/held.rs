//! What a player is holding, for an [`Input`](crate::Input) that has not been listening.

use crate::InputEvent;

/// More than any hands and gamepads come to.
const MOST: usize = 256;

/// The latest event of each control that is not at rest, and of each gamepad that has come or gone.
#[derive(Debug)]
pub struct Held(Vec<InputEvent>);

impl Default for Held {
    fn default() -> Self {
        Self(Vec::with_capacity(MOST))
    }
}

impl Held {
    /// Takes note of an event. It never allocates.
    pub fn follow(&mut self, event: InputEvent) {
        use InputEvent::*;
        let pad_of = |event| match event {
            PadConnected { pad } | PadDisconnected { pad } | PadButton { pad, .. } | PadAxis { pad, .. } => Some(pad),
            _ => None,
        };
        self.0.retain(|&old| match (old, event) {
            (Key { key: a, .. }, Key { key: b, .. }) => a != b,
            (MouseButton { button: a, .. }, MouseButton { button: b, .. }) => a != b,
            (PadButton { button: a, .. }, PadButton { button: b, .. }) => (pad_of(old), a) != (pad_of(event), b),
            (PadAxis { axis: a, .. }, PadAxis { axis: b, .. }) => (pad_of(old), a) != (pad_of(event), b),
            (_, PadConnected { pad } | PadDisconnected { pad }) => pad_of(old) != Some(pad),
            (MouseMotion { .. }, MouseMotion { .. }) => false,
            (Key { .. } | MouseButton { .. } | PadButton { .. } | PadAxis { .. }, FocusLost) => false,
            _ => true,
        });
        let kept = match event {
            Key { pressed, .. } | MouseButton { pressed, .. } | PadButton { pressed, .. } => pressed.then_some(event),
            MouseMotion { position, .. } => Some(MouseMotion { position, delta: glam::Vec2::ZERO }),
            PadConnected { .. } | PadDisconnected { .. } | PadAxis { .. } => Some(event),
            KeyRepeat { .. } | Stroke(_) | MouseWheel { .. } | FocusLost => None,
        };
        self.0.extend(kept.filter(|_| self.0.len() < MOST));
    }

    /// The events that let go of everything, and then hold what the player does.
    pub fn events(&self) -> impl Iterator<Item = InputEvent> {
        std::iter::once(InputEvent::FocusLost).chain(self.0.iter().copied())
    }
}
