//! The components that make an entity a widget.

use caffeine_graphics::Filter;
use caffeine_schema::{Asset, Color, Component, Enum, Rect, Text};
use glam::{Vec2, Vec4};

use super::style::THEMED;

/// A widget that covers the screen, and can scale all that is in it. It centres its children in a column.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Canvas {
    /// The screen that it was made for, in pixels. On another, it scales so that this much fits. A side of 0 asks nothing.
    pub design_size: Vec2,
    /// The least that it scales by.
    pub min_scale: f32,
    /// The most. With 1, it only shrinks.
    pub max_scale: f32,
}

impl Default for Canvas {
    fn default() -> Self {
        Self { design_size: Vec2::ZERO, min_scale: 0.1, max_scale: 10.0 }
    }
}

/// A box with a background, which keeps clicks from the game. Its children form a column.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Panel;

/// A column, or with a `Row` a row, that scrolls when its children do not fit.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct ScrollList {
    /// How many pixels it has scrolled. The engine keeps it within what there is.
    pub offset: f32,
}

/// The part that a label plays, which sets its size and weight.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
#[non_exhaustive]
pub enum LabelKind {
    /// Plain text.
    #[default]
    Body,
    /// Twice as large, and bold.
    Title,
    /// A little larger, and bold.
    Heading,
    /// Smaller and fainter.
    Caption,
}

/// A text on the screen.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Label {
    /// What it says. A line break starts a new line.
    pub text: Text<4096>,
    /// Its size and weight.
    pub kind: LabelKind,
    /// Whether lines break where the room ends.
    pub word_wrap: bool,
}

impl Default for Label {
    fn default() -> Self {
        Self { text: Text::default(), kind: LabelKind::default(), word_wrap: true }
    }
}

/// A picture on the screen. Its children form a column, so with `slice` it makes a skinned panel.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct UIImage {
    /// An image.
    pub texture: Asset,
    /// The part to show, in pixels from its top left. Empty means all of it.
    pub source: Rect,
    /// Multiplies its colours.
    pub tint: Color,
    /// The left, top, right and bottom borders that do not stretch, in the image's pixels.
    pub slice: Vec4,
    /// Screen pixels for each of the image's, in its own size and in those borders.
    pub scale: f32,
    /// How many times it shows, side by side, up to 64: for a row of hearts.
    pub count: u32,
    /// Whether it fills the widget even if that distorts it. One with `slice` always does.
    pub stretch: bool,
    /// How its pixels are read.
    pub filter: Filter,
}

impl Default for UIImage {
    fn default() -> Self {
        Self {
            texture: Asset::NONE,
            source: Rect::default(),
            tint: Color::WHITE,
            slice: Vec4::ZERO,
            scale: 1.0,
            count: 1,
            stretch: false,
            filter: Filter::default(),
        }
    }
}

/// A bar that is filled as far as a value.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct ProgressBar {
    /// What it shows.
    #[caffeine(renamed_from = "current_value")]
    pub value: f32,
    /// The value at which it is empty.
    #[caffeine(renamed_from = "min_value")]
    pub min: f32,
    /// The value at which it is full.
    #[caffeine(renamed_from = "max_value")]
    pub max: f32,
    /// Whether it says the percentage, or its binding's format.
    pub show_text: bool,
}

impl Default for ProgressBar {
    fn default() -> Self {
        Self { value: 50.0, min: 0.0, max: 100.0, show_text: true }
    }
}

/// How much a button stands out.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
#[non_exhaustive]
pub enum ButtonKind {
    /// In the theme's colour for controls.
    #[default]
    Normal,
    /// In the accent colour.
    Primary,
    /// In the colour of warning.
    Danger,
    /// With no box until it is pointed at, and its text on the left: for the rows of a list.
    Flat,
}

/// Gives `OnClick`. Its children form a row, before its text.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Button {
    /// What it says.
    #[caffeine(renamed_from = "label_text")]
    pub text: Text<128>,
    /// How much it stands out.
    pub kind: ButtonKind,
    /// Marks it as the chosen tab or row.
    pub selected: bool,
    /// Its colour at rest. With a negative alpha, this and the next two are left to the theme.
    pub idle_color: Color,
    /// Its colour under the pointer.
    pub hover_color: Color,
    /// Its colour while it is pressed.
    pub pressed_color: Color,
}

impl Default for Button {
    fn default() -> Self {
        Self {
            text: Text::default(),
            kind: ButtonKind::default(),
            selected: false,
            idle_color: THEMED,
            hover_color: THEMED,
            pressed_color: THEMED,
        }
    }
}

/// A box that the player ticks.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Checkbox {
    /// What it says beside the box.
    pub text: Text<128>,
    /// Whether it is ticked.
    pub checked: bool,
}

/// A number that the player drags.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Slider {
    /// Where its knob is.
    pub value: f32,
    /// The value at its left end.
    pub min: f32,
    /// The value at its right end.
    pub max: f32,
    /// The value is `min` and a multiple of this. With 0 it is smooth, and a key moves it a twentieth of the way.
    pub step: f32,
    /// Whether it says the value, or its binding's format.
    pub show_text: bool,
}

impl Default for Slider {
    fn default() -> Self {
        Self { value: 0.5, min: 0.0, max: 1.0, step: 0.0, show_text: false }
    }
}

/// One line of text that the player edits.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TextField {
    /// What it holds.
    pub text: Text<256>,
    /// What it shows, faintly, while it is empty.
    pub placeholder: Text<64>,
    /// The most characters that can be typed into it. With 0, as many as fit in `text`.
    pub max_length: u32,
}
