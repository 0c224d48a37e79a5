//! The slug, the moth and the urchin, in cells of 16 pixels.

use crate::pictures::canvas::{Canvas, sprite, sprites};
use crate::pictures::shapes::ball;
use crate::pictures::sheet::Clip;

/// Flattened against the floor, with a rebound.
fn squash(body: &Canvas) -> Clip {
    let flat = |height: i32| body.stretched(14 - body.width, height - body.height).inked().standing(16);
    Clip::new("squash", 16, [6, 3, 5, 4].map(flat)).once()
}

pub(super) fn slug() -> Vec<Clip> {
    let frames: [Canvas; 3] = sprites(
        "
        .............. ........ww.ww. .......ww.ww..
        .........ww.ww ........wk.wk. .......wk.wk..
        .........wk.wk ........v..v.. ........v..v..
        .........v..v. ........v..v.. ........v..v..
        .........vppv. ........vppv.. ...vppv.vppv..
        ........vppvvv .......vppvvv. ..vppvvvppvvv.
        .......vvvvvvv ...vpppvvvvvv. ..vvVvvvvvvvv.
        ...vpppvvvvUUU ..vpvvvvvvUUU. .vvvvvVvvvUUU.
        .vvpvVvvVvvvvV .vvVvvVvvvvvV. .vVvvvvvvvvvV.
        vvVvvvvvvvvVV. vvvvvvvvvvVV.. .vvvVVVVvvVV..
        ffffffffffftt. .fffffffffftt. ..fft..ffftt..",
    );
    let walk = [0, 1, 2, 1].map(|at| frames[at].inked().standing(16));
    vec![Clip::new("walk", 6, walk), squash(&frames[0])]
}

pub(super) fn moth() -> Vec<Clip> {
    let body = sprite(
        "
        t....t
        .t..t.
        .ffff.
        fkffkf
        fkffkf
        .ffff.
        ..cc..
        ..tt..
        ..cc..",
    );
    let wings: [Canvas; 3] = sprites(
        "
        yy.... ...... ......
        yyY... ...... ......
        yRRY.. ...... ......
        YRwY.. .yyy.. ......
        YYYYO. yRRYO. ...yO.
        .OYYO. YRwYO. ..yYO.
        ..OOOO .OOOOO .yYYOO
        .YYYO. ..YYO. yRRYO.
        .YRO.. ..OO.. YRwO..
        ..O... ...... YYO...
        ...... ...... .O....",
    );
    let figure = |wing: &Canvas| {
        let wings = Canvas::new(14, 11).with(wing, 0, 0).with(&wing.mirrored(), 8, 0);
        wings.with(&body, 4, 1)
    };
    let fly = [(0, 3), (1, 2), (2, 1), (1, 2)].map(|(wing, top)| figure(&wings[wing]).inked().placed(16, top));
    vec![Clip::new("fly", 14, fly), squash(&figure(&wings[0]))]
}

/// Its spines are the spikes' steel, as a warning not to jump on it.
pub(super) fn urchin() -> Vec<Clip> {
    let spines: [Canvas; 2] = sprites(
        "
        ......w....... ....w....w....
        .w....wl....w. ....wl..wl....
        .lww..wl..wlm. ....wl..wm....
        ..lw......lm.. ..............
        .............. www........wwl
        .............. .lm........mm.
        www........wwl ..............
        .lm........mm. ..............
        .............. .ww........ll.
        ..wl......lm.. lmm........mmm
        .wlm......mmm. ..............",
    );
    let face = sprite(
        "
        kkk.kk
        wwk.wk
        wwk.wk
        ......
        ..kkk.",
    );
    let frame = |(spine, bob, left, right): (usize, i32, i32, i32)| {
        let foot = sprite("YYy");
        let feet = Canvas::new(14, 14).with(&foot, left, 13).with(&foot, right, 13);
        feet.with(&spines[spine], 0, bob).with(&ball(10, 10, "WRRR"), 2, 2 + bob).with(&face, 5, 4 + bob).inked()
    };
    vec![Clip::new("walk", 8, [(0, 1, 2, 9), (0, 0, 4, 7), (1, 1, 2, 9), (1, 0, 3, 8)].map(frame))]
}
