//! What widgets tell of. Who hears each is decided by its `owner`.

use caffeine_schema::{Entity, Event, Text};

/// A button or a checkbox was clicked, or activated by a key or a gamepad.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnClick {
    /// The widget.
    pub entity: Entity,
    /// Its `Name`, if it has one.
    pub name: Text<64>,
    /// The mod that it belongs to. It is empty for the game's.
    pub owner: Text<64>,
}

/// The pointer has come onto a widget, or left it.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnHover {
    /// The widget.
    pub entity: Entity,
    /// Its `Name`, if it has one.
    pub name: Text<64>,
    /// The mod that it belongs to. It is empty for the game's.
    pub owner: Text<64>,
    /// Whether it has come.
    pub entered: bool,
}

/// A widget has got the focus, or lost it.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnFocus {
    /// The widget.
    pub entity: Entity,
    /// Its `Name`, if it has one.
    pub name: Text<64>,
    /// The mod that it belongs to. It is empty for the game's.
    pub owner: Text<64>,
    /// Whether it has got it.
    pub gained: bool,
}

/// The player has changed a slider, a checkbox or a text field.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnValueChanged {
    /// The widget.
    pub entity: Entity,
    /// Its `Name`, if it has one.
    pub name: Text<64>,
    /// The mod that it belongs to. It is empty for the game's.
    pub owner: Text<64>,
    /// A slider's value, 1 or 0 for a checkbox, or the number of characters in a field.
    pub value: f32,
}

/// The player has pressed Enter in a text field.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnSubmit {
    /// The widget.
    pub entity: Entity,
    /// Its `Name`, if it has one.
    pub name: Text<64>,
    /// The mod that it belongs to. It is empty for the game's.
    pub owner: Text<64>,
    /// What the field holds.
    pub text: Text<256>,
}
