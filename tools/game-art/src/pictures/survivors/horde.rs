//! The creatures of sleep. Thousands overlap, so each kind has one hue and a plain shape.

use crate::pictures::canvas::{Canvas, sprite, sprites};
use crate::pictures::shapes::{around, ball};
use crate::pictures::sheet::Clip;

/// Hops, and yawns on the way up.
pub(super) fn blob() -> Clip {
    let frames: [Canvas; 4] = sprites(
        "
        .......... .......... ...vvvv... ...vvvV...
        .......... ...vvvv... ..vwvvvV.. .vvwvvvvV.
        .......... .vvwvvvvV. .vvvvvvvV. .vkkvvkkV.
        ..vvvvvV.. .vwvvvvvV. .vvkkvkkV. vvvvvvvvVV
        .vwwvvvvV. vvvkkvkkVV .vvvvvvvV. vvvvkkkvVV
        vvvvvvvvVV vvvvvvvvVV .vvvvkkvV. VvvvkRkVVV
        vvvkkvkkVV VvvvvkvVVV .VvvvkRVV. .VVVVVVVU.
        VvvvvvvVVV VVVVVVVVVU .VVVVVVVU. ..UUUUUU..
        UVVVVVVVUU .UVVVVVUU. ..UVVVUU.. ..........",
    );
    let hop = [(0, 0.15), (1, 0.12), (2, 0.14), (3, 0.3), (1, 0.12)];
    Clip::timed("walk", hop.map(|(at, seconds)| (frames[at].inked().standing(12), seconds)))
}

pub(super) fn moth() -> Clip {
    let frames: [Canvas; 3] = sprites(
        "
        yL.y..y.Ly ...y..y... ...y..y...
        LLL.ff.LLL ....ff.... ....ff....
        LFLkffkLFL ...kffk... ...kffk...
        .LLGffGLL. yLLGffGLLy ..LGffGL..
        ..GGttGG.. LFLGttGLFL .LLGttGLL.
        .GL.ff.LG. .GGGffGGG. .LFGffGFL.
        .G..tt..G. ..G.tt.G.. .yLGttGLy.
        .......... .......... ..y....y..",
    );
    Clip::new("walk", 12, [(0, 2), (1, 1), (2, 0), (1, 1)].map(|(at, top)| frames[at].inked().placed(12, top)))
}

pub(super) fn sheep() -> Clip {
    let wool = sprite(
        "
        ...ww.ww....
        .wwwwwwwww..
        .wwwwwlwwww.
        wwwlwwwwwww.
        wwwwlwwwwwl.
        .lwwwwwlwll.
        mllwwllllll.
        .mlllmlllm..
        ..mm..mmm...",
    );
    let head = sprite(
        "
        ..www.
        mwwwww
        smmmmm
        .mkmmk
        .smmmm
        ..sspp",
    );
    let legs: [Canvas; 3] = sprites(
        "
        .s.d..s.d. s..d..s..d ..sd...sd.
        .s.d..s.d. s...d.s..d ..s.....d.",
    );
    let frame = |(stride, bob, nod): (usize, i32, i32)| {
        let figure = Canvas::new(14, 12).with(&legs[stride], 1, 10).with(&wool, 0, 1 + bob);
        figure.with(&head.outlined('d'), 7, 1 + nod).inked().standing(16)
    };
    Clip::new("walk", 8, [(1, 1, 0), (0, 0, 1), (2, 1, 0), (0, 0, 1)].map(frame))
}

/// The boss: a storm cloud of wool with a golden horn.
pub(super) fn ram() -> Clip {
    let mut wool = Canvas::new(25, 21);
    wool.dab(&ball(20, 16, "NB"), (12, 10));
    for degrees in [270, 315, 225, 0, 180, 45, 135, 90] {
        let (x, y) = around(degrees, 8);
        wool.dab(&ball(9, 9, "NNBS"), (12 + x, 10 + y * 3 / 4));
    }
    wool.dab(&ball(9, 8, "NBS"), (10, 9));
    let head = sprite(
        "
        ...yyyY..SS...
        .yyYYYYOSSSB..
        .yYObbOYOSBB..
        yYOb..bYOsssd.
        yYb.yYdbkksskk
        YYb.YOdsyyksys
        YYObbOdsRRssRs
        .YYOOOdsssssss
        ..OOb.dssmmmmm
        ......ddsmkmmk
        .......ddmmmmm
        ........ddwdw.",
    );
    let leg = sprite("ddd ddd ddd ssd ssd ssd ssd YOb");
    let frame = |(swing, bob): (i32, i32)| {
        let mut figure = Canvas::new(30, 26);
        for (x, way) in [(7, -1), (20, 1), (4, 1), (16, -1)] {
            figure.stamp(&leg, x + way * swing, 18 - i32::from(way * swing > 0));
        }
        figure.with(&wool, 0, 1 + bob).with(&head.inked(), 15, 5 - bob).inked().standing(32)
    };
    Clip::new("walk", 8, [(2, 1), (0, 0), (-2, 1), (0, 0)].map(frame))
}
