//! The title: the hero's portrait between two bouncing words.

use crate::pictures::canvas::{Canvas, sprite};
use crate::pictures::lettering::{Style, plated, word};
use crate::pictures::shapes::{ball, block};

fn portrait() -> Canvas {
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
    figure.with(&leaf.inked(), 8, 0).with(&shoe.mirrored(), 2, 52).with(&shoe, 22, 52).with(&bean.inked(), 3, 8)
}

pub(super) fn logo() -> Canvas {
    let crema = Style { height: 32, pen: 9, face: "wffftt", side: 'b' };
    let gold = Style { face: "yyYYOO", side: 'W', ..crema };
    let logo = Canvas::new(236, 62)
        .with(&word("BEAN", &[4, 1, 3, 0], &crema), 0, 11)
        .with(&word("RUN", &[0, 3, 1], &gold), 152, 12)
        .with(&portrait(), 109, 0);
    plated(&logo, 'e', 'f')
}
