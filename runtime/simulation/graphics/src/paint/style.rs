use caffeine_schema::{Color, Rect};
use glam::{Vec2, Vec4};

use crate::Filter;

/// How a rectangle or a circle looks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BoxStyle {
    /// It reaches under the border.
    pub fill: Color,
    /// The border's colour.
    pub border: Color,
    /// The border lies inside the shape.
    pub border_width: f32,
    /// Of the corners. It is at most half of the shorter side.
    pub radius: f32,
}

impl BoxStyle {
    /// With no border.
    pub fn filled(fill: Color, radius: f32) -> Self {
        Self { fill, radius, ..Self::default() }
    }

    /// With nothing but a border.
    pub fn outlined(border: Color, width: f32, radius: f32) -> Self {
        Self { border, border_width: width, radius, ..Self::default() }
    }
}

/// How an image fills a rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImageStyle {
    /// The part to draw, in texels. Empty means all of it.
    pub source: Rect,
    /// Multiplies its colours.
    pub tint: Color,
    /// Whether it is sharp or smooth when scaled.
    pub filter: Filter,
    /// The texels at its left, top, right and bottom that are a frame, and do not stretch across.
    pub slice: Vec4,
    /// Pixels for each texel of that frame.
    pub slice_scale: f32,
}

impl Default for ImageStyle {
    fn default() -> Self {
        Self {
            source: Rect::default(),
            tint: Color::WHITE,
            filter: Filter::Default,
            slice: Vec4::ZERO,
            slice_scale: 1.0,
        }
    }
}

/// What sets a text off from its background.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TextEffects {
    /// The outline's colour.
    pub outline: Color,
    /// How far it reaches out, up to a quarter of the font's size.
    pub outline_width: f32,
    /// The colour of a copy behind the text.
    pub shadow: Color,
    /// Where that copy is.
    pub shadow_offset: Vec2,
}
