//! Reads the drawings, and puts accents on letters.

use std::collections::{BTreeMap, BTreeSet};

/// Bands of drawings. A band's first line names its characters, the next seven stand on the baseline, and any more
/// hang below it.
const DRAWINGS: &str = include_str!("glyphs.txt");

pub(super) const CAP_HEIGHT: i16 = 7;

/// A mark, the letters that take it, and what they become.
const ACCENTED: [(char, &str, &str); 6] = [
    ('`', "AEIOUaeıou", "ÀÈÌÒÙàèìòù"),
    ('´', "AEIOUYaeıouy", "ÁÉÍÓÚÝáéíóúý"),
    ('ˆ', "AEIOUaeıou", "ÂÊÎÔÛâêîôû"),
    ('¨', "AEIOUaeıouy", "ÄËÏÖÜäëïöüÿ"),
    ('˜', "ANOano", "ÃÑÕãñõ"),
    ('¸', "Cc", "Çç"),
];

/// Pixels to the right of the pen and above the baseline.
pub(super) type Point = (i16, i16);

#[derive(Clone, Default)]
pub(super) struct Glyph {
    /// In pixels, without the gap before the next glyph.
    pub(super) width: i16,
    /// The lower left corner of each inked pixel.
    pub(super) ink: BTreeSet<Point>,
}

impl Glyph {
    /// With `mark` centred on it: a pixel clear of its top, unless the mark is drawn below the baseline.
    fn accented(&self, mark: &Self) -> Self {
        let top = self.ink.iter().map(|(_, y)| y + 1).max().unwrap_or(0);
        let foot = mark.ink.iter().map(|&(_, y)| y).min().unwrap_or(0);
        let rise = if foot < 0 { 0 } else { top + 1 - foot };
        let width = self.width.max(mark.width);
        let letter = self.ink.iter().map(|(x, y)| (x + (width - self.width) / 2, *y));
        let mark = mark.ink.iter().map(|(x, y)| (x + (width - mark.width + 1) / 2, y + rise));
        Self { width, ink: letter.chain(mark).collect() }
    }
}

pub(super) fn all() -> BTreeMap<char, Glyph> {
    let mut glyphs = BTreeMap::from([' ', '\u{a0}'].map(|space| (space, Glyph { width: 2, ink: BTreeSet::new() })));
    let mut lines = DRAWINGS.lines();
    while let Some(heading) = lines.next() {
        let names: Vec<char> = heading.chars().filter(|&name| name != ' ').collect();
        for (row, y) in lines.by_ref().take_while(|row| !row.is_empty()).zip((-CAP_HEIGHT..CAP_HEIGHT).rev()) {
            assert_eq!(row.split_whitespace().count(), names.len(), "a row under {heading}");
            for (&name, pixels) in names.iter().zip(row.split_whitespace()) {
                let glyph = glyphs.entry(name).or_default();
                glyph.width = pixels.len() as i16;
                glyph.ink.extend(pixels.match_indices('#').map(|(x, _)| (x as i16, y)));
            }
        }
    }
    for (mark, letters, names) in ACCENTED {
        for (letter, name) in letters.chars().zip(names.chars()) {
            glyphs.insert(name, glyphs[&letter].accented(&glyphs[&mark]));
        }
    }
    glyphs
}
