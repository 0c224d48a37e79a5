//! What is taken of a tick's input before the game sees it.

use caffeine_schema::Rect;
use serde::{Deserialize, Serialize};

use crate::binding::sources;
use crate::control::{NAMED_PADS, Source};
use crate::{InputState, Key, MouseButton};

/// Who is offered the input before the game, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Taker {
    /// The debug overlay.
    Overlay,
    /// The widgets of the top scene.
    Ui,
}

/// A set of the controls that can be down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Slots([u64; Source::SLOTS.div_ceil(64)]);

impl Slots {
    pub(crate) fn has(&self, source: Source) -> bool {
        source.slot().is_some_and(|slot| self.0[slot / 64] & 1 << (slot % 64) != 0)
    }

    pub(crate) fn set(&mut self, source: Source, is_in: bool) {
        if let Some(slot) = source.slot() {
            let word = &mut self.0[slot / 64];
            *word = *word & !(1 << (slot % 64)) | u64::from(is_in) << (slot % 64);
        }
    }
}

/// The controls of a [`Claim`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Taken {
    pub(crate) buttons: Slots,
    pub(crate) pointer: bool,
    pub(crate) wheel: bool,
    pub(crate) typing: Option<Rect>,
}

/// What a [`Taker`] keeps from those after it, for one tick.
///
/// A button that goes down while it is claimed stays hidden until it has gone up. One that was down before is left
/// alone, so whoever saw a press sees its release.
#[derive(Clone, Debug, Default)]
pub struct Claim {
    pub(crate) taken: Taken,
    pub(crate) copied: Option<String>,
}

impl Claim {
    /// What it has taken so far.
    pub fn taken(&self) -> Taken {
        self.taken
    }

    /// Takes exactly what an earlier claim did.
    pub fn repeat(&mut self, taken: Taken) {
        self.taken = taken;
    }

    /// Takes the mouse's buttons and its wheel, and leaves nothing to hover over.
    pub fn pointer(&mut self) {
        (self.taken.pointer, self.taken.wheel) = (true, true);
        MouseButton::ALL.iter().for_each(|&button| self.taken.buttons.set(Source::Mouse(button), true));
    }

    /// Takes the wheel.
    pub fn wheel(&mut self) {
        self.taken.wheel = true;
    }

    /// Takes one key.
    pub fn key(&mut self, key: Key) {
        self.taken.buttons.set(Source::Key(key), true);
    }

    /// Takes whatever an action is bound to. One way of a stick takes that half of its axis.
    pub fn action(&mut self, seen: &InputState, name: &str) {
        for source in sources(seen.action_bindings(name).unwrap_or_default()) {
            match source {
                Source::Pad(number, control) => {
                    let pads = (0..=NAMED_PADS).filter(|&pad| number == 0 || pad == 0 || pad == number);
                    pads.for_each(|pad| self.taken.buttons.set(Source::Pad(pad, control), true));
                }
                Source::WheelNotch(_) => self.wheel(),
                source => self.taken.buttons.set(source, true),
            }
        }
    }

    /// Takes the strokes and all keys but F1 to F24, and has the system send text. An input method shows its
    /// candidates beside `area`, which is in pixels of the logical screen.
    pub fn typing(&mut self, area: Rect) {
        self.taken.typing.get_or_insert(area);
        let is_function = |key: &Key| (Key::F1..=Key::F12).contains(key) || (Key::F13..=Key::F24).contains(key);
        let keys = (0..Key::COUNT as u32).filter_map(Key::from_scancode);
        keys.filter(|key| !is_function(key)).for_each(|key| self.key(key));
    }

    /// Puts a text on the clipboard.
    pub fn copy(&mut self, text: &str) {
        self.copied = Some(text.into());
    }
}
