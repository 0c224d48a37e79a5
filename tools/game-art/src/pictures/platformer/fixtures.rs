//! The tiles that every theme has in colours of its own: ledges, spikes, crates, liquids and signs.

use crate::pictures::canvas::{Canvas, sprite, sprites};
use crate::pictures::palette::{CLEAR, step};
use crate::pictures::shapes::wave;

/// The ramp that things of wood are written in, from dark to light.
pub(super) const WOOD: &str = "erbctf";

/// Left, middle and right.
pub(super) fn ledges() -> [Canvas; 3] {
    let [end, middle] = sprites(
        "
        .kkkkkkkkkkkkkkk kkkkkkkkkkkkkkkk
        kffftttttttfftte tfffttttttftttte
        ktcrccccbbccccbe ccrcccbbbccccrbe
        kcccccbccccccbbe cccccccccccbccbe
        kbbbbbbbbbbbbbre bbbbbbbbbbbbbbre
        .kkkkkkkkkkkkkkk kkkkkkkkkkkkkkkk
        ...kbrk......... ................
        ...kcbk......... ................
        ....kk.......... ................",
    );
    [end.hanging(16), middle.hanging(16), end.mirrored().hanging(16)]
}

pub(super) fn spikes() -> Canvas {
    let spike = sprite(
        "
        ...k....
        ..kwk...
        ..kwk...
        .kwwlk..
        .kwlmk..
        kwwlmmk.
        kwllmsk.
        kRRRWWkk",
    );
    Canvas::new(16, 16).with(&spike, 0, 8).with(&spike, 8, 8)
}

pub(super) fn crate_box() -> Canvas {
    sprite(
        "
        kkkkkkkkkkkkkkkk
        kffftttttttttftk
        kfrccccccccccrbk
        ktceeeeeeeeeecbk
        ktcebbrbbbtccebk
        ktcebbrbbtccbcbk
        ktcebbrbtccrbcbk
        ktcebbrtccrbbcbk
        ktcebbtccrbbbcbk
        ktcebtccrrbbbcbk
        ktcetccrbrbbbcbk
        ktceccrbbrbbbcbk
        ktcttttttttttcbk
        ktrccccccccccrbk
        kcbbbbbbbbbbbbrk
        kkkkkkkkkkkkkkkk",
    )
}

/// One of four frames of a surface. The ramp has four colours, from the depth to the foam.
pub(super) fn surface(ramp: &str, frame: i32) -> Canvas {
    let mut tile = Canvas::from_fn(16, 16, |x, y| match y - 3 - wave(x + 4 * frame, 16, 1) {
        ..0 => CLEAR,
        0 => step(ramp, 3),
        1..3 => step(ramp, 2),
        _ if y < 11 + wave(x - 4 * frame, 16, 1) => step(ramp, 1),
        _ => step(ramp, (y < 14 && (x + y) % 2 == 0).into()),
    });
    let bubbles: [Canvas; 4] = sprites(
        "
        ... .2. .3. ...
        .2. 2.2 3.3 .3.
        ... .2. .3. ...",
    );
    tile.stamp(&bubbles[frame as usize].recoloured("0123", ramp), 3, 11 - 3 * frame);
    tile
}

pub(super) fn depth(ramp: &str) -> Canvas {
    Canvas::from_fn(16, 16, |x, y| step(ramp, matches!((x, y), (2..5, 4) | (10..12, 11)).into()))
}

/// Points to the right.
pub(super) fn sign() -> Canvas {
    let board = sprite(
        "
        .....cb.......
        fttttttttttc..
        tcccccccwcccc.
        tcwwwwwwwwcccc
        tcwwwwwwwwwccb
        tcrrrrrrwwrcb.
        cbbbbbbbwrbb..
        .....rr.......
        .....cb.......
        .....cb.......
        .....cb.......
        .....cb.......",
    );
    Canvas::new(16, 16).with(&board.outlined('x'), 0, 3)
}
