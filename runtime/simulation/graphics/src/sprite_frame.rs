//! Sprites that show a frame of a sheet: trimmed, lying on its side, or fading into the next.

use caffeine_schema::{Asset, Component, Rect};
use glam::Vec2;

use crate::textures::Texture;
use crate::{Blend, Sprite, SpriteQuad};

/// How the `source` of a `Sprite` lies in the frame that it was cut from, and the frame that is fading out behind it.
/// The engine keeps it on the entities that have an `Animator`.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct SpriteFrame {
    /// The frame before it was trimmed, in pixels. The sprite's `origin` and flips refer to this. Empty draws nothing.
    pub size: Vec2,
    /// Where the top left of what is drawn lies in that, with y down.
    pub corner: Vec2,
    /// The `size` of the frame that is fading out.
    pub fading_size: Vec2,
    /// Its `corner`.
    pub fading_corner: Vec2,
    /// Its image.
    pub fading_texture: Asset,
    /// Its part of that image.
    pub fading_source: Rect,
    /// How much of it is left, from 1 down to 0.
    pub fading: f32,
    /// Whether the image has the frame turned a quarter clockwise.
    pub rotated: bool,
    /// The same for the one that is fading out.
    pub fading_rotated: bool,
}

/// One picture of a sprite.
pub(crate) struct Cut {
    pub(crate) texture: Asset,
    source: Rect,
    size: Vec2,
    corner: Vec2,
    rotated: bool,
    opacity: f32,
}

impl SpriteFrame {
    /// What to draw, from the back to the front.
    pub(crate) fn cuts(&self, sprite: &Sprite) -> impl Iterator<Item = Cut> {
        let left = if self.fading > 0.0 { self.fading.min(1.0) } else { 0.0 };
        // Two half-transparent pictures would let the background through, so one of them is always whole. Light just adds.
        let gain = if sprite.blend == Blend::Additive { 1.0 } else { 2.0 };
        let old = Cut {
            texture: self.fading_texture,
            source: self.fading_source,
            size: self.fading_size,
            corner: self.fading_corner,
            rotated: self.fading_rotated,
            opacity: left * gain,
        };
        let (Sprite { texture, source, .. }, Self { size, corner, rotated, .. }) = (*sprite, *self);
        let new = Cut { texture, source, size, corner, rotated, opacity: (1.0 - left) * gain };
        [old, new].into_iter().filter(|cut| cut.opacity > 0.0 && cut.size.min_element() > 0.0 && !cut.source.is_empty())
    }
}

impl Cut {
    /// Has `build` place it as a plain sprite of its upright size, and then says how that reads the image.
    pub(crate) fn quad(
        &self,
        sprite: &Sprite,
        texture: &Texture,
        build: impl FnOnce(&Sprite, &Texture) -> Option<(SpriteQuad, f32)>,
    ) -> Option<(SpriteQuad, f32)> {
        let ([left, top, right, bottom], pixels) = texture.part(self.source);
        let pixels = if self.rotated { Vec2::new(pixels.y, pixels.x) } else { pixels };
        let flips = glam::BVec2::new(sprite.flip_x, sprite.flip_y);
        let corner = Vec2::select(flips, self.size - self.corner - pixels, self.corner);
        let plain = Sprite {
            source: Rect::default(),
            origin: (sprite.origin * self.size - corner) / pixels,
            tint: sprite.tint.with_alpha(sprite.tint.a.min(1.0) * self.opacity.min(1.0)),
            ..*sprite
        };
        let (mut quad, y) = build(&plain, &Texture { size: pixels, ..*texture })?;
        let (backwards_x, backwards_y) = if self.rotated { (!flips.y, flips.x) } else { (flips.x, flips.y) };
        let (x0, x1) = if backwards_x { (right, left) } else { (left, right) };
        let (y0, y1) = if backwards_y { (bottom, top) } else { (top, bottom) };
        quad.source = [x0, y0, x1, y1];
        quad.material |= if self.rotated { SpriteQuad::TRANSPOSED } else { 0 };
        Some((quad, y))
    }
}
