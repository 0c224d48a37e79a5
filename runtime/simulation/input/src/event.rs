use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Key, MouseButton, PadAxis, PadButton, PadId};

/// Something that a device did. A window, a script and a replay all speak in these.
// Recordings number the cases here and in `Stroke` by their order, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum InputEvent {
    /// A key went down or up. Key repeat may be passed on: a key that is down is not pressed again.
    Key {
        /// The physical key.
        key: Key,
        /// Whether it is now down.
        pressed: bool,
    },
    /// The system repeats a key that is held. That is a [`Stroke`], and no press.
    KeyRepeat {
        /// The physical key.
        key: Key,
    },
    /// Something was typed or pasted, as the keyboard's layout has it.
    Stroke(Stroke),
    /// A mouse button went down or up.
    MouseButton {
        /// The button.
        button: MouseButton,
        /// Whether it is now down.
        pressed: bool,
    },
    /// The mouse moved.
    MouseMotion {
        /// Where it is, in pixels of the logical screen: the origin is top left and y grows downwards.
        position: Vec2,
        /// How far it moved, in the same units. In relative mode it moves though `position` does not.
        delta: Vec2,
    },
    /// The mouse wheel turned.
    MouseWheel {
        /// In notches, possibly fractions: x to the right, y away from the user.
        delta: Vec2,
    },
    /// A gamepad was plugged in.
    PadConnected {
        /// The gamepad.
        pad: PadId,
    },
    /// A gamepad was unplugged, which releases whatever it held.
    PadDisconnected {
        /// The gamepad.
        pad: PadId,
    },
    /// A button of a connected gamepad went down or up.
    PadButton {
        /// The gamepad.
        pad: PadId,
        /// The button.
        button: PadButton,
        /// Whether it is now down.
        pressed: bool,
    },
    /// A stick or trigger of a connected gamepad moved.
    PadAxis {
        /// The gamepad.
        pad: PadId,
        /// The axis.
        axis: PadAxis,
        /// Before any dead zone: -1 (left, up) to 1 (right, down) for a stick, 0 to 1 for a trigger.
        value: f32,
    },
    /// The window lost the keyboard focus, which releases everything on every device.
    FocusLost,
}

/// One step of editing a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Stroke {
    /// A character was typed or pasted.
    Char(char),
    /// A key went down or was repeated. These follow from the keys' own events.
    Key {
        /// The physical key.
        key: Key,
        /// Whether Shift was held.
        shift: bool,
        /// Whether Ctrl or Alt was held, which makes a step one of a whole word.
        word: bool,
    },
    /// Ctrl+A, wherever the layout has that letter.
    SelectAll,
    /// Ctrl+C.
    Copy,
    /// Ctrl+X.
    Cut,
}
