//! The instances of paint.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use caffeine_graphics::{Context, to_bytes};
use caffeine_schema::Color;
use glam::{Affine2, Vec2};

use crate::plan::Coat;
use crate::rhi::VertexFormat;

/// A parallelogram in the pixels of a surface, laid out as `paint.wgsl` reads it.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PaintQuad {
    pub(super) middle: Vec2,
    /// From the middle to that of the right edge, and of the bottom edge.
    pub(super) across: Vec2,
    pub(super) down: Vec2,
    /// These two depend on the kind.
    pub(super) numbers: Vec2,
    pub(super) more: [f32; 4],
    /// The left, top, right and bottom of what shows.
    pub(super) clip: [u16; 4],
    /// These two have straight alpha.
    pub(super) fill: [u8; 4],
    pub(super) border: [u8; 4],
    pub(super) kind: u32,
    /// Of an image: as in a sprite.
    pub(super) material: u32,
}

impl PaintQuad {
    /// `numbers` are its radius and border, and `more` is its half size and that of the quad.
    pub(super) const BOX: u32 = 0;
    /// The same, with a blur in place of the border.
    pub(super) const SHADOW: u32 = 1;
    /// `numbers` and `more` are its corners.
    pub(super) const TRIANGLE: u32 = 2;
    /// `more` is its corner and size in the atlas.
    pub(super) const IMAGE: u32 = 3;
    /// The same, and `numbers` starts with how much it is magnified.
    pub(super) const GLYPH: u32 = 4;
}

pub(super) const ATTRIBUTES: [(usize, VertexFormat); 10] = [
    (offset_of!(PaintQuad, middle), VertexFormat::Float2),
    (offset_of!(PaintQuad, across), VertexFormat::Float2),
    (offset_of!(PaintQuad, down), VertexFormat::Float2),
    (offset_of!(PaintQuad, numbers), VertexFormat::Float2),
    (offset_of!(PaintQuad, more), VertexFormat::Float4),
    (offset_of!(PaintQuad, clip), VertexFormat::Ushort4),
    (offset_of!(PaintQuad, fill), VertexFormat::Unorm4),
    (offset_of!(PaintQuad, border), VertexFormat::Unorm4),
    (offset_of!(PaintQuad, kind), VertexFormat::Uint),
    (offset_of!(PaintQuad, material), VertexFormat::Uint),
];

/// In pixels. An `f32` has no fractions of a pixel further out.
const FARTHEST: f32 = 1e7;

/// Makes the quads of one item.
pub(super) struct Brush<'a> {
    /// From the item's numbers to pixels.
    pub(super) transform: Affine2,
    /// Whether it is upright and not gliding, and so is fitted to whole pixels.
    pub(super) snaps: bool,
    clip: [Vec2; 2],
    opacity: f32,
    quads: &'a mut Vec<PaintQuad>,
}

impl<'a> Brush<'a> {
    /// `None` if nothing of the item can show.
    pub(super) fn new(context: &Context, coat: &Coat, quads: &'a mut Vec<PaintQuad>) -> Option<Self> {
        let (scale, shift) = (Vec2::new(coat.to_pixels.x_axis.x, coat.to_pixels.y_axis.y), coat.to_pixels.translation);
        let [low, high] = [coat.area.corner, coat.area.end()].map(|corner| corner.as_vec2());
        let clip = context.clip.map(|corner| whole(corner * scale + shift).clamp(low, high));
        let transform = coat.to_pixels * context.transform;
        let is_upright = transform.x_axis.y == 0.0 && transform.y_axis.x == 0.0;
        let snaps = !context.glides && is_upright && transform.x_axis.x > 0.0 && transform.y_axis.y > 0.0;
        let shows = clip[0].cmplt(clip[1]).all() && context.opacity > 0.0;
        shows.then_some(Self { transform, snaps, clip, opacity: context.opacity, quads })
    }

    /// Pixels for each unit of a length.
    pub(super) fn scale(&self) -> f32 {
        self.transform.matrix2.determinant().abs().sqrt()
    }

    pub(super) fn colour(&self, colour: Color) -> [u8; 4] {
        to_bytes(colour.with_alpha(colour.a.clamp(0.0, 1.0) * self.opacity))
    }

    /// Whether a box that reaches `half` from its middle touches what shows.
    pub(super) fn sees(&self, middle: Vec2, half: Vec2) -> bool {
        (middle + half).cmpgt(self.clip[0]).all() && (middle - half).cmplt(self.clip[1]).all()
    }

    pub(super) fn add(&mut self, quad: PaintQuad) {
        let half = quad.across.abs() + quad.down.abs();
        let is_sane = half.max_element() < FARTHEST && (quad.numbers.element_sum() + half.element_sum()).is_finite();
        if is_sane && self.sees(quad.middle, half) && quad.fill[3] | quad.border[3] != 0 {
            let [low, high] = self.clip.map(|corner| corner.as_u16vec2());
            self.quads.push(PaintQuad { clip: [low.x, low.y, high.x, high.y], ..quad });
        }
    }
}

/// Rounds halves the same way on both sides of zero, so that what slides keeps its size.
pub(super) fn whole(point: Vec2) -> Vec2 {
    (point + 0.5).floor()
}
