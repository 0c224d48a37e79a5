use std::ops::Range;
use std::sync::{Arc, Weak};

use caffeine_schema::Rect;
use glam::Vec2;
use unicode_segmentation::UnicodeSegmentation;

use super::{Face, TextStyle};

/// A glyph in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    /// Its origin on the baseline.
    pub position: Vec2,
    /// Its number in its face.
    pub id: u16,
    /// An index into [`TextLayout::faces`].
    pub face: u8,
}

/// The room that a grapheme takes in its line.
pub(super) struct Cell {
    pub(super) bytes: Range<usize>,
    pub(super) left: f32,
    pub(super) right: f32,
    /// Whether it is read from right to left.
    pub(super) is_reversed: bool,
}

impl Cell {
    /// The places of the caret before and after it.
    fn ends(&self) -> [(usize, f32); 2] {
        let (before, after) = if self.is_reversed { (self.right, self.left) } else { (self.left, self.right) };
        [(self.bytes.start, before), (self.bytes.end, after)]
    }
}

pub(super) struct Line {
    /// Its first byte.
    pub(super) start: usize,
    pub(super) left: f32,
    pub(super) width: f32,
    pub(super) glyphs: Range<usize>,
    /// In the order of their bytes.
    pub(super) cells: Range<usize>,
}

/// A text that has been shaped and broken into lines. Places are in pixels from its top left, with y down.
pub struct TextLayout {
    /// A cached layout must not keep a font that has been unloaded.
    faces: [Weak<Face>; 2],
    em: f32,
    line_height: f32,
    width: f32,
    /// The bytes that a caret can stand at, both ends included.
    stops: Vec<usize>,
    pub(super) glyphs: Vec<Glyph>,
    pub(super) cells: Vec<Cell>,
    pub(super) lines: Vec<Line>,
}

impl TextLayout {
    /// The width of its widest line, and the height of all lines. An empty text has one line.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width, self.lines.len() as f32 * self.line_height)
    }

    /// How many lines it has.
    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// From one line to the next.
    pub fn line_height(&self) -> f32 {
        self.line_height
    }

    /// The size of its font.
    pub fn em(&self) -> f32 {
        self.em
    }

    /// What to draw.
    pub fn glyphs(&self) -> &[Glyph] {
        &self.glyphs
    }

    /// Its own face and the fallback, as far as they are still loaded.
    pub fn faces(&self) -> [Option<Arc<Face>>; 2] {
        self.faces.each_ref().map(Weak::upgrade)
    }

    /// The caret before a byte, or before the grapheme that the byte is in. It has no width, and is one line high.
    pub fn caret(&self, byte: usize) -> Rect {
        let byte = self.stop_at(byte);
        let row = self.lines.partition_point(|line| line.start <= byte).saturating_sub(1);
        let line = &self.lines[row];
        let cell = self.cells[line.cells.clone()].iter().rfind(|cell| cell.bytes.start <= byte);
        let x = cell.map_or(line.left, |cell| cell.ends()[usize::from(byte >= cell.bytes.end)].1);
        Rect::new(x, row as f32 * self.line_height, 0.0, self.line_height)
    }

    /// The byte of the caret that is nearest to a point.
    pub fn index_at(&self, point: Vec2) -> usize {
        let row = ((point.y / self.line_height) as usize).min(self.lines.len() - 1);
        let (line, x) = (&self.lines[row], point.x.clamp(-1.0, self.width + 1.0));
        // A caret at the end of a line that was broken inside a word would show on the next.
        let next_line = self.lines.get(row + 1).map_or(usize::MAX, |next| next.start);
        let ends = self.cells[line.cells.clone()].iter().flat_map(Cell::ends).filter(|&(byte, _)| byte < next_line);
        let nearest = ends.min_by(|a, b| (a.1 - x).abs().total_cmp(&(b.1 - x).abs()));
        self.stop_at(nearest.map_or(line.start, |(byte, _)| byte))
    }

    /// The rectangles behind a range of bytes: one a line, or more where directions of writing mix.
    pub fn selection(&self, bytes: Range<usize>) -> impl Iterator<Item = Rect> + '_ {
        /// Cells that are closer than this are one stretch.
        const GAP: f32 = 0.5;
        let Range { start, end } = bytes;
        self.lines.iter().enumerate().flat_map(move |(row, line)| {
            let cells = self.cells[line.cells.clone()].iter();
            let mut cells = cells.filter(move |cell| (start..end).contains(&cell.bytes.start)).peekable();
            std::iter::from_fn(move || {
                let &Cell { mut left, mut right, .. } = cells.next()?;
                while let Some(cell) = cells.next_if(|cell| cell.left <= right + GAP && cell.right >= left - GAP) {
                    (left, right) = (left.min(cell.left), right.max(cell.right));
                }
                Some(Rect::new(left, row as f32 * self.line_height, right - left, self.line_height))
            })
        })
    }

    /// The place of a caret that is one grapheme before a byte, or 0.
    pub fn previous(&self, byte: usize) -> usize {
        self.stop_at(byte.min(self.end()).saturating_sub(1))
    }

    /// The place of a caret that is one grapheme after a byte, or the end.
    pub fn next(&self, byte: usize) -> usize {
        self.stops.get(self.stops.partition_point(|&stop| stop <= byte)).copied().unwrap_or(self.end())
    }

    /// One with no line yet.
    pub(super) fn blank(text: &str, style: &TextStyle, faces: [Weak<Face>; 2]) -> Self {
        let stops = text.grapheme_indices(true).map(|(at, _)| at).chain([text.len()]).collect();
        let (glyphs, cells, lines) = Default::default();
        let (em, line_height) = (style.size, style.size * style.line_height);
        Self { faces, em, line_height, width: 0.0, stops, glyphs, cells, lines }
    }

    /// Shares the room of a cluster, such as a ligature, among its graphemes.
    pub(super) fn add_cluster(&mut self, cluster: Cell) {
        let Range { start, end } = cluster.bytes;
        let after = &self.stops[self.stops.partition_point(|&stop| stop <= start)..];
        let inside = &after[..after.partition_point(|&stop| stop < end)];
        let [(_, from), (_, to)] = cluster.ends();
        let (step, mut start) = ((to - from) / (inside.len() + 1) as f32, start);
        for (index, &end) in inside.iter().chain([&end]).enumerate() {
            let (before, after) = (from + step * index as f32, from + step * (index + 1) as f32);
            self.cells.push(Cell { bytes: start..end, left: before.min(after), right: before.max(after), ..cluster });
            start = end;
        }
    }

    /// Moves each line right by a `share` of what it is narrower than the widest.
    pub(super) fn align(&mut self, share: f32) {
        self.width = self.lines.iter().map(|line| line.width).fold(0.0, f32::max);
        for line in &mut self.lines {
            line.left = (self.width - line.width) * share;
            self.glyphs[line.glyphs.clone()].iter_mut().for_each(|glyph| glyph.position.x += line.left);
            for cell in &mut self.cells[line.cells.clone()] {
                (cell.left, cell.right) = (cell.left + line.left, cell.right + line.left);
            }
        }
    }

    /// About how much memory it takes.
    pub(super) fn bytes(&self) -> usize {
        let Self { stops, glyphs, cells, lines, .. } = self;
        let lists = size_of_val(&stops[..]) + size_of_val(&glyphs[..]) + size_of_val(&cells[..]);
        size_of::<Self>() + lists + size_of_val(&lines[..])
    }

    fn end(&self) -> usize {
        self.stops[self.stops.len() - 1]
    }

    fn stop_at(&self, byte: usize) -> usize {
        self.stops[self.stops.partition_point(|&stop| stop <= byte) - 1]
    }
}
