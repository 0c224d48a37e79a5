//! Fonts, and the setting of text in them. It needs no GPU, and never looks at the machine's fonts or locale.

mod allowance;
mod cache;
mod component;
mod file;
mod font;
mod layout;
mod raster;
mod shaper;
#[cfg(test)]
mod tests;

pub use allowance::{Allowance, Spending};
pub use cache::{Layouts, layout};
pub use component::WorldText;
pub use file::FontLoader;
pub use font::{Face, Font};
pub use layout::{Glyph, TextLayout};
pub use raster::{Coverage, GlyphLook, Rasteriser};

use caffeine_schema::{Asset, Enum};

/// The most bytes of a text that are laid out.
pub const MAX_TEXT: usize = 16_384;

/// How the lines of a text line up with one another.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
#[non_exhaustive]
pub enum TextAlign {
    /// By their left ends.
    #[default]
    Left,
    /// By their middles.
    Center,
    /// By their right ends.
    Right,
}

/// All that decides where the glyphs of a text go. Any bit pattern is safe.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    /// What is not a loaded font stands for the default one.
    pub font: Asset,
    /// Pixels to the em.
    pub size: f32,
    /// A font that is neither bold nor variable is thickened.
    pub bold: bool,
    /// A font that is upright is slanted.
    pub italic: bool,
    /// How the lines line up within [`TextLayout::size`].
    pub align: TextAlign,
    /// From one line to the next, as a multiple of `size`.
    pub line_height: f32,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self::sized(16.0)
    }
}

impl TextStyle {
    /// The default font at this size.
    pub const fn sized(size: f32) -> Self {
        Self { font: Asset::NONE, size, bold: false, italic: false, align: TextAlign::Left, line_height: 1.25 }
    }

    /// With numbers that keep every sum of a layout finite.
    pub(crate) fn made_valid(self) -> Self {
        let within = |value: f32, most: f32| if value > 0.0 { value.min(most) } else { 0.0 };
        Self { size: within(self.size, 10_000.0), line_height: within(self.line_height, 100.0), ..self }
    }
}
