//! The logos' fat, round capitals: a round pen along each letter's skeleton.

use super::canvas::Canvas;
use super::palette::{CLEAR, step};
use super::shapes::{Point, ball};

/// The strokes of a letter, in a box 16 wide and 32 high.
fn skeleton(letter: char) -> &'static [&'static [Point]] {
    match letter {
        'A' => &[&[(0, 32), (0, 9), (1, 5), (4, 1), (8, 0), (12, 1), (15, 5), (16, 9), (16, 32)], &[(0, 20), (16, 20)]],
        'B' => &[
            &[(0, 15), (9, 15), (13, 13), (15, 9), (15, 6), (13, 2), (9, 0), (0, 0), (0, 32)],
            &[(0, 32), (10, 32), (14, 30), (16, 26), (16, 21), (14, 17), (10, 15)],
        ],
        'E' => &[&[(14, 0), (0, 0), (0, 32), (14, 32)], &[(0, 16), (11, 16)]],
        'F' => &[&[(15, 0), (0, 0), (0, 32)], &[(0, 17), (11, 17)]],
        'G' => &[&[
            (15, 2),
            (11, 0),
            (7, 0),
            (2, 3),
            (0, 9),
            (0, 23),
            (2, 29),
            (7, 32),
            (11, 32),
            (16, 29),
            (16, 17),
            (11, 17),
        ]],
        'H' => &[&[(0, 0), (0, 32)], &[(16, 0), (16, 32)], &[(0, 17), (16, 17)]],
        'I' => &[&[(0, 0), (0, 32)]],
        'N' => &[&[(0, 32), (0, 0), (1, 0), (17, 32), (18, 32), (18, 0)]],
        'R' => {
            &[&[(0, 32), (0, 0), (9, 0), (14, 2), (16, 6), (16, 11), (14, 15), (9, 17), (0, 17)], &[(8, 17), (16, 32)]]
        }
        'S' => &[&[
            (14, 2),
            (10, 0),
            (5, 0),
            (1, 3),
            (0, 8),
            (2, 13),
            (13, 18),
            (15, 23),
            (14, 29),
            (10, 32),
            (5, 32),
            (0, 30),
        ]],
        'T' => &[&[(0, 0), (18, 0)], &[(9, 0), (9, 32)]],
        'U' => &[&[(0, 0), (0, 23), (1, 27), (4, 31), (8, 32), (12, 31), (15, 27), (16, 23), (16, 0)]],
        _ => panic!("the letter {letter} has no skeleton"),
    }
}

pub(super) struct Style {
    /// The pixels between the middles of a letter's highest and lowest strokes.
    pub(super) height: i32,
    pub(super) pen: i32,
    /// The face's bands, from the top down.
    pub(super) face: &'static str,
    /// The colour of the letters' thickness, which shows below them.
    pub(super) side: char,
}

const THICKNESS: i32 = 3;

fn letter(letter: char, style: &Style) -> Canvas {
    let &Style { height, pen, face, side } = style;
    let strokes = skeleton(letter);
    let width = strokes.concat().iter().map(|point| point.0).max().unwrap_or(0);
    let mut shape = Canvas::new(width + pen, height + pen + THICKNESS);
    for stroke in strokes {
        let points: Vec<Point> = stroke.iter().map(|(x, y)| (x + pen / 2, y * height / 32 + pen / 2)).collect();
        shape.stroke(&ball(pen, pen, "w"), &points);
    }
    let band = |x: i32, y: i32| step(face, (y + (x + y) % 2) * face.len() as i32 / (height + pen));
    let front = shape.map(|x, y, colour| if colour == CLEAR { CLEAR } else { band(x, y) }).rimmed(0, -1, 'w');
    let body = (1..=THICKNESS).fold(shape.clone(), |body, down| body.with(&shape.silhouette(side), 0, down));
    body.with(&front, 0, 0).inked()
}

/// Each letter is set down by its entry in `drops`, in pixels.
pub(super) fn word(text: &str, drops: &[i32], style: &Style) -> Canvas {
    let letters: Vec<Canvas> = text.chars().map(|one| letter(one, style)).collect();
    let width = letters.iter().map(|letter| letter.width).sum();
    let mut word = Canvas::new(width, letters[0].height + drops.iter().max().unwrap_or(&0));
    let mut left = 0;
    for (letter, &drop) in letters.iter().zip(drops) {
        word.stamp(letter, left, drop);
        left += letter.width;
    }
    word
}

/// The shape that a round pen of this radius covers when it visits every pixel of `shape`.
fn swollen(shape: &Canvas, radius: i32, colour: char) -> Canvas {
    let pen = ball(2 * radius + 1, 2 * radius + 1, "w").silhouette(colour);
    let mut swollen = Canvas::new(shape.width + 2 * radius, shape.height + 2 * radius);
    for (x, y) in (0..shape.height).flat_map(|y| (0..shape.width).map(move |x| (x, y))) {
        if shape.covers(x, y) {
            swollen.stamp(&pen, x, y);
        }
    }
    swollen
}

/// On a plate with a bright edge, which makes it 5 pixels larger on every side.
pub(super) fn plated(logo: &Canvas, plate: char, edge: char) -> Canvas {
    // Swelling the logo and then the air around it fills the nooks between letters.
    let air = swollen(logo, 9, plate).outlined(CLEAR).map(|_, _, colour| if colour == CLEAR { plate } else { CLEAR });
    let air = swollen(&air, 6, plate);
    let shape =
        Canvas::from_fn(logo.width + 6, logo.height + 6, |x, y| if air.covers(x + 13, y + 13) { CLEAR } else { plate });
    swollen(&shape, 1, edge).with(&shape, 1, 1).inked().with(logo, 5, 5)
}
