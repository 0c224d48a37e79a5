//! A factory hall at dusk: windows over a town, roasting drums, and girders hung with lamps.

use fastrand::Rng;

use super::{HEIGHT, WIDTH, empty, gradient, layer};
use crate::pictures::canvas::{Canvas, sprite};
use crate::pictures::palette::CLEAR;
use crate::pictures::shapes::{Point, around, ball, block, column};

/// Dull copper, across a pipe.
const COPPER: &str = "ereeexx";

pub(super) fn layers() -> [Canvas; 3] {
    [hall(), roasters(), girders()]
}

fn window(rng: &mut Rng) -> Canvas {
    let mut view = Canvas::from_fn(60, 120, |x, y| gradient(&[('d', 0), ('U', 26), ('W', 66), ('R', 104)], x, y));
    for x in (0..60).step_by(10) {
        let top = rng.i32(92..110);
        view.stamp(&block(10, 30, 'U'), x, top);
        view.stamp(&block(2, 5, 'U'), x + rng.i32(0..8), top - 5);
        view.stamp(&block(1, 2, 'O'), x + rng.i32(2..8), top + rng.i32(3..9));
        view.set(x + rng.i32(0..10), rng.i32(4..50), 'm');
    }
    let arch = Canvas::new(60, 120).with(&ball(60, 60, "k"), 0, 0).with(&block(60, 90, 'k'), 0, 30);
    let panes = arch.map(|x, y, colour| match colour {
        CLEAR => CLEAR,
        _ if matches!(x, 19 | 40) || y % 30 == 0 => 'x',
        _ => view.get(x, y),
    });
    panes.outlined('x').outlined('x').outlined('d').with(&block(66, 3, 'd'), 0, 123)
}

fn hall() -> Canvas {
    let mut hall = layer(|x, y| gradient(&[('x', 0), ('n', 30), ('x', 196)], x, y));
    let mut rng = Rng::with_seed(6);
    for _ in 0..220 {
        let row = rng.i32(7..32);
        hall.stamp(&block(10, 4, 'x'), rng.i32(0..WIDTH / 12) * 12 + row % 2 * 6, row * 6);
    }
    for x in (0..WIDTH).step_by(160) {
        hall.stamp(&window(&mut rng), x + 47, 44);
        hall.stamp(&column(14, HEIGHT, "dnnnnnx"), x - 7, 0);
    }
    hall
}

/// A pipe through corners that are joined upright or level, with a collar at each.
fn pipe(canvas: &mut Canvas, corners: &[Point]) {
    for pair in corners.windows(2) {
        let across = column(7, 1, COPPER);
        canvas.stroke(&if pair[0].0 == pair[1].0 { across } else { across.turned() }, pair);
    }
    for &corner in corners {
        canvas.dab(&ball(11, 11, "xxeer"), corner);
    }
}

/// A hopper over a drum over a firebox, 72 by 130 pixels.
fn roaster() -> Canvas {
    let mut roaster = Canvas::new(72, 130);
    for y in 0..36 {
        roaster.dab(&column((44 - 2 * (y - 6).max(0)).max(10), 1, if y == 5 { "x" } else { COPPER }), (36, y));
    }
    roaster.stamp(&column(60, 56, "ereeeeexxxx"), 6, 74);
    for (size, ramp) in [(64, "xxeer"), (52, "x"), (50, "xeee"), (22, "er"), (16, "WWWR")] {
        roaster.dab(&ball(size, size, ramp), (36, 62));
    }
    for (x, y) in (0..360).step_by(30).map(|degrees| around(degrees, 29)) {
        roaster.dab(&sprite("br rx"), (36 + x, 62 + y));
    }
    let fire = Canvas::from_fn(29, 14, |x, y| if x % 4 == 0 { 'x' } else { gradient(&[('W', 0), ('R', 10)], x, y) });
    roaster.with(&fire.outlined('x').outlined('r'), 20, 102)
}

fn roasters() -> Canvas {
    let mut floor = empty();
    pipe(&mut floor, &[(90, 196), (170, 196), (170, 150), (236, 150)]);
    pipe(&mut floor, &[(250, 212), (350, 212)]);
    pipe(&mut floor, &[(380, 190), (452, 190), (452, 60), (500, 60), (500, -10)]);
    pipe(&mut floor, &[(244, 130), (244, -10)]);
    floor.dab(&ball(46, 30, "xxeee"), (244, 132));
    floor.stamp(&column(46, 130, "eereeeeexxxx"), 221, 132);
    for y in [134, 176, 218] {
        floor.stamp(&column(48, 3, "rrrrreeex"), 220, y);
    }
    let mut gauge = ball(13, 13, "er").with(&ball(9, 9, "b"), 2, 2);
    gauge.line('x', &[(6, 6), (8, 4)]);
    floor.dab(&gauge, (244, 156));
    floor.with(&roaster(), 40, 122).with(&roaster(), 330, 122).with(&block(WIDTH, 20, 'x'), 0, 250)
}

fn girders() -> Canvas {
    let is_brace = |along: i32, across: i32| ((along % 32 - 16).abs() - across).abs() < 2;
    let mut girders =
        layer(|x, y| if matches!(y, 0..4 | 18..22) || (y < 20 && is_brace(x, y - 3)) { 'k' } else { CLEAR });
    let link = sprite(".k. k.k k.k .k. .k.");
    let lamp = sprite(
        "
        .......kkk.......
        .....kknnkkk.....
        ...kknnkkkkkkk...
        ..knnkkkkkkkkkk..
        .kkkkkkkkkkkkkkk.
        kkbbcctttttccbbkk
        ......YyyyY......
        .......YYY.......",
    );
    for (x, links) in [(60, 5), (200, 9), (310, 4), (420, 7)] {
        for at in 0..links {
            girders.stamp(&link, x - 1, 22 + 5 * at);
        }
        girders.stamp(&lamp, x - 8, 22 + 5 * links);
    }
    let sack = ball(26, 16, "kxxe");
    for (x, y) in [(140, 238), (128, 249), (152, 249), (290, 248), (430, 250), (452, 248)] {
        girders.dab(&sack, (x, y));
    }
    girders.with(&block(WIDTH, 16, 'k'), 0, 254)
}
