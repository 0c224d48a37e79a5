//! Shapes, waves and dithering, in integers so that every machine draws the same pixels.

use super::canvas::Canvas;
use super::palette::{CLEAR, step};

pub(super) type Point = (i32, i32);

/// What stands for 1 in the fractions of this file.
const ONE: i32 = 1024;

pub(super) fn block(width: i32, height: i32, colour: char) -> Canvas {
    Canvas::from_fn(width, height, |_, _| colour)
}

/// An ellipsoid lit from the upper left, in a ramp from dark to light. A ramp of one colour gives a flat ellipse.
pub(super) fn ball(width: i32, height: i32, ramp: &str) -> Canvas {
    Canvas::from_fn(width, height, |x, y| {
        let (x, y) = ((2 * x + 1 - width) * ONE / width, (2 * y + 1 - height) * ONE / height);
        let Some(z) = (ONE * ONE - x * x - y * y).checked_isqrt() else { return CLEAR };
        let light = (2 * z - x - 2 * y) / 3;
        step(ramp, (light + ONE / 2) * (2 * ramp.len() as i32 - 1) / (3 * ONE))
    })
}

/// An upright cylinder, with the colours of `profile` spread from its left to its right.
pub(super) fn column(width: i32, height: i32, profile: &str) -> Canvas {
    Canvas::from_fn(width, height, |x, _| step(profile, (2 * x + 1) * profile.len() as i32 / (2 * width)))
}

/// Close to a sine: two parabolas, which repeat every `period` and reach `height` either way.
pub(super) fn wave(at: i32, period: i32, height: i32) -> i32 {
    let phase = at.rem_euclid(period) * 2 * ONE / period;
    let arch = 4 * (phase % ONE) * (ONE - phase % ONE) / ONE;
    (arch * height + ONE / 2) / ONE * if phase < ONE { 1 } else { -1 }
}

/// The point of a circle around 0, 0 that lies so many degrees clockwise from its right.
pub(super) fn around(degrees: i32, radius: i32) -> Point {
    let (x, y) = (wave(degrees + 90, 360, ONE), wave(degrees, 360, ONE));
    let length = (x * x + y * y).isqrt();
    let scale = |part: i32| (part * radius + part.signum() * length / 2) / length;
    (scale(x), scale(y))
}

/// An ordered dither, which is true for `sixteenths` of all pixels.
pub(super) fn dither(x: i32, y: i32, sixteenths: i32) -> bool {
    const ORDER: [[i32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    ORDER[(y & 3) as usize][(x & 3) as usize] < sixteenths
}

impl Canvas {
    /// Paints `other` with its middle at a point.
    pub(super) fn dab(&mut self, other: &Canvas, (x, y): Point) {
        self.stamp(other, x - other.width / 2, y - other.height / 2);
    }

    /// Drags `pen` in straight lines from each point to the next.
    pub(super) fn stroke(&mut self, pen: &Canvas, points: &[Point]) {
        for pair in points.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1);
            for done in 0..=steps {
                let along = |from: i32, to: i32| from + (2 * (to - from) * done + steps).div_euclid(2 * steps);
                self.dab(pen, (along(from.0, to.0), along(from.1, to.1)));
            }
        }
    }

    pub(super) fn line(&mut self, colour: char, points: &[Point]) {
        self.stroke(&block(1, 1, colour), points);
    }
}
