//! What the hero collects and reaches.

use crate::pictures::canvas::{Canvas, sprite, sprites};
use crate::pictures::shapes::{block, column, wave};
use crate::pictures::sheet::Clip;
use crate::pictures::symbols;

/// A sugar cube in the four frames of a quarter turn. Its shadows are warm, or it would pass for ice.
fn sugar() -> [Canvas; 4] {
    sprites(
        "
        ....ww.... ..www..... .......... .....www..
        ..wwwwww.. .wwwwwwww. .wwwwwwww. .wwwwwwww.
        wwwwwwwwww wwwwwwwwww .wwwwwwww. wwwwwwwwww
        ffwwwwwwtt fwwwwwwwwt .wwwwwwww. fwwwwwwwwf
        ffffwwtttt fffffwwwtt .ffffffff. ffwwwfffff
        fwfffttftt ffwffffttt .fwwfffff. wffttftfft
        fffffttttt ffffffftft .fffffwff. fwftffffwt
        fffwftfttt ffffwffttt .ffwfffff. ffftfwfftt
        .fffftttt. .fffffftt. .ffffffft. .ffttfttt.
        ...fftt... .....fft.. .tttttttt. ..ftt.....",
    )
}

pub(super) fn coin() -> Clip {
    let cubes = sugar();
    let frame = |at: i32| cubes[at as usize % 4].inked().placed(16, 2 + wave(at, 8, 1));
    Clip::new("spin", 9, (0..8).map(frame))
}

pub(super) fn heart() -> Clip {
    let frame = |(more, seconds)| (symbols::heart().stretched(more, more).inked().centred(16), seconds);
    Clip::timed("beat", [(0, 0.5), (2, 0.1), (0, 0.1), (2, 0.1)].map(frame))
}

/// For the HUD, in cells of 12 pixels.
pub(super) fn icons() -> [(&'static str, Canvas); 5] {
    let heart = symbols::small_heart();
    let empty = heart.recoloured("wpRW", "mssd");
    let [coin, ..] = sugar();
    [
        ("heart", heart),
        ("heart_empty", empty),
        ("coin", coin),
        ("clock", symbols::clock(10)),
        ("skull", symbols::skull()),
    ]
    .map(|(name, icon)| (name, icon.inked().centred(12)))
}

/// 16 by 32 pixels, with the pole at the left.
pub(super) fn flag() -> Vec<Clip> {
    let cloth = sprite(
        "
        OOO........
        RRROOO.....
        RRRRRROOO..
        RwwwwwRRROO
        RwwwRwRRRRR
        RwwwwRRRRWW
        RRRRRRWWW..
        RRRWWW.....
        WWW........",
    );
    let limp = sprite("l... ll.. lml. lmlm lmlm mmls msm. .sm. .s..");
    let mut pole = Canvas::new(7, 30).with(&column(2, 26, "lm"), 1, 2).with(&sprite(".yY. ywYO yYYO .OO."), 0, 0);
    pole.stamp(&sprite("lllm. mmmss"), 0, 28);
    let fly = |cloth: &Canvas, top| Canvas::new(14, 30).with(cloth, 3, top).with(&pole, 0, 0).inked();
    let ripple = |frame: i32| {
        let lift = |x: i32| wave(x - 2 * frame, 12, x / 3) / 2;
        Canvas::from_fn(cloth.width, cloth.height + 2, |x, y| cloth.get(x, y - 1 + lift(x)))
    };
    vec![
        Clip::new("down", 1, [fly(&limp, 17)]),
        Clip::new("raise", 16, (0..).zip([17, 13, 9, 6, 3, 2]).map(|(frame, top)| fly(&ripple(frame), top))).once(),
        Clip::new("wave", 10, (0..6).map(|frame| fly(&ripple(frame), 3))),
    ]
}

/// The goal, in a cell of 32 pixels.
pub(super) fn cup() -> Clip {
    let cup = sprite(
        "
        ......wwwwwwwwwwww..........
        ...wwwrrrrrrrrrrrrwww.......
        ..wwrrbbccffcffccbbrwl......
        ..wwwbcccctffftcccbwll.wwl..
        ..wwwwwwcccctcccwwwwllwwlll.
        ..wwwwwwwwwwwwwwwwwlllw...lm
        ..OOwwwwwwwwwwwwwwwlWW....lm
        ..ROOORRRRRRRRRRRRRWWW....lm
        ..wRRRRRRRRRRRRRRRWWWm...llm
        ..wwwwwwwwwwwwwwwwlllmllllm.
        ...wwwwwwwwwwwwwwlllm.mmmm..
        ...lwwwwwwwwwwwwlllmm.......
        ....llwwwwwwwwllllmm........
        ......llllllllllmm..........
        wwwwwwwmmmmmmmmssllllllm....
        .YYyyYYYYYYYYYYYYYOOOOO.....
        ....lllllllllllmmmmm........",
    );
    let frame = |at: i32| {
        let mut cell = Canvas::new(32, 32);
        for (x, top, phase) in [(10, 5, 0), (15, 1, 2), (20, 4, 4)] {
            for y in top..13 {
                let width = 1 + i32::from((2..8).contains(&(y - top)));
                cell.stamp(
                    &block(width, 1, if y < top + 3 { 'h' } else { 'w' }),
                    x + wave(y + 2 * at + phase, 12, 1),
                    y,
                );
            }
        }
        cell.silhouette('l').with(&cell, -1, 0).with(&cup.inked(), 2, 13)
    };
    Clip::new("steam", 8, (0..6).map(frame))
}
