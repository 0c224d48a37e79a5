//! Measuring text, and conveniences for [`WorldText`].

use crate::bindings::text;
use crate::{Asset, Color, TextAlign, WorldText};
use glam::Vec2;

/// All that decides where the glyphs of a text go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// A `.ttf` or `.otf` file. With none it is Noto Sans.
    pub font: Asset,
    /// Pixels to the em.
    pub size: f32,
    /// From one line to the next, as a multiple of `size`.
    pub line_height: f32,
    /// The width at which lines are broken. With 0 they are not.
    pub wrap: f32,
    /// How the lines line up with one another.
    pub align: TextAlign,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is italic.
    pub italic: bool,
}

impl Style {
    /// The default font at a size.
    pub const fn sized(size: f32) -> Self {
        Self {
            font: Asset::NONE,
            size,
            line_height: 1.25,
            wrap: 0.0,
            align: TextAlign::Left,
            bold: false,
            italic: false,
        }
    }
}

impl Default for Style {
    fn default() -> Self {
        Self::sized(16.0)
    }
}

impl From<Style> for text::Style {
    fn from(Style { font, size, line_height, wrap, align, bold, italic }: Style) -> Self {
        let options = u32::from(bold) | u32::from(italic) << 1 | (align as u32) << 2;
        Self { font: font.to_bits(), size, line_height, wrap, options }
    }
}

/// The width of the widest line and the height of all lines, for a text of up to 4,096 bytes. It waits for a font that
/// is loading, except in a `parallel` system.
pub fn measure(text: &str, style: Style) -> Vec2 {
    text::measure(text, style.into()).into()
}

impl WorldText {
    /// A text in the default font, centred on its entity. What does not fit in 256 bytes is left out.
    pub fn new(text: &str, size: f32, color: Color) -> Self {
        Self { text: text.into(), size, color, ..Self::default() }
    }

    /// With an outline that is this many pixels wide.
    #[must_use]
    pub fn outlined(self, outline: Color, outline_width: f32) -> Self {
        Self { outline, outline_width, ..self }
    }

    /// The size of its box, before any `Scale2D`.
    pub fn measure(&self) -> Vec2 {
        let Self { font, size, line_height, wrap, align, bold, italic, .. } = *self;
        measure(&self.text, Style { font, size, line_height, wrap, align, bold, italic })
    }
}
