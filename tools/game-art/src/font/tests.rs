use std::collections::BTreeSet;

use swash::FontRef;
use swash::scale::{Render, ScaleContext, Source};

use super::{files, glyphs, outline};

#[test]
fn the_committed_fonts_are_what_the_code_makes() {
    for (name, bytes) in files() {
        assert!(std::fs::read(crate::folder().join(&name)).unwrap() == bytes, "{name} is stale: run game-art");
    }
}

#[test]
fn every_printable_ascii_character_has_a_glyph_of_its_own() {
    let glyphs = glyphs::all();
    let drawings: BTreeSet<_> = (' '..='~').map(|name| &glyphs[&name].ink).collect();
    assert_eq!(drawings.len(), 95);
}

#[test]
fn the_engines_rasteriser_gives_back_each_drawing_at_size_8() {
    let (_, bytes) = &files()[0];
    let font = FontRef::from_index(bytes, 0).unwrap();
    let mut context = ScaleContext::new();
    let mut scaler = context.builder(font).size(8.0).build();
    for (name, glyph) in glyphs::all() {
        let id = font.charmap().map(name);
        assert_eq!(font.glyph_metrics(&[]).scale(8.0).advance_width(id), f32::from(glyph.width + 1), "{name}");
        let image = Render::new(&[Source::Outline]).render(&mut scaler, id).unwrap_or_default();
        assert!(image.data.iter().all(|cover| [0, 255].contains(cover)), "{name} is blurred");
        let (left, top, width) = (image.placement.left, image.placement.top, image.placement.width as i32);
        let inked = (0..).zip(image.data).filter(|&(_, cover)| cover > 0);
        let ink: BTreeSet<_> =
            inked.map(|(at, _)| ((left + at % width) as i16, (top - 1 - at / width) as i16)).collect();
        assert_eq!(ink, glyph.ink, "{name}");
    }
}

#[test]
fn a_ring_of_pixels_is_one_contour_round_it_and_one_the_other_way_inside() {
    let ring = (0..9).filter(|&at| at != 4).map(|at| (at % 3, at / 3)).collect();
    assert_eq!(outline::trace(&ring), [[(0, 0), (0, 3), (3, 3), (3, 0)], [(1, 1), (2, 1), (2, 2), (1, 2)]]);
}
