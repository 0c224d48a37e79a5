//! The tables that a TrueType font must have. `write-fonts` writes them too, but is many times this crate's size.

use std::collections::BTreeMap;

use super::glyphs::{CAP_HEIGHT, Glyph, Point};
use super::outline::trace;
use super::truetype::{Table, search_fields, words};

/// Font units to a pixel.
const PIXEL: i32 = 128;
const EM: i32 = 8 * PIXEL;
/// With the descent it makes a line of 1.25 em, the engine's default, so that the baseline falls between pixels.
const ASCENT: i32 = 8 * PIXEL;
const DESCENT: i32 = 2 * PIXEL;
/// Seconds from 1904 to 2027, in four words. A fixed date keeps the file the same.
const DATE: [i32; 4] = [0, 0, 0xE75C, 0x9D00];

struct Shape {
    contours: Vec<Vec<Point>>,
    /// Left, bottom, right and top, in font units.
    bounds: [i32; 4],
    advance: i32,
}

impl Shape {
    fn new(glyph: &Glyph) -> Self {
        let contours = trace(&glyph.ink);
        Self { bounds: bounds(&contours.concat()), contours, advance: i32::from(glyph.width + 1) * PIXEL }
    }

    /// Its entry in `glyf`: every point on the curve, as a step from the last, and no hinting.
    fn entry(&self) -> Vec<u8> {
        let points = self.contours.concat();
        if points.is_empty() {
            return Vec::new();
        }
        let mut header = vec![self.contours.len() as i32];
        header.extend(self.bounds);
        header.extend((1..=self.contours.len()).map(|count| self.contours[..count].concat().len() as i32 - 1));
        header.push(0);
        let steps = || points.iter().zip([(0, 0)].iter().chain(&points));
        let across = steps().map(|(to, from)| to.0 - from.0);
        let up = steps().map(|(to, from)| to.1 - from.1);
        let steps: Vec<i32> = across.chain(up).map(|step| i32::from(step) * PIXEL).collect();
        // A contour has an even number of corners, so the flags keep to the even offsets that `loca` needs.
        [words(&header), vec![1; points.len()], words(&steps)].concat()
    }
}

fn bounds(points: &[Point]) -> [i32; 4] {
    let (across, up) = (points.iter().map(|point| point.0), points.iter().map(|point| point.1));
    [across.clone().min(), up.clone().min(), across.max(), up.max()].map(|edge| i32::from(edge.unwrap_or(0)) * PIXEL)
}

pub(super) fn all(glyphs: &BTreeMap<char, Glyph>) -> Vec<Table> {
    // Glyph 0 stands for any character that the font lacks.
    let shapes: Vec<Shape> = [&glyphs[&'\u{fffd}']].into_iter().chain(glyphs.values()).map(Shape::new).collect();
    let codes: Vec<i32> = glyphs.keys().map(|&name| name as i32).collect();
    let count = shapes.len() as i32;
    let most = |measure: fn(&Shape) -> i32| shapes.iter().map(measure).max().unwrap_or(0);
    let bounds = bounds(&shapes.iter().flat_map(|shape| shape.contours.concat()).collect::<Vec<_>>());

    let (mut glyf, mut loca) = (Vec::new(), vec![0]);
    for shape in &shapes {
        glyf.extend(shape.entry());
        loca.push(glyf.len() as i32 / 2);
    }
    // Version, revision, checksum, magic number, flags and em; dates; bounds; style, least size and formats.
    let head = [&[1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 3, EM][..], &DATE, &DATE, &bounds, &[0, 8, 2, 0, 0]];
    // Version and line; the widest advance, least bearings and greatest extent; an upright caret; how many metrics.
    let widest = most(|shape| shape.advance);
    let hhea = [&[1, 0, ASCENT, -DESCENT, 0][..], &[widest, 0, PIXEL, bounds[2]], &[1], &[0; 7], &[count]];
    // Version and counts; no composite glyphs; one zone, and nothing else for hinting.
    let (points, contours) = (most(|it| it.contours.concat().len() as i32), most(|it| it.contours.len() as i32));
    let maxp = [&[1, 0, count, points, contours][..], &[0, 0, 1], &[0; 8]];
    // Version 3, which has no glyph names; no slant; the underline.
    let post = [&[3, 0, 0, 0, -PIXEL, PIXEL][..], &[0; 10]];
    let mean_advance = shapes.iter().map(|shape| shape.advance).sum::<i32>() / count;
    vec![
        (b"OS/2", os2(mean_advance, &codes, bounds[3])),
        (b"cmap", cmap(&codes)),
        (b"glyf", glyf),
        (b"head", words(&head.concat())),
        (b"hhea", words(&hhea.concat())),
        (b"hmtx", shapes.iter().flat_map(|shape| words(&[shape.advance, shape.bounds[0]])).collect()),
        (b"loca", words(&loca)),
        (b"maxp", words(&maxp.concat())),
        (b"name", name()),
        (b"post", words(&post.concat())),
    ]
}

fn os2(mean_advance: i32, codes: &[i32], top: i32) -> Vec<u8> {
    let fields: [&[i32]; 8] = [
        // Version, mean advance, regular weight and width, and free to embed.
        &[4, mean_advance, 400, 5, 0],
        // Subscripts, superscripts and the strikeout.
        &[EM / 2, EM / 2, 0, PIXEL, EM / 2, EM / 2, 0, EM / 2, PIXEL, 3 * PIXEL],
        // No family class or PANOSE number.
        &[0; 6],
        // Basic Latin and Latin-1, and a vendor of four spaces.
        &[0, 3, 0, 0, 0, 0, 0, 0, 0x2020, 0x2020],
        // Regular, with the line below to be used; the first and last character.
        &[0xC0, codes[0], codes[codes.len() - 1]],
        // The line, and the box that Windows clips to.
        &[ASCENT, -DESCENT, 0, top, DESCENT],
        // The Latin 1 code page.
        &[0, 1, 0, 0],
        // The height of x and of capitals, the default and break characters, and no context.
        &[5 * PIXEL, i32::from(CAP_HEIGHT) * PIXEL, 0, 32, 0],
    ];
    words(&fields.concat())
}

/// Format 4, for Windows and Unicode, with a segment for each character and the one that must close them.
fn cmap(codes: &[i32]) -> Vec<u8> {
    let ends = words(&[codes, &[0xFFFF]].concat());
    let deltas: Vec<i32> = codes.iter().zip(1..).map(|(code, glyph)| glyph - code).chain([1]).collect();
    let count = deltas.len() as i32;
    let header = words(&[0, 1, 3, 1, 0, 12, 4, 16 + 8 * count, 0, 2 * count]);
    [header, search_fields(count, 2), ends.clone(), words(&[0]), ends, words(&deltas), vec![0; 2 * deltas.len()]]
        .concat()
}

/// The family, style, identifier, full name, version and PostScript name, in English for Windows.
fn name() -> Vec<u8> {
    let names = ["Caffeine Pixel", "Regular", "Caffeine Pixel 1", "Caffeine Pixel", "Version 1.0", "CaffeinePixel"];
    let mut records = words(&[0, names.len() as i32, 6 + 12 * names.len() as i32]);
    let mut text = Vec::new();
    for (name, id) in names.into_iter().zip(1..) {
        records.extend(words(&[3, 1, 0x409, id, 2 * name.len() as i32, text.len() as i32]));
        text.extend(name.encode_utf16().flat_map(u16::to_be_bytes));
    }
    [records, text].concat()
}
