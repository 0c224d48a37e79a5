//! A morning sky over mountains, hills planted with coffee, and the edge of a wood.

use fastrand::Rng;

use super::{WIDTH, empty, gradient, land, layer, offset, swell};
use crate::pictures::canvas::{Canvas, sprite};
use crate::pictures::palette::CLEAR;
use crate::pictures::shapes::{around, ball, block, column, wave};

pub(super) fn layers() -> [Canvas; 3] {
    [sky(), hills(), wood()]
}

/// Billows on a flat base, each row of them lower and nearer than the last.
fn cloud(width: i32, rng: &mut Rng) -> Canvas {
    let mut cloud = Canvas::new(width + 24, width / 2);
    for lift in [3, 1] {
        for x in (4..width).step_by(width as usize / 6) {
            let rise = wave(x, 2 * width, width / 12);
            let size = 8 + 2 * rise + rng.i32(0..6);
            let billow = ball(size * 5 / 4, size, "w").rimmed(2, 2, 'h');
            cloud.dab(&billow, (12 + x + 3 * lift - 6, cloud.height - 2 - rise * rng.i32(1..4) * lift / 4));
        }
    }
    cloud.rimmed(0, 2, 'h')
}

/// A peak at `middle`, `top`, lit from the left, with snow on it.
fn mountain(middle: i32, top: i32) -> Canvas {
    layer(|x, y| {
        let (across, down) = (offset(x, middle), y - top);
        let is_lit = across < wave(down, 34, 4) + wave(down, 13, 1) - down / 5;
        let is_snow = down < 20 + wave(across, 15, 4) + wave(across, 7, 2);
        match (is_lit, is_snow) {
            _ if down < across.abs() * 3 / 4 + wave(across.abs(), 41, 2) => CLEAR,
            (true, true) => 'w',
            (true, false) | (false, true) => 'I',
            (false, false) => gradient(&[('S', 0), ('I', 156)], x, y),
        }
    })
}

fn sky() -> Canvas {
    let mut sky = layer(|x, y| gradient(&[('S', 0), ('I', 62), ('h', 104), ('w', 165)], x, y));
    for (size, colour) in [(44, "I"), (34, "h"), (26, "w")] {
        sky.dab(&ball(size, size, colour), (84, 40));
    }
    let mut rng = Rng::with_seed(5);
    for (width, at) in [(84, (200, 40)), (46, (122, 52)), (60, (400, 22)), (38, (310, 70)), (70, (470, 66))] {
        sky.dab(&cloud(width, &mut rng), at);
    }
    for (middle, top) in [(130, 122), (400, 118), (60, 104), (330, 96), (215, 126)] {
        sky.stamp(&mountain(middle, top), 0, 0);
    }
    sky
}

fn windmill() -> Canvas {
    sprite(
        "
        ..gg...........gg..
        .gwwg.........gwwg.
        .gwwwg.......gwwwg.
        ..gwwwg.....gwwwg..
        ...gwwg..g..gwwg...
        ....gggggggggg.....
        .......ggggg.......
        ......gggTggg......
        .......ggggg.......
        .....gggwwhggg.....
        ...gwwgwwwhhgwwg...
        ..gwwwgwwwhhgwwwg..
        .gwwwgwwwghhMgwwwg.
        .gwwg.wwwghhM.gwwg.
        ..gg..wwwwhhM..gg..
        ......wwwwhhM......
        .....wwwwwhhMM.....
        .....wwwggghMM.....
        .....wwwggghMM.....
        .....wwwggghMM.....
        .....wwwggghMM.....",
    )
}

fn hills() -> Canvas {
    let far = |x| 172 + swell(x, &[(2, 12), (3, 7), (7, 2)]);
    let near = |x| 198 + swell(x + 130, &[(2, 10), (5, 4)]);
    let mut hills = land('M', far).rimmed(0, -1, 'h');
    let summit = (0..WIDTH).min_by_key(|&x| far(x)).unwrap_or(0);
    hills.dab(&windmill(), (summit + 4, far(summit) - 8));
    let shrub = sprite(".gg. gggg");
    for x in (0..WIDTH).step_by(6) {
        // Rows of coffee shrubs follow the slope, in fields with gaps between them.
        for row in (1..5).filter(|row| swell(x + 9 * row, &[(4, 8)]) > 0) {
            hills.dab(&shrub, (x + 3 * row, far(x + 3 * row) + 6 * row + 1));
        }
        if swell(x, &[(4, 8), (11, 5)]) < -6 {
            hills.dab(&ball(7, 10 + x % 5, "ggM"), (x, far(x) - 2));
        }
    }
    hills.with(&land('g', near).rimmed(0, -1, 'M'), 0, 0)
}

fn tree(size: i32, rng: &mut Rng) -> Canvas {
    let mut tree = Canvas::new(2 * size, 3 * size);
    tree.stamp(&column(size / 6, 2 * size, "TTF"), size - size / 12, size);
    tree.stroke(&block(2, 2, 'T'), &[(size, size * 7 / 4), (size * 4 / 3, size * 4 / 3)]);
    tree.dab(&ball(size * 5 / 4, size, "T"), (size, size));
    for degrees in [270, 315, 225, 0, 180, 50, 130, 250] {
        let (x, y) = around(degrees, if degrees == 250 { size / 8 } else { size / 2 });
        let clump = size * 3 / 5 + rng.i32(0..5);
        tree.dab(&foliage(clump), (size + x, size + y * 3 / 4));
    }
    tree
}

/// A ball whose bands of light have leafy edges.
fn foliage(size: i32) -> Canvas {
    let ball = ball(size, size * 7 / 8, "TTTggM");
    ball.map(|x, y, _| ball.get(x, y + wave(x + y / 3 * 2, 5, 1)))
}

fn wood() -> Canvas {
    let mut rng = Rng::with_seed(8);
    let mut wood = empty();
    for (size, x) in [(34, 30), (24, 74), (28, 220), (22, 372), (38, 412)] {
        wood.stamp(&tree(size, &mut rng), x - size, 232 - 3 * size);
    }
    let floor = |x| 226 + swell(x, &[(3, 5), (8, 2)]);
    wood.stamp(&land('T', floor), 0, 0);
    for x in (0..WIDTH).step_by(15) {
        wood.dab(&foliage(rng.i32(18..30)).recoloured("Mg", "gT"), (x, floor(x) + rng.i32(-3..3)));
    }
    wood.with(&land('F', |x| 256 + swell(x, &[(4, 4)]) - swell(x, &[(15, 6)]).abs()), 0, 0)
}
