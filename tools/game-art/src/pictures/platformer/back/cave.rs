//! A lake under the ground with waterfalls, pillars set with crystals, and giant mushrooms.

use fastrand::Rng;

use super::{HEIGHT, WIDTH, empty, gradient, land, layer, offset, swell};
use crate::pictures::canvas::{Canvas, sprite};
use crate::pictures::palette::CLEAR;
use crate::pictures::shapes::{ball, block, column, wave};

pub(super) fn layers() -> [Canvas; 3] {
    [depths(), pillars(), grove()]
}

/// Cones that hang from a ceiling `base` pixels thick.
fn stalactites(seed: u64, base: i32, longest: i32, colour: char) -> Canvas {
    let mut rng = Rng::with_seed(seed);
    let mut cone = |x| (x + rng.i32(0..14), rng.i32(0..longest) * rng.i32(3..10) / 9);
    let cones: Vec<(i32, i32)> = (0..WIDTH).step_by(20).map(&mut cone).collect();
    let reach = |x| {
        let cone = |&(middle, length): &(i32, i32)| {
            let half = 7 + length / 5;
            length * (half - offset(x, middle).abs()).max(0).pow(2) / (half * half)
        };
        base + swell(x, &[(3, base / 3), (10, 3)]) + cones.iter().map(cone).max().unwrap_or(0)
    };
    let reaches: Vec<i32> = (0..WIDTH).map(reach).collect();
    layer(|x, y| if y < reaches[x as usize] { colour } else { CLEAR })
}

/// Joins floor and ceiling, and is `waist` pixels from its middle to its side where it is thinnest.
fn pillar(middle: i32, waist: i32, colour: char) -> Canvas {
    layer(|x, y| {
        let ledge = y / 5 * 5 + middle;
        let half = waist + (y - 120 - middle % 40).pow(2) / 520 + wave(ledge, 47, 2) + wave(ledge, 19, 1);
        if (offset(x, middle) + wave(y + middle, 170, 4)).abs() < half { colour } else { CLEAR }
    })
}

fn depths() -> Canvas {
    const SHORE: i32 = 186;
    let mut depths = layer(|x, y| gradient(&[('A', 0), ('N', 72)], x, y + swell(x, &[(2, 6)])));
    let mut rng = Rng::with_seed(2);
    let stalagmites = stalactites(4, 8, 70, 'A').upside_down();
    depths.stamp(&stalagmites, 0, SHORE - HEIGHT);
    for (middle, waist) in [(40, 5), (250, 8), (320, 3)] {
        let pillar = pillar(middle, waist, 'A');
        depths.stamp(&pillar.map(|_, y, colour| if y < SHORE { colour } else { CLEAR }), 0, 0);
    }
    for _ in 0..70 {
        depths.stamp(&block(rng.i32(6..30), 1, 'A'), rng.i32(0..WIDTH), SHORE + rng.i32(1..9) * rng.i32(1..9));
    }
    for (middle, half) in [(150, 7), (385, 4)] {
        depths.stamp(&block(2 * half, SHORE, 'N'), middle - half, 0);
        for _ in 0..6 * half {
            depths.stamp(&block(1, rng.i32(5..24), 'B'), middle + rng.i32(-half..half), rng.i32(30..SHORE - 20));
        }
        for down in 0..8 {
            depths
                .dab(&block(rng.i32(half..(6 - down / 2) * half), 1, 'B'), (middle + rng.i32(-4..5), SHORE + 3 * down));
        }
        for x in -2..=2_i32 {
            depths.dab(&ball(half + 3, half + 3 - 2 * x.abs(), "NBB"), (middle + x * half, SHORE - 4 + x.abs()));
        }
    }
    depths.stamp(&stalactites(1, 62, 70, 'A'), 0, 0);
    for _ in 0..60 {
        depths.set(rng.i32(0..WIDTH), rng.i32(20..SHORE), if rng.bool() { 'T' } else { 'B' });
    }
    depths
}

fn crystals() -> Canvas {
    let mut cluster = Canvas::new(40, 36);
    for (lean, length, x) in [(-2, 18, 14), (2, 22, 25), (0, 34, 19), (4, 11, 28)] {
        for up in 0..length {
            cluster.dab(&column((2 * (length - up) - 1).min(7), 1, "VVUUn"), (x + lean * up / 6, 35 - up));
        }
    }
    cluster
}

fn pillars() -> Canvas {
    let mut rock = stalactites(7, 30, 80, 'D').with(&stalactites(9, 44, 70, 'D').upside_down(), 0, 0);
    for (middle, waist) in [(90, 11), (300, 15)] {
        rock.stamp(&pillar(middle, waist, 'D'), 0, 0);
    }
    let strata = rock.map(|x, y, colour| {
        let is_seam = (y + swell(x, &[(6, 5), (17, 2)])) % 13 == 0 && swell(x + y / 13 * 53, &[(19, 4)]) > 0;
        if is_seam && colour != CLEAR { 'A' } else { colour }
    });
    let mut pillars = empty();
    for (x, y) in [(196, 212), (420, 208), (52, 204)] {
        pillars.dab(&crystals(), (x, y));
    }
    pillars.with(&strata, 0, 0)
}

fn mushroom(size: i32) -> Canvas {
    let mut mushroom = Canvas::new(size, 2 * size);
    for y in size / 3..2 * size {
        mushroom.dab(&column(size / 7 + y / 14, 1, "dnnn"), (size / 2 + wave(y, 2 * size, size / 14), y));
    }
    mushroom.dab(&ball(size - 2, size / 6, "n"), (size / 2, size / 3));
    let dome = ball(size, size * 2 / 3, "nUUU").rimmed(-1, -1, 'V');
    mushroom.stamp(&Canvas::from_fn(size, size / 3, |x, y| dome.get(x, y)), 0, 0);
    for (x, y) in [(3, 2), (5, 1), (7, 2)] {
        mushroom.dab(&sprite(".VV. VVVV"), (size * x / 10, size * y / 9));
    }
    mushroom
}

fn grove() -> Canvas {
    let mut grove = empty();
    for (size, x, top) in [(48, 20, 178), (28, 62, 214), (38, 250, 196), (22, 232, 226), (30, 356, 212)] {
        grove.stamp(&mushroom(size), x, top);
    }
    let floor = land('k', |x| 250 + swell(x, &[(3, 4)]) - swell(x, &[(6, 9)]).abs());
    grove.with(&floor.rimmed(-1, -1, 'n'), 0, 0).with(&stalactites(3, 10, 64, 'k').rimmed(-1, 0, 'n'), 0, 0)
}
