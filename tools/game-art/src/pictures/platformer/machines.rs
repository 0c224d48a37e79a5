//! The parts of a level that move: springs, lifts, crumbling biscuits and steam vents.

use crate::pictures::canvas::{Canvas, sprite};
use crate::pictures::palette::CLEAR;
use crate::pictures::shapes::{ball, wave};
use crate::pictures::sheet::Clip;

pub(super) fn spring() -> Vec<Clip> {
    let pad = sprite(".OyyOOOOOOOOR. ORRRRRRRRRRRRW .WWWWWWWWWWWW.");
    let coil = sprite(".wwlllm. ....ssmm .wwlllm. mmss....");
    let frame = |height: i32| {
        let coil = Canvas::from_fn(8, height, |x, y| coil.get(x, y % 4));
        let figure = Canvas::new(14, height + 5).with(&pad, 0, 0).with(&coil, 3, 3);
        figure.with(&sprite(".yYYYYYYYYO. YOOOOOOOOOOb"), 1, height + 3).inked().standing(16)
    };
    vec![Clip::new("idle", 1, [frame(4)]), Clip::new("bounce", 20, [1, 9, 8, 2, 6, 3, 4].map(frame)).once()]
}

/// 48 by 8 pixels.
pub(super) fn platform() -> Canvas {
    let half = sprite(
        "
        .yyyylwwwllllllllllllll
        yYYYOmmmmmmmmmmmmmmmmmm
        YYwYOsYYnnYYnnYYnsmmnSI
        YYbYOsYnnYYnnYYnnsmmnBS
        .OOObssssssssssssssssss
        ......dBIIBd...........",
    );
    Canvas::new(46, 6).with(&half, 0, 0).with(&half.mirrored(), 23, 0).inked()
}

/// A ledge of 32 by 8 pixels that gives way.
pub(super) fn biscuit() -> Vec<Clip> {
    let whole = sprite(
        "
        .pwwwppppppwwpppppppppwwppppp.
        pppppppppppppppppppppppppppppp
        tppttpppttttppttppptttppttpptc
        tttbttpttbttttbttpttbttttbtttc
        cttttttttttttttttttttttttttccc
        .cccccccccccccccccccccccccccb.",
    );
    // Pieces are 8 pixels wide, between zigzag cracks.
    let across = |x: i32, y: i32| x + 1 + wave(y, 4, 1);
    let is_crack = |x, y| across(x, y) % 8 == 0 && (2..28).contains(&x);
    let cracked = whole.map(|x, y, colour| if is_crack(x, y) { 'r' } else { colour });
    let shaken = |odd: i32| whole.map(|x, y, _| cracked.get(x, y - (across(x, y) / 8 + odd) % 2)).inked();
    let crumbs = |gone: i32| {
        let is_left = |x, y| (gone / 2 + 1..8 - gone / 2).contains(&(across(x, y) % 8)) && y >= gone;
        whole.map(|x, y, _| if is_left(x, y) { whole.get(x, y - gone / 2) } else { CLEAR }).inked()
    };
    vec![
        Clip::new("whole", 1, [whole.inked()]),
        Clip::new("crack", 14, [shaken(0), shaken(1)]),
        Clip::new("crumble", 16, [0, 2, 3, 4, 5, 6].map(crumbs)).once(),
    ]
}

/// 16 by 48 pixels, with a nozzle in the lowest six rows.
pub(super) fn vent() -> Vec<Clip> {
    let nozzle = sprite(
        "
        .wwlROyyORlms.
        yyykkyyykkyYYk
        YYkkYYYkkYYOkk
        wllllllllllmms",
    );
    // Puffs leave the nozzle `gap` pixels apart, and a loop of four frames moves each to the place of the next.
    let jet = |frame: i32, gap: i32, reach: i32, size: fn(i32) -> i32| {
        let mut cell = Canvas::new(16, 48);
        for risen in (frame * gap / 4..reach).step_by(gap as usize) {
            cell.dab(&ball(size(risen), size(risen), "lhww"), (8 + wave(risen, 13, 2), 42 - risen));
        }
        cell.with(&nozzle.inked(), 0, 42)
    };
    vec![
        Clip::new("idle", 1, [Canvas::new(16, 48).with(&nozzle.inked(), 0, 42)]),
        Clip::new("warn", 12, (0..4).map(|frame| jet(frame, 8, 16, |risen| 5 - risen / 4))),
        Clip::new(
            "blow",
            20,
            (0..4).map(|frame| jet(frame, 6, 40, |risen| (6 + risen / 4).min(2 * (42 - risen)).min(12))),
        ),
    ]
}
