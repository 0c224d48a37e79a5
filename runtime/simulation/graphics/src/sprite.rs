use caffeine_schema::{Asset, Color, Component, Enum, Rect};
use glam::Vec2;

/// How a sprite mixes with what lies behind it.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[caffeine(name = "BlendMode")]
#[repr(u8)]
#[non_exhaustive]
pub enum Blend {
    /// Covers it, as far as the sprite is opaque.
    #[default]
    Alpha,
    /// Adds to it, like light: for fire, sparks and glows.
    Additive,
}

/// How a texture is read when its pixels do not line up with the screen's.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[caffeine(name = "TextureFilter")]
#[repr(u8)]
#[non_exhaustive]
pub enum Filter {
    /// The game's setting.
    #[default]
    Default,
    /// Sharp squares, for pixel art.
    Nearest,
    /// Smooth.
    Linear,
}

/// A picture drawn at the entity's `Position2D`, turned by its `Rotation2D` and sized by its `Scale2D`. With a
/// `Parent`, it is drawn at its place in the world and needs no position of its own.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Sprite {
    /// An image. With none the sprite is one white pixel, which `scale` and `tint` make a coloured box.
    pub texture: Asset,
    /// The part of the texture to draw, in whole pixels from its top left. Empty means all of it.
    pub source: Rect,
    /// The point of the picture that lies on the entity, and that it turns and grows around:
    /// (0, 0) is its top left, (0.5, 0.5) its middle and (0.5, 1) its feet.
    pub origin: Vec2,
    /// Moves the picture from the entity, in pixels with y up. It turns and scales with the entity.
    pub offset: Vec2,
    /// World pixels for each pixel of the texture. A negative value mirrors it around `origin`.
    pub scale: Vec2,
    /// Radians, anticlockwise, on top of the entity's rotation.
    pub rotation: f32,
    /// Multiplies the texture's colours. Its alpha is the sprite's opacity.
    pub tint: Color,
    /// Paints the sprite's shape in this colour, as for a hit. Its alpha is the amount, from 0 to 1.
    pub flash: Color,
    /// Higher layers are drawn in front. Within a layer, later spawns are in front.
    pub layer: i32,
    /// Puts it in front of the sprites of its layer that stand higher up, as in a top-down game.
    pub y_sort: bool,
    /// Mirrors the picture left to right, in place.
    pub flip_x: bool,
    /// Mirrors the picture top to bottom, in place.
    pub flip_y: bool,
    /// Whether it is drawn.
    pub visible: bool,
    /// How it mixes with what lies behind it.
    pub blend: Blend,
    /// Whether it is sharp or smooth when scaled or turned.
    pub filter: Filter,
}

impl Default for Sprite {
    fn default() -> Self {
        Self {
            texture: Asset::NONE,
            source: Rect::default(),
            origin: Vec2::splat(0.5),
            offset: Vec2::ZERO,
            scale: Vec2::ONE,
            rotation: 0.0,
            tint: Color::WHITE,
            flash: Color::WHITE.with_alpha(0.0),
            layer: 0,
            y_sort: false,
            flip_x: false,
            flip_y: false,
            visible: true,
            blend: Blend::Alpha,
            filter: Filter::Default,
        }
    }
}
