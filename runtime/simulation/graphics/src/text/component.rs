use std::sync::Arc;

use caffeine_assets::Assets;
use caffeine_schema::{Asset, Color, Component, Text};
use glam::Vec2;

use super::{TextAlign, TextLayout, TextStyle, layout};
use crate::TextEffects;

/// Text in the world, such as a name or a damage number. It is placed, turned and sized as a `Sprite` is, but never
/// mirrored.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct WorldText {
    /// A `.ttf` or `.otf` file. With none it is Noto Sans.
    pub font: Asset,
    /// What it says. A line feed starts a new line.
    pub text: Text<256>,
    /// World pixels to the em. To make text grow or pop, change its `Scale2D`, which is cheaper.
    pub size: f32,
    /// Its alpha is the opacity of the whole, outline and shadow included.
    pub color: Color,
    /// The point of the text's box that lies on the entity: (0, 0) is its top left and (0.5, 0.5) its middle.
    pub origin: Vec2,
    /// Moves it from the entity, in pixels with y up.
    pub offset: Vec2,
    /// The width at which lines are broken, in world pixels. With 0 they are not.
    pub wrap: f32,
    /// From one line to the next, as a multiple of `size`.
    pub line_height: f32,
    /// The colour of the outline.
    pub outline: Color,
    /// How far the outline reaches out, in world pixels, up to a quarter of `size`. With 0 there is none.
    pub outline_width: f32,
    /// The colour of a copy behind it.
    pub shadow: Color,
    /// Where that copy is, in pixels with y up.
    pub shadow_offset: Vec2,
    /// It is in front of the sprites of this layer, and behind those of higher ones.
    pub layer: i32,
    /// How its lines line up with one another.
    pub align: TextAlign,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is italic.
    pub italic: bool,
    /// Whether it is drawn.
    pub visible: bool,
}

impl Default for WorldText {
    fn default() -> Self {
        let TextStyle { font, size, bold, italic, line_height, .. } = TextStyle::default();
        Self {
            font,
            text: Text::default(),
            size,
            color: Color::WHITE,
            origin: Vec2::splat(0.5),
            offset: Vec2::ZERO,
            wrap: 0.0,
            line_height,
            outline: Color::BLACK,
            outline_width: 0.0,
            shadow: Color::TRANSPARENT,
            shadow_offset: Vec2::new(1.0, -1.0),
            layer: 0,
            align: TextAlign::Center,
            bold,
            italic,
            visible: true,
        }
    }
}

impl WorldText {
    /// Its glyphs and its size.
    #[doc(hidden)]
    pub fn layout(&self, assets: &Assets) -> Arc<TextLayout> {
        layout(&self.text, &self.style(), self.width(), assets)
    }

    pub(crate) fn width(&self) -> Option<f32> {
        Some(self.wrap).filter(|wrap| *wrap > 0.0)
    }

    pub(crate) fn style(&self) -> TextStyle {
        let Self { font, size, bold, italic, align, line_height, .. } = *self;
        TextStyle { font, size, bold, italic, align, line_height }.made_valid()
    }

    pub(crate) fn effects(&self) -> TextEffects {
        let Self { outline, outline_width, shadow, shadow_offset, .. } = *self;
        TextEffects { outline, outline_width, shadow, shadow_offset: shadow_offset * Vec2::new(1.0, -1.0) }
    }
}
