//! Parallax layers, the farthest first. Each keeps to a few neighbouring colours, so the level stands out before it.

mod cave;
mod meadow;
mod roastery;

use crate::pictures::canvas::Canvas;
use crate::pictures::palette::CLEAR;
use crate::pictures::shapes::{dither, wave};

const WIDTH: i32 = 480;
const HEIGHT: i32 = 270;

pub(super) fn themes() -> [(&'static str, [Canvas; 3]); 3] {
    [("meadow", meadow::layers()), ("cave", cave::layers()), ("roastery", roastery::layers())]
}

fn layer(colour: impl Fn(i32, i32) -> char) -> Canvas {
    Canvas::from_fn(WIDTH, HEIGHT, colour).repeating_sideways()
}

fn empty() -> Canvas {
    layer(|_, _| CLEAR)
}

/// Bands, each given by its colour and its first row, that dither into one another over 16 rows.
fn gradient(bands: &[(char, i32)], x: i32, y: i32) -> char {
    bands.iter().rev().find(|(_, top)| dither(x, y, y - top + 8)).unwrap_or(&bands[0]).0
}

/// A sum of waves, each given by how often it fits in a layer and by its height.
fn swell(x: i32, waves: &[(i32, i32)]) -> i32 {
    // Summed in sixteenths of a pixel, since rounding each wave would fray the line.
    waves.iter().map(|&(count, height)| wave((x + 37 * count) * count, WIDTH, 16 * height)).sum::<i32>().div_euclid(16)
}

/// Everything below a skyline.
fn land(colour: char, skyline: impl Fn(i32) -> i32) -> Canvas {
    layer(|x, y| if y >= skyline(x) { colour } else { CLEAR })
}

/// How far `x` is to the right of `middle`, by the shorter way round a layer.
fn offset(x: i32, middle: i32) -> i32 {
    (x - middle + WIDTH / 2).rem_euclid(WIDTH) - WIDTH / 2
}
