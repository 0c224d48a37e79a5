//! The pictures that the lightning and armour mods bring.

use fastrand::Rng;

use crate::pictures::canvas::{Canvas, sprite};
use crate::pictures::palette::CLEAR;
use crate::pictures::puffs;
use crate::pictures::shapes::{Point, ball, column};
use crate::pictures::sheet::Clip;

pub(super) fn lightning_icon() -> Canvas {
    let bolt = sprite(
        "
        .....wyyyyY.
        ....wyyyyY..
        ....wyyyY...
        ...wyyyY....
        ...yyyYO....
        ..wyyyyyyyY.
        ..yyyyyyyYO.
        .YYYOyyyYO..
        .....yyYO...
        ....yyYO....
        ....yYO.....
        ...yYO......
        ...YO.......
        ..Y.........",
    );
    bolt.inked().centred(16)
}

pub(super) fn armour_icon() -> Canvas {
    let shield = sprite(
        "
        .....wl.....
        ww.wwllll.lm
        wlwlSSBBllmm
        wlSISSBBBNmm
        wlSSSyYBBNmm
        wlSSyyYYBNmm
        llSSyYYOBNms
        llBBBYONNNms
        .lBBBBNNNNs.
        .llBBBNNNms.
        ..llBBNNms..
        ...lmmmms...
        .....ms.....",
    );
    shield.inked().centred(16)
}

/// 16 by 64 pixels. It strikes the middle of the cell's floor.
pub(super) fn strike() -> Clip {
    let bolt = |seed, thickness, core: &str, glow: &str| {
        let mut rng = Rng::with_seed(seed);
        // Long slants, each followed by a sharp step back.
        let bend = |at: i32| (8 + rng.i32(2..6) * (at % 2 * 2 - 1), at / 2 * 14 + at % 2 * rng.i32(1..4));
        let path: Vec<Point> = (1..8).map(bend).chain([(8, 60)]).collect();
        let mut cell = Canvas::new(16, 64);
        cell.stroke(&column(thickness + 2, 2, glow), &path);
        cell.dab(&ball(4 + 4 * thickness, 2 + 2 * thickness, glow), (8, 60));
        cell.stroke(&column(thickness, 1, core), &path);
        cell.dab(&ball(1 + 3 * thickness, 1 + thickness, core), (8, 60));
        cell
    };
    let embers = bolt(2, 0, "I", "B").map(|x, y, colour| if (x + y) % 7 < 3 { colour } else { CLEAR });
    let frames = [bolt(1, 1, "w", "I"), bolt(1, 3, "w", "y"), bolt(2, 2, "w", "S"), bolt(2, 1, "I", "B"), embers];
    Clip::new("strike", 20, frames).once()
}

pub(super) fn spark() -> Clip {
    let flash = armour_icon().silhouette('w');
    let rays = [(3, 6, 'w'), (5, 7, 'I'), (7, 7, 'S')].map(|(from, to, colour)| puffs::rays(from, to, colour));
    let [first, second, last] = rays;
    Clip::new("spark", 16, [flash, first.with(&armour_icon(), 0, 0), second, last]).once()
}
