//! Where widgets go, and whether they take part.

use caffeine_schema::{Component, Enum};
use glam::Vec2;

/// What a widget does to the mouse.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
#[non_exhaustive]
pub enum PointerMode {
    /// Controls, panels and lists take it. The rest let it through.
    #[default]
    Auto,
    /// It takes the mouse, and gives `OnHover` and `OnClick`, whatever it is.
    Take,
    /// The mouse goes through it, though not through its children.
    Pass,
}

/// What any widget can be told. One that lacks it has the defaults.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct UIWidget {
    /// Siblings are laid out and drawn from the lowest, and then from the oldest.
    pub sibling_order: i32,
    /// Whether it, and all in it, show and take up room.
    pub visible: bool,
    /// Whether it, and all in it, answer to input. Controls that do not are drawn faded.
    pub interactable: bool,
    /// Whether its children are cut off at its edges.
    pub clip: bool,
    /// While nothing has the focus, it takes it, or its first control does. That is what makes a menu.
    pub autofocus: bool,
    /// It is drawn on top, over a dimmed screen, and alone gets the mouse and the focus.
    pub modal: bool,
    /// What it does to the mouse.
    pub pointer: PointerMode,
}

impl Default for UIWidget {
    fn default() -> Self {
        Self {
            sibling_order: 0,
            visible: true,
            interactable: true,
            clip: false,
            autofocus: false,
            modal: false,
            pointer: PointerMode::default(),
        }
    }
}

/// A place in the parent.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
#[non_exhaustive]
pub enum Anchor {
    /// Next in the parent's row or column. With no parent, the middle of the screen.
    #[default]
    Flow,
    /// The top left corner.
    TopLeft,
    /// The middle of the top edge.
    Top,
    /// The top right corner.
    TopRight,
    /// The middle of the left edge.
    Left,
    /// The middle.
    Center,
    /// The middle of the right edge.
    Right,
    /// The bottom left corner.
    BottomLeft,
    /// The middle of the bottom edge.
    Bottom,
    /// The bottom right corner.
    BottomRight,
    /// All of the parent.
    Fill,
}

/// A widget's place and size, in pixels with y down. One that lacks it flows, and is as large as its content.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct RectTransform {
    /// Where it is fixed, inside its parent's padding.
    pub anchor: Anchor,
    /// The same as fractions of the parent, from (0, 0) at its top left. -1 leaves it to `anchor`.
    pub anchor_min: Vec2,
    /// Where this is greater, the widget stretches between the two. -1 is the same as `anchor_min`.
    pub anchor_max: Vec2,
    /// The point of the widget that lies on the anchor, as fractions of itself. -1 matches the anchor.
    pub pivot: Vec2,
    /// Moves it from there, or from its place in the flow.
    pub offset: Vec2,
    /// A side of 0 fits its content. A side that stretches between anchors grows by this much.
    pub size: Vec2,
    /// It is never smaller.
    pub min_size: Vec2,
    /// It is never larger. A side of 0 has no limit.
    pub max_size: Vec2,
    /// Its share of the room that is left in its parent's row or column.
    pub grow: f32,
}

impl Default for RectTransform {
    fn default() -> Self {
        Self {
            anchor: Anchor::default(),
            anchor_min: Vec2::NEG_ONE,
            anchor_max: Vec2::NEG_ONE,
            pivot: Vec2::NEG_ONE,
            offset: Vec2::ZERO,
            size: Vec2::ZERO,
            min_size: Vec2::ZERO,
            max_size: Vec2::ZERO,
            grow: 0.0,
        }
    }
}

/// Where children go across a row or column.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
#[non_exhaustive]
pub enum Align {
    /// From side to side, unless they have a size.
    #[default]
    Stretch,
    /// At the top or left.
    Start,
    /// In the middle.
    Center,
    /// At the bottom or right.
    End,
}

/// Where children go along a row or column.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
#[non_exhaustive]
pub enum Justify {
    /// At the left or top.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// At the right or bottom.
    End,
    /// From end to end, with the room that is left between them.
    SpaceBetween,
}

/// Puts a widget's children side by side. On its own, it is a widget that draws nothing.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Row {
    /// Pixels between them. -1 is the theme's `spacing`.
    pub gap: f32,
    /// Where they go from top to bottom.
    pub align: Align,
    /// Where they go from left to right.
    pub justify: Justify,
    /// Whether those that do not fit start a new line, which makes a grid.
    pub wrap: bool,
}

impl Default for Row {
    fn default() -> Self {
        Self { gap: -1.0, align: Align::Center, justify: Justify::default(), wrap: false }
    }
}

/// Puts a widget's children below one another. On its own, it is a widget that draws nothing.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Column {
    /// Pixels between them. -1 is the theme's `spacing`.
    pub gap: f32,
    /// Where they go from left to right.
    pub align: Align,
    /// Where they go from top to bottom.
    pub justify: Justify,
}

impl Default for Column {
    fn default() -> Self {
        Self { gap: -1.0, align: Align::default(), justify: Justify::default() }
    }
}
