//! From a glyph to its pixels.

use std::panic::{AssertUnwindSafe, catch_unwind};

use glam::{IVec2, UVec2};
use rustc_hash::FxHashMap;
use swash::scale::ScaleContext;
use swash::scale::outline::Outline;
use swash::zeno::{Fill, Join, Mask, Point, Scratch, Stroke, Style, Transform};

use super::Face;
use super::font::WEIGHT_AXIS;

/// The densest Han characters have a few hundred.
const MAX_POINTS: usize = 4096;
/// How far from its origin a glyph may reach, in ems.
const MAX_REACH: f32 = 4.0;
/// The way from point to point, in ems. The time to draw a glyph grows with its square.
const MAX_LENGTH: f32 = 128.0;
/// Of all the outlines that are kept.
const KEPT_POINTS: usize = 1 << 20;
/// In ems, on each side of a stem.
const THICKENING: f32 = 0.02;
/// The tangent of 12°.
const SLANT: f32 = 0.2126;

/// How to draw a glyph, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GlyphLook {
    /// Of the em.
    pub size: f32,
    /// How far right of a pixel's edge its origin is, from 0 to 1.
    pub shift: f32,
    /// With more than 0, the picture is that of an outline which reaches out this far.
    pub outline: f32,
}

/// How much of each pixel a glyph covers. The pixels at its edges are empty.
pub struct Coverage<'a> {
    /// From the glyph's origin to the top left, with y down.
    pub corner: IVec2,
    /// Width and height.
    pub size: UVec2,
    /// Row by row from the top.
    pub pixels: &'a [u8],
}

/// Draws glyphs, without hinting: that would change their shapes from size to size, and runs a font's own code.
#[derive(Default)]
pub struct Rasteriser {
    context: ScaleContext,
    /// In ems with y down, by face and glyph. `None` has nothing to draw.
    outlines: FxHashMap<(u64, u16), Option<Outline>>,
    kept_points: usize,
    scratch: Scratch,
    filled: Vec<u8>,
    stroked: Vec<u8>,
}

impl Rasteriser {
    /// `None` for a glyph that is blank, damaged or absurd.
    pub fn draw(&mut self, face: &Face, glyph: u16, look: GlyphLook) -> Option<Coverage<'_>> {
        if self.kept_points > KEPT_POINTS {
            self.outlines.clear();
            self.kept_points = 0;
        }
        let Self { context, outlines, kept_points, scratch, filled, stroked } = self;
        let outline = outlines.entry((face.id(), glyph)).or_insert_with(|| {
            let outline = catch_unwind(AssertUnwindSafe(|| read_outline(context, face, glyph))).ok().flatten();
            *kept_points += 16 + outline.as_ref().map_or(0, |outline| outline.points().len());
            outline
        });
        let outline = outline.as_ref()?;

        let (bounds, margin) = (outline.bounds(), look.outline.ceil() + 1.0);
        let pixel = |x: f32, y: f32| glam::vec2(x * look.size + look.shift, y * look.size);
        let corner = pixel(bounds.min.x, bounds.min.y).floor() - margin;
        let size = (pixel(bounds.max.x, bounds.max.y).ceil() + margin - corner).as_uvec2();
        let transform = Transform::scale(look.size, look.size).then_translate(look.shift - corner.x, -corner.y);
        let mut render = |style: Style<'_>, pixels: &mut Vec<u8>| {
            pixels.clear();
            pixels.resize(size.element_product() as usize, 0);
            let mut mask = Mask::with_scratch(outline.path(), scratch);
            mask.style(style).transform(Some(transform)).size(size.x, size.y);
            catch_unwind(AssertUnwindSafe(|| mask.render_into(pixels, None))).ok()
        };

        render(Fill::NonZero.into(), filled)?;
        if look.outline > 0.0 {
            render((*Stroke::new(look.outline * 2.0).join(Join::Round).scale(false)).into(), stroked)?;
            for (fill, &stroke) in filled.iter_mut().zip(&*stroked) {
                // Hollow, so that it does not show through text that is fading.
                *fill = if *fill == u8::MAX { 0 } else { stroke.saturating_add(*fill) };
            }
        }
        Some(Coverage { corner: corner.as_ivec2(), size, pixels: filled })
    }
}

fn read_outline(context: &mut ScaleContext, face: &Face, glyph: u16) -> Option<Outline> {
    let em = f32::from(face.file().metrics(&[]).units_per_em);
    let mut scaler = context.builder(face.file()).variations([(WEIGHT_AXIS, f32::from(face.weight))]).build();
    let mut outline =
        scaler.scale_outline(glyph).filter(|outline| (1..=MAX_POINTS).contains(&outline.points().len()))?;
    if face.thickened {
        outline.embolden(THICKENING * em, THICKENING * em / 2.0);
    }
    let slant = if face.slanted { SLANT } else { 0.0 };
    for point in outline.points_mut() {
        (point.x, point.y) = ((point.x + point.y * slant) / em, -point.y / em);
    }
    is_modest(outline.points()).then_some(outline)
}

fn is_modest(points: &[Point]) -> bool {
    let length: f32 = points.windows(2).map(|pair| pair[0].distance_to(pair[1])).sum();
    length <= MAX_LENGTH && points.iter().all(|point| point.x.abs() <= MAX_REACH && point.y.abs() <= MAX_REACH)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glyph_that_zigzags_for_ever_is_not_drawn() {
        let zigzag =
            |count: u16| Vec::from_iter((0..count).map(|at| Point::new(f32::from(at) / 4096.0, f32::from(at % 2))));
        assert!(is_modest(&zigzag(100)) && !is_modest(&zigzag(4096)));
    }
}
