use std::fmt::Display;

use crate::Problem;

/// The text of a file in UTF-8 or UTF-16, with or without a byte-order mark, which is dropped.
///
/// Line endings stay as they are. Any other encoding is refused at its first bad byte rather than
/// guessed at, since a wrong guess would silently change names and paths.
pub fn decode_text(file: impl Display, bytes: &[u8]) -> Result<String, Problem> {
    let decoded = match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => utf8(rest),
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            return Err(Problem::new(file, "this file is UTF-32; save it as UTF-8"));
        }
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // All our formats begin with an ASCII character, which in UTF-16 has one zero byte.
        [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    };
    decoded.map_err(|good| {
        Problem::new(file, "this is not UTF-8 or UTF-16 text; save the file as UTF-8").at(&good, good.len())
    })
}

/// The text, or as the error the part of it before the first bad byte.
fn utf8(bytes: &[u8]) -> Result<String, String> {
    str::from_utf8(bytes)
        .map(str::to_owned)
        .map_err(|error| String::from_utf8_lossy(&bytes[..error.valid_up_to()]).into_owned())
}

/// As [`utf8`].
fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        match decoded {
            Ok(c) => text.push(c),
            Err(_) => return Err(text),
        }
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(text) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..300 {
            let mut text = String::from("#");
            text.extend((0..rng.usize(..10)).map(|_| rng.char('\x01'..)));
            for marked in [text.clone(), format!("\u{feff}{text}")] {
                let little = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
                let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
                for bytes in [little, big, marked.into_bytes()] {
                    assert_eq!(decode_text("f", &bytes).as_ref(), Ok(&text));
                }
            }
        }
        assert_eq!(decode_text("f", b"").unwrap(), "");
    }

    #[test]
    fn bad_bytes_are_placed() {
        let place = |bytes: &[u8]| {
            let problem = decode_text("f", bytes).unwrap_err();
            (problem.line, problem.column)
        };
        assert_eq!(place(b"a\ncaf\xE9"), (Some(2), Some(4)));
        assert_eq!(place(b"\xFF\xFEa\0b"), (Some(1), Some(2)));
        assert_eq!(place(b"\xFF\xFE\n\0\0\xD8a\0"), (Some(2), Some(1)));
        assert_eq!(place(b"\xFF\xFE\0\0a\0\0\0"), (None, None));
    }
}
