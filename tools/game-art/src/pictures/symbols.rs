//! Small things that both games show, as yet without an outline.

use super::canvas::{Canvas, sprite};
use super::palette::CLEAR;
use super::shapes::ball;

pub(super) fn heart() -> Canvas {
    sprite(
        "
        ..RRR..RRR..
        .RppRRRRRRR.
        RpwpRRRRRRRW
        RppRRRRRRRRW
        RRRRRRRRRRRW
        RRRRRRRRRRWW
        .RRRRRRRRWW.
        ..RRRRRRWW..
        ...RRRRWW...
        ....RRWW....
        .....WW.....",
    )
}

pub(super) fn small_heart() -> Canvas {
    sprite(
        "
        .RRR.RRR.
        RwpRRRRRW
        RpRRRRRRW
        RRRRRRRRW
        .RRRRRRW.
        ..RRRWW..
        ...RWW...
        ....W....",
    )
}

pub(super) fn clock(size: i32) -> Canvas {
    let (middle, face) = (size / 2, size - 2 * (size / 7).max(1));
    let mut clock = ball(size, size, "OYy");
    clock.dab(&ball(face, face, "fww"), (middle, middle));
    clock.line('n', &[(middle - 1, middle - face / 2 + 1), (middle - 1, middle), (middle + face / 4 - 1, middle)]);
    clock.set(middle - 1, middle, 'R');
    clock
}

/// With a slanting streak of light, `along` pixels from the top left corner.
pub(super) fn glint(thing: &Canvas, along: i32) -> Canvas {
    thing.map(|x, y, colour| if colour != CLEAR && (along..along + 2).contains(&(x + y)) { 'w' } else { colour })
}

pub(super) fn skull() -> Canvas {
    sprite(
        "
        ..wwwwww..
        .wwwwwwwl.
        wwwwwwwwwl
        wwkkwwkkwl
        wkkkwwkkkl
        wkkwwwwkkl
        lwwwkkwwlm
        .llwwwwlm.
        ..wmwlml..
        ..wmwlml..",
    )
}
