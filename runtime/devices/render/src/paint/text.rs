//! From text to quads.
//!
//! Small upright text is rasterised at the size and the place that it has in the output, and copied pixel for pixel.
//! Text that is large, turned or growing would fill the atlas that way. It takes the next size up from a ladder, and is
//! scaled. Above the ladder's top the shader sharpens the edges again.

use caffeine_graphics::{TextEffects, TextLayout};
use caffeine_schema::Color;
use glam::Vec2;

use super::glyphs::{GlyphKey, Glyphs, STEPS};
use super::quad::{Brush, PaintQuad, whole};

/// In pixels to the em.
const LARGEST_FITTED: f32 = 96.0;
/// Above this size, nobody sees a glyph moved to a whole pixel.
const LARGEST_SHIFTED: f32 = 40.0;
const RUNGS_PER_OCTAVE: f32 = 4.0;
const LOWEST_RUNG: f32 = 4.0;

/// One pass over the glyphs of a text.
#[derive(Clone, Copy)]
struct Stroke {
    top_left: Vec2,
    colour: Color,
    /// In ems.
    outline: f32,
}

impl Brush<'_> {
    pub(super) fn text(
        &mut self,
        at: Vec2,
        layout: &TextLayout,
        colour: Color,
        effects: TextEffects,
        glyphs: &mut Glyphs,
    ) {
        let TextEffects { outline, outline_width, shadow, shadow_offset } = effects;
        let reach = if outline.a > 0.0 && outline_width > 0.0 { (outline_width / layout.em()).min(0.25) } else { 0.0 };
        let faded = |other: Color| other.with_alpha(other.a * colour.a.clamp(0.0, 1.0));
        let layers = [
            (reach > 0.0, at + shadow_offset, faded(shadow), reach),
            (true, at + shadow_offset, faded(shadow), 0.0),
            (reach > 0.0, at, faded(outline), reach),
            (true, at, colour, 0.0),
        ];
        for (wanted, top_left, colour, outline) in layers {
            if wanted && colour.a > 0.0 {
                self.stroke(layout, Stroke { top_left, colour, outline }, glyphs);
            }
        }
    }

    fn stroke(&mut self, layout: &TextLayout, stroke: Stroke, glyphs: &mut Glyphs) {
        let axes = self.transform.matrix2;
        let (wide, high) = (layout.em() * axes.x_axis.length(), layout.em() * axes.y_axis.length());
        let size = wide.max(high);
        if !(0.5..f32::INFINITY).contains(&size) {
            return;
        }
        let is_fitted = self.snaps && size <= LARGEST_FITTED && (wide / high - 1.0).abs() < 0.01 && glyphs.has_room();
        let drawn = if is_fitted { size } else { rung_above(size).min(glyphs.largest()) };
        let steps = |pixels: f32| (pixels * STEPS).round() as u16;
        let (key_size, outline) = (steps(drawn), steps(stroke.outline * drawn));
        let to_pixels =
            if is_fitted { glam::Mat2::IDENTITY } else { axes * (layout.em() * STEPS / f32::from(key_size)) };
        let (faces, fill, numbers) =
            (layout.faces(), self.colour(stroke.colour), Vec2::new((size / drawn).max(1.0), 0.0));

        for glyph in layout.glyphs() {
            let mut origin = self.transform.transform_point2(stroke.top_left + glyph.position);
            let Some(face) = faces[usize::from(glyph.face)].as_ref() else { continue };
            if !self.sees(origin, Vec2::splat(size * 2.5)) {
                continue;
            }
            let mut shift = 0;
            if is_fitted && size <= LARGEST_SHIFTED {
                let x = (origin.x * STEPS).round() / STEPS;
                (origin, shift) = (Vec2::new(x.floor(), whole(origin).y), steps(x - x.floor()));
            } else if is_fitted {
                origin = whole(origin);
            }
            let key = GlyphKey { face: face.id(), glyph: glyph.id, size: key_size, shift, outline };
            let Some(slot) = glyphs.get(key, face) else { continue };
            let half = slot.size / 2.0;
            self.add(PaintQuad {
                middle: origin + to_pixels * (slot.corner + half),
                across: to_pixels.x_axis * half.x,
                down: to_pixels.y_axis * half.y,
                numbers,
                more: [slot.place.x, slot.place.y, slot.size.x, slot.size.y],
                fill,
                kind: PaintQuad::GLYPH,
                ..PaintQuad::default()
            });
        }
    }
}

fn rung_above(size: f32) -> f32 {
    ((size.max(LOWEST_RUNG).log2() * RUNGS_PER_OCTAVE - 1e-3).ceil() / RUNGS_PER_OCTAVE).exp2()
}
