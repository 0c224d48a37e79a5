//! The package's own data files.

use crate::bindings::assets;
use jsonc_parser::{Scanner, tokens::Token};
use serde::de::DeserializeOwned;

/// The bytes of any file of up to 64 MiB. They come from the disk at once, unless the file has been
/// [loaded](super::load). Under `caffeine dev`, [`OnAssetChanged`](crate::OnAssetChanged) tells when to read it again.
pub fn read(path: &str) -> Result<Vec<u8>, String> {
    assets::read(path)
}

/// A text file in UTF-8 or UTF-16, without its byte order mark, and with `\n` for each `\r\n`.
pub fn read_text(path: &str) -> Result<String, String> {
    text_of(path, read(path)?)
}

/// A JSON file as a [`#[data]`](macro@crate::data) type, a collection or anything else that serde can read. As in a
/// scene, comments and trailing commas are allowed, and a key that the type lacks is an error. For a file that is
/// needed all the time, see [`DataFile`](super::DataFile).
pub fn read_json<T: DeserializeOwned>(path: &str) -> Result<T, String> {
    json_of(path, read(path)?)
}

fn text_of(path: &str, bytes: Vec<u8>) -> Result<String, String> {
    text(bytes).ok_or_else(|| format!("{path}: it is not text in UTF-8 or UTF-16"))
}

pub(super) fn json_of<T: DeserializeOwned>(path: &str, bytes: Vec<u8>) -> Result<T, String> {
    caffeine_schema::find_assets_with(|path| assets::load(path).map(crate::Asset::from_bits));
    json(&text_of(path, bytes)?).map_err(|error| format!("{path}: {error}"))
}

/// The names in a folder, in order. That of a folder ends in `/`. The package's own folder is `.`.
pub fn list(folder: &str) -> Result<Vec<String>, String> {
    assets::list(folder)
}

fn json<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let (plain, mut unknown) = (without_extras(text), None);
    let mut reader = serde_json::Deserializer::from_slice(&plain);
    let value = serde_ignored::deserialize(&mut reader, |key| _ = unknown.get_or_insert(key.to_string()));
    let value = value.and_then(|value| reader.end().map(|()| value)).map_err(|error| error.to_string())?;
    unknown.map_or(Ok(value), |key| Err(format!("there is no field `{key}`")))
}

/// Puts spaces over comments and trailing commas, so that an error keeps its line and column.
fn without_extras(text: &str) -> Vec<u8> {
    let (mut plain, mut scanner, mut comma) = (Vec::from(text), Scanner::new(text, &Default::default()), None);
    while let Ok(Some(token)) = scanner.scan() {
        let place = scanner.token_start()..scanner.token_end();
        let extra = match token {
            Token::CommentLine(_) | Token::CommentBlock(_) => Some(place),
            Token::CloseBrace | Token::CloseBracket => comma.take(),
            token => {
                comma = (token == Token::Comma).then_some(place);
                None
            }
        };
        plain[extra.unwrap_or_default()].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    plain
}

fn text(bytes: Vec<u8>) -> Option<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| match bytes.as_chunks() {
        (pairs, []) => char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>().ok(),
        _ => None,
    };
    let text = match &bytes[..] {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).ok()?,
    };
    Some(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

#[cfg(test)]
mod tests {
    use super::{json, text};

    #[test]
    fn json_takes_comments_and_trailing_commas_and_no_unknown_key() {
        #[crate::state]
        #[derive(Debug, Default, PartialEq)]
        struct Wave {
            names: Vec<String>,
        }
        let read = json::<Vec<Wave>>("// é\n[{ \"names\": [\"a,]\", \"//\", /* x\n*/ ], },]");
        assert_eq!(read, Ok(vec![Wave { names: vec!["a,]".into(), "//".into()] }]));
        assert_eq!(json::<Wave>(r#"{ "nmaes": [] }"#).unwrap_err(), "there is no field `nmaes`");
        assert!(json::<Wave>("/*\n*/\n{ \"names\": 1 }").unwrap_err().ends_with("line 3 column 12"));
        assert!(json::<Wave>("{} {}").is_err());
    }

    #[test]
    fn text_reads_the_same_however_it_was_saved() {
        let saved = "\u{feff}é 🎮\r\nb";
        let utf16 = |bytes: fn(u16) -> [u8; 2]| saved.encode_utf16().flat_map(bytes).collect();
        for bytes in [saved.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            assert_eq!(text(bytes).unwrap(), "é 🎮\nb");
        }
        assert_eq!((text(vec![0xff, 0xfe, 1]), text(vec![0xe9])), (None, None));
    }
}
