//! The lawn at night, its fence, and what is drawn flat on it.

use fastrand::Rng;

use crate::pictures::canvas::{Canvas, sprite, sprites};
use crate::pictures::palette::CLEAR;
use crate::pictures::shapes::{ball, column, dither, wave};

const SIZE: i32 = 256;

/// Dark and flat, so that everything on it stands out. It has just enough marks to show motion.
pub(super) fn ground() -> Canvas {
    let moonlit = |x: i32, y: i32| {
        let (x, y) = (x + wave(y, 64, 5) + wave(y, 16, 1), y + wave(x, 128, 9) + wave(x, 32, 3));
        wave(x + y, SIZE, 20)
            + wave(2 * x - y + 40, SIZE, 24)
            + wave(3 * y - x, SIZE, 22)
            + wave(3 * x + 2 * y, SIZE, 12)
    };
    // Each column is shifted a little, which frays the patches' edges into blades.
    let blade = |x: i32| [0, 2, 4, 1, 0, 3, 1, 0][x as usize % 8];
    let patches = Canvas::from_fn(SIZE, SIZE, |x, y| if moonlit(x, y + blade(x)) > -8 { 'P' } else { 'D' });
    let mut ground = patches.repeating();

    let tufts: [Canvas; 3] = sprites(
        "
        ..1.. ..... .1...
        1.1.1 1..1. .1.1.
        1.1.1 .1.1. ..11.",
    );
    let finds: [Canvas; 4] = sprites(
        "
        ....... .s..... ....... .......
        ..ssd.. sms..s. ..NBN.. .F...F.
        .sdddd. .s..sms .NNNNN. FFF.FFF
        .ddddnd .F...s. ...s... .F.F.F.
        DDnnnDD .F...F. ..DsD.. ..FFF..",
    );
    let mut rng = Rng::with_seed(3);
    // One mark to a square keeps them from clumping.
    let mut scatter = |square: i32| {
        let across = SIZE / square;
        let mut within = |at: i32| at * square + rng.i32(0..square - 6);
        (0..across * across).map(|at| (within(at % across), within(at / across))).collect::<Vec<_>>()
    };
    for (at, (x, y)) in scatter(21).into_iter().enumerate() {
        let colour = match ground.get(x, y) {
            'D' => "P",
            _ if at % 4 == 0 => "F",
            _ => "D",
        };
        ground.stamp(&tufts[at % 3].recoloured("1", colour), x, y);
    }
    for (at, (x, y)) in scatter(64).into_iter().enumerate() {
        ground.stamp(&finds[(at + at / 4) % 4], x, y);
    }
    ground
}

/// Joins its neighbours to the sides.
pub(super) fn fence() -> Canvas {
    sprite(
        "
        ......kkkk......
        .....kttcck.....
        .....ktccbk.....
        kkkkkkcbbrkkkkkk
        cccccecbbreccccc
        bbrbbecbmrebbbrb
        kkkkkkcbbrkkkkkk
        .....kcbbrk.....
        kkkkkkcrbrkkkkkk
        cccccecbbreccccc
        brbbbecbmrebbrbb
        kkkkkkcbbrkkkkkk
        .....kbbrrk.....
        ....FkbrrekF....
        ...DFFkFkkFFD...
        ....DDDDDDDD....",
    )
}

/// White, to be tinted: a solid edge that thins out inwards.
pub(super) fn ring() -> Canvas {
    ball(64, 64, "w").map(|x, y, colour| {
        let radius = ((2 * x - 63).pow(2) + (2 * y - 63).pow(2)).isqrt() / 2;
        let cover = match radius {
            30.. => 16,
            27.. => 8,
            24.. => 4,
            20.. => 1,
            _ => 0,
        };
        if dither(x, y, cover) { colour } else { CLEAR }
    })
}

/// Opaque, so a game chooses its strength with a tint.
pub(super) fn shadow() -> Canvas {
    ball(12, 5, "k")
}

/// The fence where it runs up and down the screen.
pub(super) fn fence_side() -> Canvas {
    let post = fence().map(|x, y, colour| if (5..11).contains(&x) && y < 9 { colour } else { CLEAR });
    column(4, 16, "kcbk").centred(16).with(&post.recoloured("e", "k"), 0, 0)
}
