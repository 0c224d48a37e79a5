use bytemuck::{Pod, Zeroable};
use caffeine_schema::{Color, Rect};
use glam::{Affine2, Mat2, Vec2, Vec4, Vec4Swizzles};

use crate::pose::Pose;
use crate::textures::Texture;
use crate::{Blend, Filter, Sprite, View};

/// A sprite ready to draw, laid out as the GPU reads it. Turning it is left to the GPU, which spares a sine for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SpriteQuad {
    /// The world point that `origin` lies on.
    pub position: Vec2,
    /// In world pixels. Negative if mirrored.
    pub size: Vec2,
    /// As a fraction of the size, from the top left.
    pub origin: Vec2,
    /// Radians, anticlockwise.
    pub rotation: f32,
    /// RGBA, with straight alpha.
    pub tint: [u8; 4],
    /// RGB and the amount.
    pub flash: [u8; 4],
    /// The image's x and y at the quad's top left, then at its bottom right. A flip swaps them.
    pub source: [u16; 4],
    /// The flags below in the low byte, and above it an index into [`RenderSnapshot::images`](crate::RenderSnapshot::images).
    pub material: u32,
}

impl SpriteQuad {
    /// It adds to what lies behind it.
    pub const ADDITIVE: u32 = 1;
    /// Its image is filtered linearly.
    pub const LINEAR: u32 = 2;
    /// It is plain white, with no image.
    pub const SOLID: u32 = 4;
    /// It fills the viewport, wherever it is.
    pub const BACKDROP: u32 = 8;
    /// It is any parallelogram: `position` is its middle, `size` its top edge from left to right, and `origin` its left
    /// edge from top to bottom, all in the world.
    pub const SKEWED: u32 = 16;
    /// The image's x runs down the quad and its y across: a flip over the diagonal, after the swaps in `source`.
    pub const TRANSPOSED: u32 = 32;
    /// How many low bits of `material` are flags.
    pub const FLAG_BITS: u32 = 8;

    /// A quad that fills the viewport with `colour`.
    pub fn backdrop(colour: Color) -> Self {
        Self { tint: to_bytes(colour), material: Self::SOLID | Self::BACKDROP, ..Self::default() }
    }

    /// The index of its image in the snapshot, unless it is solid.
    #[inline]
    pub fn image(&self) -> Option<usize> {
        (self.material & Self::SOLID == 0).then_some((self.material >> Self::FLAG_BITS) as usize)
    }
}

/// Turns sprites into quads, for one view.
pub(crate) struct QuadBuilder {
    centre: Vec2,
    reach: Vec2,
    /// The flag for each [`Filter`].
    filters: [u32; 3],
}

impl QuadBuilder {
    pub(crate) fn new(view: &View, default_filter: Filter) -> Self {
        let default = if default_filter == Filter::Nearest { 0 } else { SpriteQuad::LINEAR };
        Self { centre: view.centre(), reach: view.reach(), filters: [default, 0, SpriteQuad::LINEAR] }
    }

    /// The middle of the view, and half the size of the upright box around it.
    pub(crate) fn view(&self) -> (Vec2, Vec2) {
        (self.centre, self.reach)
    }

    /// All that a quad takes from the builder but its view.
    pub(crate) fn filters(&self) -> [u32; 3] {
        self.filters
    }

    /// `None` if nothing of it can be seen, or a number that places it is not finite.
    #[inline(always)]
    pub(crate) fn build(&self, sprite: &Sprite, pose: Pose, texture: &Texture) -> Option<SpriteQuad> {
        self.build_anywhere::<true>(sprite, pose, texture)
    }

    /// The same for an entity at the world's origin, whether that is in view or not.
    #[inline(always)]
    pub(crate) fn build_at_origin(&self, sprite: &Sprite, texture: &Texture) -> Option<SpriteQuad> {
        self.build_anywhere::<false>(sprite, Pose { position: Vec2::ZERO, scale: Vec2::ONE, angle: 0.0 }, texture)
    }

    /// Whether such a quad may reach into the view from `position`.
    #[inline]
    pub(crate) fn sees(&self, quad: &SpriteQuad, position: Vec2) -> bool {
        self.overlaps(position - self.centre, quad.size, quad.origin, quad.rotation)
    }

    #[inline(always)]
    fn build_anywhere<const CULLS: bool>(&self, sprite: &Sprite, pose: Pose, texture: &Texture) -> Option<SpriteQuad> {
        let (source, pixels) = texture.part(sprite.source);
        let size = pixels * sprite.scale * pose.scale;
        // Inside a mirrored entity, the sprite's own turn goes the other way.
        let rotation = pose.angle + sprite.rotation * 1.0_f32.copysign(pose.scale.x * pose.scale.y);
        let mut position = pose.position;
        if sprite.offset != Vec2::ZERO {
            position += Vec2::from_angle(pose.angle).rotate(sprite.offset * pose.scale);
        }

        // Any NaN or infinity among the terms carries through to the sum.
        let is_finite = ((position + size * sprite.origin).element_sum() + rotation).is_finite();
        let distance = position - self.centre;
        // Most sprites that are seen have their origin in view, which settles it cheaply.
        let in_view =
            !CULLS || distance.abs().cmplt(self.reach).all() || self.overlaps(distance, size, sprite.origin, rotation);
        if !(is_finite && in_view && size.x * size.y != 0.0) {
            return None;
        }
        Some(SpriteQuad { position, size, origin: sprite.origin, rotation, ..self.paint(sprite, source, texture) })
    }

    /// The same for an entity that `transform` places, of which `own_scale` is its own `Scale2D`.
    #[inline]
    pub(crate) fn build_skewed(
        &self,
        sprite: &Sprite,
        transform: Affine2,
        own_scale: Vec2,
        texture: &Texture,
    ) -> Option<SpriteQuad> {
        let (source, pixels) = texture.part(sprite.source);
        let mut axes = transform.matrix2;
        if sprite.rotation != 0.0 {
            // As without a parent, the sprite turns outside its entity's own scale, which so never shears it.
            let turn = Mat2::from_angle(sprite.rotation * 1.0_f32.copysign(own_scale.x * own_scale.y));
            axes = axes * Mat2::from_diagonal(own_scale.recip()) * turn * Mat2::from_diagonal(own_scale);
        }
        let size = pixels * sprite.scale;
        let (across, down) = (axes.x_axis * size.x, axes.y_axis * -size.y);
        let to_middle = 0.5 - sprite.origin;
        let middle = transform.transform_point2(sprite.offset) + across * to_middle.x + down * to_middle.y;

        let half = (across.abs() + down.abs()) * 0.5;
        let in_view = (middle - self.centre).abs().cmplt(self.reach + half).all();
        if !(in_view && half.is_finite() && across.perp_dot(down) != 0.0) {
            return None;
        }
        let quad = self.paint(sprite, source, texture);
        let material = quad.material | SpriteQuad::SKEWED;
        Some(SpriteQuad { position: middle, size: across, origin: down, material, ..quad })
    }

    /// All of a quad but its place.
    #[inline(always)]
    pub(crate) fn paint(&self, sprite: &Sprite, mut source: [u16; 4], texture: &Texture) -> SpriteQuad {
        if sprite.flip_x {
            source = [source[2], source[1], source[0], source[3]];
        }
        if sprite.flip_y {
            source = [source[0], source[3], source[2], source[1]];
        }
        let blend = if sprite.blend == Blend::Additive { SpriteQuad::ADDITIVE } else { 0 };
        SpriteQuad {
            tint: to_bytes(sprite.tint),
            flash: if sprite.flash.a > 0.0 { to_bytes(sprite.flash) } else { [0; 4] },
            source,
            material: texture.material | blend | self.filters[sprite.filter as usize],
            ..SpriteQuad::default()
        }
    }

    /// Whether a sprite at `distance` from the centre may reach into the view.
    #[inline]
    fn overlaps(&self, distance: Vec2, size: Vec2, origin: Vec2, rotation: f32) -> bool {
        let (to_middle, half) = ((0.5 - origin) * size * Vec2::new(1.0, -1.0), size.abs() * 0.5);
        // Upright, this box is the sprite; turned, it holds the circle that the sprite sweeps, with no square root.
        let (middle, half) = if rotation == 0.0 {
            (distance + to_middle, half)
        } else {
            (distance, Vec2::splat((to_middle.abs() + half).element_sum()))
        };
        middle.abs().cmplt(self.reach + half).all()
    }
}

impl Texture {
    /// The texels that `source` covers, and the size in pixels to draw them at.
    #[inline(always)]
    pub(crate) fn part(&self, source: Rect) -> ([u16; 4], Vec2) {
        if source.is_empty() { ([0, 0, self.texels[0], self.texels[1]], self.size) } else { self.crop(source) }
    }

    #[inline(always)]
    fn crop(&self, source: Rect) -> ([u16; 4], Vec2) {
        let [width, height] = self.texels;
        if !self.is_real {
            return ([0, 0, width, height], source.size());
        }
        let limit = Vec4::new(self.size.x, self.size.y, self.size.x, self.size.y);
        let edges = Vec4::new(source.x, source.y, source.x + source.width, source.y + source.height);
        // A little more, so that halves round up and not to even.
        let shifted = clamped(edges + 1.0 / 1024.0, limit) + INTEGER_SHIFT;
        let texels: [u32; 4] = bytemuck::cast(shifted);
        (texels.map(|texel| texel as u16), (shifted.zwzw() - shifted).max(Vec4::ZERO).xy())
    }
}

/// Adding 2^23 leaves the rounded value in the low bits, in one vector instruction where a cast takes a dozen.
const INTEGER_SHIFT: f32 = 8_388_608.0;

/// To 0..=`limit`, with NaN as 0.
#[inline(always)]
fn clamped(values: Vec4, limit: Vec4) -> Vec4 {
    Vec4::select(values.cmpgt(Vec4::ZERO), values, Vec4::ZERO).min(limit)
}

/// A colour as RGBA bytes. It clamps to 0..=1, with NaN as 0.
#[inline]
pub fn to_bytes(Color { r, g, b, a }: Color) -> [u8; 4] {
    let [r, g, b, a]: [u32; 4] = bytemuck::cast(clamped(Vec4::new(r, g, b, a), Vec4::ONE) * 255.0 + INTEGER_SHIFT);
    (r & 0xFF | g << 8 | b << 16 | a << 24).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_round_and_clamp() {
        for byte in 0..=255 {
            assert_eq!(to_bytes(Color::hex(u32::from(byte))), [0, 0, byte, 255]);
        }
        assert_eq!(to_bytes(Color::rgba(f32::NAN, -3.0, f32::INFINITY, 0.499)), [0, 0, 255, 127]);
    }
}
