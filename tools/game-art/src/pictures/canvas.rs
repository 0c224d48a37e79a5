//! A picture as palette letters, with y pointing down.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgba, RgbaImage};

use super::palette::{CLEAR, rgba};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Canvas {
    pub(super) width: i32,
    pub(super) height: i32,
    pixels: Vec<char>,
    /// Whether what passes an edge comes back in at the opposite one, along x and along y.
    repeats: [bool; 2],
}

/// A sprite from rows of palette letters.
pub(super) fn sprite(rows: &str) -> Canvas {
    from_rows(rows.split_whitespace().collect())
}

/// Sprites of one height, written side by side with spaces between them.
pub(super) fn sprites<const N: usize>(lines: &str) -> [Canvas; N] {
    let words: Vec<&str> = lines.split_whitespace().collect();
    std::array::from_fn(|index| from_rows(words.iter().copied().skip(index).step_by(N).collect()))
}

fn from_rows(rows: Vec<&str>) -> Canvas {
    let width = rows[0].len();
    assert!(rows.iter().all(|row| row.len() == width), "rows of different lengths: {rows:#?}");
    Canvas::from_fn(width as i32, rows.len() as i32, |x, y| rows[y as usize].as_bytes()[x as usize].into())
}

impl Canvas {
    pub(super) fn new(width: i32, height: i32) -> Self {
        Self::from_fn(width, height, |_, _| CLEAR)
    }

    pub(super) fn from_fn(width: i32, height: i32, colour: impl Fn(i32, i32) -> char) -> Self {
        let pixels = (0..width * height).map(|at| colour(at % width, at / width)).collect();
        Self { width, height, pixels, repeats: [false; 2] }
    }

    /// Cells of one size, row by row. A short row ends in empty cells.
    pub(super) fn grid(rows: &[Vec<Canvas>]) -> Self {
        let (width, height) = (rows[0][0].width, rows[0][0].height);
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        let mut grid = Self::new(width * columns as i32, height * rows.len() as i32);
        for (y, row) in (0..).zip(rows) {
            for (x, cell) in (0..).zip(row) {
                assert_eq!((cell.width, cell.height), (width, height), "cell {x} of row {y}");
                grid.stamp(cell, x * width, y * height);
            }
        }
        grid
    }

    pub(super) fn repeating_sideways(self) -> Self {
        Self { repeats: [true, false], ..self }
    }

    pub(super) fn repeating(self) -> Self {
        Self { repeats: [true; 2], ..self }
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let x = if self.repeats[0] { x.rem_euclid(self.width) } else { x };
        let y = if self.repeats[1] { y.rem_euclid(self.height) } else { y };
        ((0..self.width).contains(&x) && (0..self.height).contains(&y)).then(|| (y * self.width + x) as usize)
    }

    /// Clear outside the canvas.
    pub(super) fn get(&self, x: i32, y: i32) -> char {
        self.index(x, y).map_or(CLEAR, |index| self.pixels[index])
    }

    pub(super) fn covers(&self, x: i32, y: i32) -> bool {
        self.get(x, y) != CLEAR
    }

    /// Painting with clear leaves the pixel as it is.
    pub(super) fn set(&mut self, x: i32, y: i32, colour: char) {
        if let Some(index) = self.index(x, y).filter(|_| colour != CLEAR) {
            self.pixels[index] = colour;
        }
    }

    /// Paints `other` with its top left corner at `left`, `top`.
    pub(super) fn stamp(&mut self, other: &Canvas, left: i32, top: i32) {
        for (at, &colour) in (0..).zip(&other.pixels) {
            self.set(left + at % other.width, top + at / other.width, colour);
        }
    }

    /// Each pixel replaced by what `colour` makes of its x, its y and its old colour.
    pub(super) fn map(&self, colour: impl Fn(i32, i32, char) -> char) -> Self {
        Self { repeats: self.repeats, ..Self::from_fn(self.width, self.height, |x, y| colour(x, y, self.get(x, y))) }
    }

    pub(super) fn png(&self) -> Vec<u8> {
        let pixel = |x, y| Rgba(rgba(self.get(x as i32, y as i32)));
        let mut bytes = Vec::new();
        // Flat colours pack better without a filter.
        let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, FilterType::NoFilter);
        let image = RgbaImage::from_fn(self.width as u32, self.height as u32, pixel);
        image.write_with_encoder(encoder).expect("writing to memory succeeds");
        bytes
    }
}
