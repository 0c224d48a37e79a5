//! From a string to glyphs in lines. It is the only user of `cosmic-text`.

use std::ops::Range;
use std::sync::Arc;

use cosmic_text::{
    Align, Attrs, AttrsList, Family, FontSystem, Hinting, LayoutGlyph, ShapeLine, Shaping, Wrap, fontdb,
};
use glam::Vec2;

use super::layout::{Cell, Line};
use super::{Face, Glyph, TextAlign, TextLayout, TextStyle};

const OWN: &str = "own";
/// In spaces.
const TAB_WIDTH: u16 = 4;
/// All that ends a paragraph for the bidirectional algorithm, and the line separator.
const BREAKS: [char; 8] = ['\n', '\r', '\x1c', '\x1d', '\x1e', '\u{85}', '\u{2028}', '\u{2029}'];
/// So that a text still fits the width that it was measured to have.
const WRAP_SLACK: f32 = 0.01;

/// Sets text in one face, with a second for the glyphs that it lacks.
pub(super) struct Shaper {
    system: FontSystem,
    attributes: AttrsList,
    own: fontdb::ID,
    faces: [Arc<Face>; 2],
    /// How far the baseline lies below the middle of a line, in ems.
    drop: f32,
}

impl Shaper {
    pub(super) fn new(face: &Arc<Face>, fallback: &Arc<Face>) -> Option<Self> {
        let (mut faces, weight) = (fontdb::Database::new(), fontdb::Weight(face.weight));
        // Both are described by us and not by their files, so that the choice between them is ours.
        let mut add = |face: &Face, name: &str| {
            faces.push_face_info(fontdb::FaceInfo {
                id: fontdb::ID::dummy(),
                source: fontdb::Source::Binary(Arc::clone(&face.data)),
                index: 0,
                families: vec![(name.into(), fontdb::Language::English_UnitedStates)],
                post_script_name: name.into(),
                style: fontdb::Style::Normal,
                weight,
                stretch: fontdb::Stretch::Normal,
                monospaced: false,
            })
        };
        let own = add(face, OWN);
        if !Arc::ptr_eq(face, fallback) {
            add(fallback, "fallback");
        }
        let mut system = FontSystem::new_with_locale_and_db("en-US".into(), faces);
        let font = system.get_font(own, weight)?;
        let metrics = Some(font.metrics()).filter(|metrics| metrics.units_per_em >= 16)?;
        Some(Self {
            drop: (metrics.ascent + metrics.descent) / f32::from(metrics.units_per_em) / 2.0,
            attributes: AttrsList::new(&Attrs::new().family(Family::Name(OWN)).weight(weight)),
            faces: [face, fallback].map(Arc::clone),
            system,
            own,
        })
    }

    /// `style` has been made valid.
    pub(super) fn set(&mut self, text: &str, style: &TextStyle, wrap: Option<f32>) -> TextLayout {
        let mut layout = TextLayout::blank(text, style, self.faces.each_ref().map(Arc::downgrade));
        let (width, wrapping) = wrap.map_or((None, Wrap::None), |wrap| (Some(wrap + WRAP_SLACK), Wrap::WordOrGlyph));
        for paragraph in paragraphs(text) {
            let words = &text[paragraph.clone()];
            let mut shaped = ShapeLine::new(&mut self.system, words, &self.attributes, Shaping::Advanced, TAB_WIDTH);
            self.space_lone_accents(&mut shaped, words);
            let first = layout.lines.len();
            for line in shaped.layout(style.size, width, wrapping, Some(Align::Left), None, Hinting::Disabled) {
                // A paragraph that begins with a space and then a word too long for a line has an empty line.
                if let Some(start) = line.glyphs.iter().map(|glyph| glyph.start).min() {
                    let start = paragraph.start + if layout.lines.len() == first { 0 } else { start };
                    self.add_line(&mut layout, start, paragraph.start, &line.glyphs);
                }
            }
            if layout.lines.len() == first {
                self.add_line(&mut layout, paragraph.start, paragraph.start, &[]);
            }
        }
        layout.align(match style.align {
            TextAlign::Left => 0.0,
            TextAlign::Center => 0.5,
            TextAlign::Right => 1.0,
        });
        layout
    }

    /// Our Noto Sans takes accents that stand alone, such as the backtick, for combining ones, and so gives them no room.
    fn space_lone_accents(&self, line: &mut ShapeLine, text: &str) {
        let is_accent = |it| matches!(it, '`' | '¨' | '´' | '¸' | '\u{2b9}'..='\u{2ff}' | '\u{374}'..='\u{385}' | '\u{1fbd}'..='\u{1ffe}');
        let glyphs = line.spans.iter_mut().flat_map(|span| &mut span.words).flat_map(|word| &mut word.glyphs);
        for glyph in glyphs.filter(|glyph| glyph.x_advance == 0.0) {
            if text.get(glyph.start..glyph.end).and_then(|cluster| cluster.parse().ok()).is_some_and(is_accent) {
                let metrics = self.faces[usize::from(glyph.font_id != self.own)].file().glyph_metrics(&[]).scale(1.0);
                (glyph.x_advance, glyph.x_offset, glyph.y_offset) = (metrics.advance_width(glyph.glyph_id), 0.0, 0.0);
            }
        }
    }

    /// Adds a line that begins at the byte `start`. Its glyphs count their bytes from `base`.
    fn add_line(&self, layout: &mut TextLayout, start: usize, base: usize, glyphs: &[LayoutGlyph]) {
        // A tab in a font whose space has no width is not a number, and neither is what follows it.
        let glyphs = || glyphs.iter().filter(|glyph| (glyph.x + glyph.w).is_finite());
        let left = glyphs().map(|glyph| glyph.x).fold(f32::INFINITY, f32::min);
        let width = glyphs().map(|glyph| glyph.x + glyph.w - left).fold(0.0, f32::max);
        let baseline = (layout.lines.len() as f32 + 0.5) * layout.line_height() + self.drop * layout.em();
        let (first_glyph, first_cell) = (layout.glyphs.len(), layout.cells.len());

        let mut cluster: Option<Cell> = None;
        for glyph in glyphs() {
            let (x, offset) = (glyph.x - left, Vec2::new(glyph.x_offset, -glyph.y_offset) * layout.em());
            let face = u8::from(glyph.font_id != self.own);
            layout.glyphs.push(Glyph { position: Vec2::new(x, baseline) + offset, id: glyph.glyph_id, face });

            let bytes = base + glyph.start..base + glyph.end;
            match &mut cluster {
                Some(cell) if cell.bytes == bytes => {
                    (cell.left, cell.right) = (cell.left.min(x), cell.right.max(x + glyph.w))
                }
                _ => {
                    let next = Cell { bytes, left: x, right: x + glyph.w, is_reversed: glyph.level.is_rtl() };
                    cluster.replace(next).into_iter().for_each(|whole| layout.add_cluster(whole));
                }
            }
        }
        cluster.into_iter().for_each(|whole| layout.add_cluster(whole));
        layout.cells[first_cell..].sort_by_key(|cell| cell.bytes.start);
        let (glyphs, cells) = (first_glyph..layout.glyphs.len(), first_cell..layout.cells.len());
        layout.lines.push(Line { start, left: 0.0, width, glyphs, cells });
    }
}

/// The bytes of each paragraph, without its break. There is always at least one.
fn paragraphs(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next.take()?;
        let Some((at, found)) = text[start..].match_indices(BREAKS).next() else { return Some(start..text.len()) };
        let end = start + at;
        next = Some(end + if text[end..].starts_with("\r\n") { 2 } else { found.len() });
        Some(start..end)
    })
}
