//! Dust, smoke and sparks, in cells of 16 pixels.

use super::canvas::Canvas;
use super::shapes::{around, ball};
use super::sheet::Clip;

/// From shade to light.
const SMOKE: &str = "mlww";

/// `count` balls of smoke in a circle, the first so many degrees round.
fn wreath(count: i32, degrees: i32, radius: i32, size: i32) -> Canvas {
    let mut cell = Canvas::new(16, 16);
    for (x, y) in (0..count).map(|at| around(degrees + at * 360 / count, radius)) {
        cell.dab(&ball(size, size, SMOKE), (8 + x, 8 + y));
    }
    cell
}

/// A whirl of steam that looks the same every 120 degrees.
pub(super) fn cloud(degrees: i32) -> Canvas {
    let mut cell = Canvas::new(16, 16);
    for (behind, radius, size) in [(75, 7, 2), (45, 6, 4), (0, 3, 7)] {
        cell.stamp(&wreath(3, degrees + 120 - behind, radius, size), 0, 0);
    }
    cell.recoloured("ml", "SI")
}

/// Eight rays between two distances from the middle.
pub(super) fn rays(from: i32, to: i32, colour: char) -> Canvas {
    let mut cell = Canvas::new(16, 16);
    for degrees in (0..360).step_by(45) {
        let reach = if degrees % 90 == 0 { to } else { (to - 1).max(from) };
        cell.line(colour, &[from, reach].map(|radius| around(degrees, radius)).map(|(x, y)| (8 + x, 8 + y)));
    }
    cell
}

/// Rolls away to both sides along the cell's floor.
pub(super) fn dust() -> Clip {
    let frame = |(out, up, size): (i32, i32, i32)| {
        let mut half = Canvas::new(16, 16);
        half.dab(&ball(size, size, "tfw"), (8 + out, 15 - up));
        half.dab(&ball(size / 2, size / 2, "tf"), (7 + out / 2, 15));
        half.mirrored().with(&half, 0, 0)
    };
    Clip::new("dust", 18, [(2, 1, 4), (4, 2, 6), (5, 3, 5), (6, 4, 3), (6, 5, 2)].map(frame)).once()
}

pub(super) fn sparkle() -> Clip {
    let core = |size| ball(size, size, "w");
    let frames = [
        rays(0, 3, 'y').with(&core(3), 7, 7),
        rays(0, 6, 'y').with(&core(5), 6, 6),
        rays(3, 7, 'w'),
        rays(5, 7, 'y'),
        rays(7, 7, 'Y'),
    ];
    Clip::new("sparkle", 18, frames).once()
}

pub(super) fn poof() -> Clip {
    let rings =
        [(0, 3, 8), (10, 5, 6), (20, 6, 4), (25, 7, 2)].map(|(turn, radius, size)| wreath(6, turn, radius, size));
    Clip::new("poof", 18, [ball(10, 10, "w").centred(16)].into_iter().chain(rings)).once()
}
