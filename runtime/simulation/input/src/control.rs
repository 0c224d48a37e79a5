use std::fmt;

use crate::{Key, MouseButton, PadAxis, PadButton};

/// How many gamepads can be told apart by name. Further ones still count as "any gamepad".
pub(crate) const NAMED_PADS: u8 = 8;

/// One thing that a player can press or move, such as `Space`, `MouseWheelUp` or `Pad2LeftX`.
///
/// Parses from its name in any letter case, without allocating, and displays as that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Control(pub(crate) Source);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Key(Key),
    Mouse(MouseButton),
    /// A whole notch, as a tap.
    WheelNotch(Direction),
    Wheel(Dimension),
    Motion(Dimension),
    /// The pad's number from 1 to [`NAMED_PADS`], or 0 for any.
    Pad(u8, PadControl),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PadControl {
    Button(PadButton),
    Axis(PadAxis),
    /// Half of one of a stick's axes.
    Lean(Stick, Direction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stick {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Dimension {
    X,
    Y,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];
}

impl Stick {
    /// The axis that a lean moves, and the sign that it gives it.
    pub(crate) fn axis(self, direction: Direction) -> (PadAxis, f32) {
        let (x, y) = match self {
            Self::Left => (PadAxis::LeftX, PadAxis::LeftY),
            Self::Right => (PadAxis::RightX, PadAxis::RightY),
        };
        match direction {
            Direction::Up => (y, -1.0),
            Direction::Down => (y, 1.0),
            Direction::Left => (x, -1.0),
            Direction::Right => (x, 1.0),
        }
    }
}

impl PadControl {
    /// Buttons, two triggers, and four leans of two sticks.
    const SLOTS: usize = PadButton::ALL.len() + 2 + 8;

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let buttons = PadButton::ALL.iter().copied().map(Self::Button);
        let axes = PadAxis::ALL.iter().copied().map(Self::Axis);
        let leans = |stick| Direction::ALL.map(|direction| Self::Lean(stick, direction));
        buttons.chain(axes).chain(leans(Stick::Left)).chain(leans(Stick::Right))
    }

    /// A dense number below 32 for each control that can be down.
    pub(crate) fn slot(self) -> Option<usize> {
        const { assert!(Self::SLOTS <= 32) };
        const BUTTONS: usize = PadButton::ALL.len();
        match self {
            Self::Button(button) => Some(button as usize),
            Self::Axis(PadAxis::LeftTrigger) => Some(BUTTONS),
            Self::Axis(PadAxis::RightTrigger) => Some(BUTTONS + 1),
            Self::Axis(_) => None,
            Self::Lean(stick, direction) => Some(BUTTONS + 2 + stick as usize * 4 + direction as usize),
        }
    }

    /// What follows `Pad` in the name.
    pub(crate) fn name(self) -> &'static str {
        const LEANS: [[&str; 4]; 2] = [
            ["LeftStickUp", "LeftStickDown", "LeftStickLeft", "LeftStickRight"],
            ["RightStickUp", "RightStickDown", "RightStickLeft", "RightStickRight"],
        ];
        match self {
            Self::Button(button) => button.name(),
            Self::Axis(axis) => axis.name(),
            Self::Lean(stick, direction) => LEANS[stick as usize][direction as usize],
        }
    }
}

impl Source {
    const MOUSE_SLOTS: usize = Key::COUNT;
    const WHEEL_SLOTS: usize = Self::MOUSE_SLOTS + MouseButton::ALL.len();
    const PAD_SLOTS: usize = Self::WHEEL_SLOTS + Direction::ALL.len();
    pub(crate) const SLOTS: usize = Self::PAD_SLOTS + (NAMED_PADS as usize + 1) * PadControl::SLOTS;

    /// A dense number below [`Self::SLOTS`] for each control that can be down.
    pub(crate) fn slot(self) -> Option<usize> {
        Some(match self {
            Self::Key(key) => key.scancode() as usize,
            Self::Mouse(button) => Self::MOUSE_SLOTS + button as usize,
            Self::WheelNotch(direction) => Self::WHEEL_SLOTS + direction as usize,
            Self::Wheel(_) | Self::Motion(_) => return None,
            Self::Pad(pad, control) => Self::PAD_SLOTS + usize::from(pad) * PadControl::SLOTS + control.slot()?,
        })
    }

    /// Every control of the mouse, with what follows `Mouse` in its name.
    pub(crate) fn of_mouse() -> impl Iterator<Item = (Self, &'static str)> {
        let buttons = MouseButton::ALL.iter().map(|&button| (Self::Mouse(button), button.name()));
        buttons.chain([
            (Self::WheelNotch(Direction::Up), "WheelUp"),
            (Self::WheelNotch(Direction::Down), "WheelDown"),
            (Self::WheelNotch(Direction::Left), "WheelLeft"),
            (Self::WheelNotch(Direction::Right), "WheelRight"),
            (Self::Wheel(Dimension::X), "WheelX"),
            (Self::Wheel(Dimension::Y), "WheelY"),
            (Self::Motion(Dimension::X), "X"),
            (Self::Motion(Dimension::Y), "Y"),
        ])
    }
}

impl Control {
    /// Whether it can be down or up, and so be bound to an action.
    pub fn is_button(self) -> bool {
        self.0.slot().is_some()
    }

    pub(crate) fn button_advice(self) -> &'static str {
        match self.0 {
            Source::Wheel(_) => "name one way, such as `MouseWheelUp`",
            Source::Pad(..) => "name one way, such as `PadLeftStickUp`",
            _ => "it can only move an axis",
        }
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Source::Key(key) => key.fmt(f),
            Source::Pad(0, control) => write!(f, "Pad{}", control.name()),
            Source::Pad(pad, control) => write!(f, "Pad{pad}{}", control.name()),
            mouse => {
                let found = Source::of_mouse().find(|&(source, _)| source == mouse);
                write!(f, "Mouse{}", found.expect("the rest belong to the mouse").1)
            }
        }
    }
}
