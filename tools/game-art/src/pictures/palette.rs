//! The colours of both games. Each ramp runs from a cool shadow to a warm light, and a letter stands for each colour.

/// The letter of a pixel that shows nothing.
pub(super) const CLEAR: char = '.';

/// Letter, name and `0xRRGGBB`.
pub(super) const PALETTE: [(char, &str, u32); 37] = [
    ('k', "ink", 0x1a1226),
    ('n', "night", 0x26213f),
    ('d', "dusk", 0x383559),
    ('s', "slate", 0x54567c),
    ('m', "mist", 0x8489ab),
    ('l', "silver", 0xbcc2d6),
    ('w', "white", 0xfffaf0),
    ('x', "soot", 0x2b1929),
    ('e', "espresso", 0x40222e),
    ('r', "roast", 0x613434),
    ('b', "bean", 0x8a4d38),
    ('c', "caramel", 0xb9744a),
    ('t', "latte", 0xdfa56f),
    ('f', "cream", 0xf7dcb0),
    ('W', "wine", 0x862a48),
    ('R', "red", 0xd6404e),
    ('O', "orange", 0xf27a3d),
    ('Y', "gold", 0xffb843),
    ('y', "lemon", 0xffec85),
    ('D', "deep", 0x192b3a),
    ('P', "pine", 0x1d3c45),
    ('F', "fern", 0x27634f),
    ('G', "green", 0x479a4e),
    ('L', "lime", 0x9bd45a),
    ('T', "teal", 0x3f948c),
    ('g', "sage", 0x62b29c),
    ('M', "mint", 0x8fd3b8),
    ('A', "indigo", 0x223459),
    ('N', "navy", 0x2b4078),
    ('B', "blue", 0x3f7cc4),
    ('S', "sky", 0x74bdea),
    ('I', "ice", 0xa5ddf0),
    ('h', "haze", 0xd5f1f0),
    ('U', "plum", 0x4d2c66),
    ('V', "violet", 0x8450a8),
    ('v', "lilac", 0xc08fdc),
    ('p', "pink", 0xff9fa8),
];

pub(super) fn rgba(letter: char) -> [u8; 4] {
    if letter == CLEAR {
        return [0; 4];
    }
    let colour = PALETTE.iter().find(|colour| colour.0 == letter);
    let (_, _, rgb) = colour.unwrap_or_else(|| panic!("no colour has the letter {letter:?}"));
    (rgb << 8 | 0xff).to_be_bytes()
}

/// A colour of a ramp such as `"rbct"`. A step beyond either end gives that end.
pub(super) fn step(ramp: &str, step: i32) -> char {
    ramp.as_bytes()[step.clamp(0, ramp.len() as i32 - 1) as usize].into()
}
