//! The hero from close up, for the title and the ending.

use crate::pictures::canvas::{Canvas, sprite};
use crate::pictures::palette::CLEAR;
use crate::pictures::shapes::{ball, block, wave};
use crate::pictures::sheet::Clip;

/// 36 by 52 pixels.
fn head() -> Canvas {
    let mut bean = ball(34, 42, "bbccct");
    let crease = [(15, 1), (11, 6), (8, 13), (9, 21), (11, 28), (11, 34), (13, 39)];
    bean.stroke(&block(2, 1, 't'), &crease[..5].iter().map(|&(x, y)| (x + 1, y + 1)).collect::<Vec<_>>());
    bean.stroke(&block(2, 2, 'r'), &crease);
    let eye = ball(7, 11, "w").with(&ball(4, 7, "k"), 3, 2).with(&block(1, 2, 'w'), 4, 3);
    let smile = sprite(
        "
        eeeeeeeee
        ewwwwwwwe
        .eeeeeee.
        .eeRRRee.
        ..eRpRe..
        ...eee...",
    );
    bean.stamp(&ball(5, 3, "p"), 12, 23);
    let bean = bean.with(&eye, 15, 11).with(&eye, 24, 11).with(&smile, 19, 25);
    let leaf = sprite(
        "
        LLLLLL..........
        GLyyLLLLL.......
        GGLLyyLLLL......
        .GGGLLLLLLL.....
        .FGGGGGLLLG.....
        ..FFGGGGGLGG....
        ....FFFFF.GG....
        ...........GG...
        ...........GF...",
    );
    Canvas::new(36, 52).with(&leaf.inked(), 5, 0).with(&bean.inked(), 0, 8)
}

/// 42 by 62 pixels.
pub(super) fn standing() -> Canvas {
    let shoe = sprite(
        "
        ..RRRRwR.......
        .ORRRRRwROOO...
        .RRRRRwRROppOR.
        WRRRRRRRRRRRRRR
        WWRRRRRRRRRRRRW
        wwwwwwwwwwwwwww
        .lllllllllllll.",
    )
    .inked();
    let mut figure = Canvas::new(42, 62);
    figure.stroke(&block(3, 3, 'k'), &[(14, 53), (17, 46), (24, 46), (26, 53)]);
    figure.with(&shoe.mirrored(), 2, 52).with(&shoe, 22, 52).with(&head(), 3, 0)
}

/// 84 by 50 pixels, with the middle of the coffee at 36, 9.
fn cup() -> Canvas {
    let bowl = ball(68, 76, "w");
    let bowl = Canvas::from_fn(68, 38, |x, y| {
        // The band follows the curve of the rim.
        let is_band = (7..13).contains(&(y - (34 * 34 - (x - 34).pow(2)).isqrt() / 4 + 2));
        match bowl.get(x, y + 38) {
            CLEAR => CLEAR,
            _ if is_band && x > 54 => 'W',
            _ if is_band => 'R',
            _ if !bowl.covers(x + 3, y + 40) => 'm',
            _ if !bowl.covers(x + 11, y + 42) => 'l',
            _ => 'w',
        }
    });
    let hole = ball(13, 14, "k");
    let handle = ball(23, 24, "mlw").map(|x, y, colour| if hole.covers(x - 5, y - 5) { CLEAR } else { colour });
    let saucer = ball(74, 10, "Y").rimmed(0, 1, 'O').with(&ball(66, 7, "lww"), 4, 0);
    let mut cup = Canvas::new(84, 50).with(&saucer, 0, 40).with(&handle, 61, 13).with(&bowl.rimmed(0, 1, 'm'), 2, 9);
    for (width, height, ramp) in [(68, 18, "lww"), (62, 14, "r"), (60, 11, "bc"), (46, 9, "tf")] {
        cup.dab(&ball(width, height, ramp), (36, 9));
    }
    cup
}

/// He bathes in the cup and waves, in a cell of 96 pixels.
pub(super) fn bath() -> Clip {
    let glove = sprite(
        "
        ...ww.ww..
        ww.ww.ww..
        wwwwwwww..
        .wwwwwww.w
        .wwwwwwwww
        .lwwwwwwl.
        ..llwwll..
        ...llll...",
    );
    let frame = |at: i32| {
        let (bob, swing) = (wave(at, 8, 1), wave(at, 4, 2));
        let mut bather = Canvas::new(96, 96);
        for (x, top) in [(65, 8), (74, 20)] {
            for y in top..48 {
                let width = 1 + wave(y - top, 2 * (48 - top), 3);
                bather.dab(&block(width, 1, 'w').rimmed(1, 0, 'h'), (x + wave(y + 3 * at, 24, 2), y));
            }
        }
        bather.stroke(&block(2, 2, 'k'), &[(28, 46), (22, 42), (20 + swing, 33)]);
        bather.dab(&glove.inked(), (20 + swing, 30 + bob));
        bather.stamp(&head(), 24, 7 + bob);
        // The coffee hides him below its line.
        let bather = bather.map(|x, y, colour| if y < (57 - (x - 42).pow(2) / 90).max(50) { colour } else { CLEAR });
        Canvas::new(96, 96).with(&cup().inked(), 5, 44).with(&bather, 0, 0)
    };
    Clip::new("bath", 8, (0..8).map(frame))
}
