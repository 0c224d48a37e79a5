//! The title: moonlit and lamplit words, beside a sleeping moon.

use crate::pictures::canvas::{Canvas, sprite};
use crate::pictures::lettering::{Style, plated, word};
use crate::pictures::palette::CLEAR;
use crate::pictures::shapes::ball;

fn moon() -> Canvas {
    let bite = ball(46, 46, "k");
    let mut moon = ball(60, 60, "OYyyy").map(|x, y, colour| if bite.covers(x - 22, y + 1) { CLEAR } else { colour });
    moon.dab(&ball(9, 7, "y"), (24, 33));
    for (size, at) in [(6, (12, 16)), (4, (6, 28)), (5, (30, 53))] {
        moon.dab(&ball(size, size, "Y").rimmed(-1, -1, 'O'), at);
    }
    moon.dab(&ball(6, 4, "p"), (14, 36));
    moon.line('r', &[(12, 27), (14, 29), (17, 29), (19, 27)]);
    moon.line('r', &[(18, 41), (21, 44), (25, 45), (28, 44)]);
    moon.inked()
}

pub(super) fn logo() -> Canvas {
    let moonlit = Style { height: 22, pen: 7, face: "hhIISS", side: 'N' };
    let lamplit = Style { face: "yyYYOO", side: 'W', ..moonlit };
    let snore = sprite("vvvvvv ...vv. ..vv.. .vv... VVVVVV").inked();
    let star = sprite("...y... ...y... ..ywy.. yywwwyy ..ywy.. ...y... ...y...").inked();
    let logo = Canvas::new(190, 68)
        .with(&ball(60, 60, "n"), 1, 5)
        .with(&moon(), 0, 4)
        .with(&snore, 34, 25)
        .with(&snore.stretched(2, 2), 43, 15)
        .with(&word("NIGHT", &[0; 5], &moonlit), 62, 0)
        .with(&word("SHIFT", &[0; 5], &lamplit), 70, 33)
        .with(&star, 174, 17)
        .with(&star, 48, 32);
    plated(&logo, 'n', 'V')
}
