//! Lets serde read colours and assets from text as a scene writes them, besides in the forms in which it saves them.

use crate::{Asset, Color};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};
use std::fmt;
use std::sync::OnceLock;

type Finder = fn(&str) -> Result<Asset, String>;

static FINDER: OnceLock<Finder> = OnceLock::new();

/// Says how a path becomes a handle. Only a guest can, and only once.
#[doc(hidden)]
pub fn find_assets_with(finder: Finder) {
    FINDER.get_or_init(|| finder);
}

struct AnAsset;

impl Visitor<'_> for AnAsset {
    type Value = Asset;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the path of a file, or null")
    }

    fn visit_u64<E: Error>(self, bits: u64) -> Result<Asset, E> {
        Ok(Asset::from_bits(bits))
    }

    fn visit_unit<E: Error>(self) -> Result<Asset, E> {
        Ok(Asset::NONE)
    }

    /// The key of a map is text even if it was a number.
    fn visit_str<E: Error>(self, text: &str) -> Result<Asset, E> {
        match (text.parse(), FINDER.get()) {
            (Ok(bits), _) => self.visit_u64(bits),
            (_, Some(find)) => find(text).map_err(E::custom),
            _ => Err(E::invalid_value(Unexpected::Str(text), &"a handle")),
        }
    }
}

impl<'de> Deserialize<'de> for Asset {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            from.deserialize_any(AnAsset)
        } else {
            u64::deserialize(from).map(Self::from_bits)
        }
    }
}

#[derive(Deserialize)]
#[serde(remote = "Color")]
struct Channels {
    r: f32,
    g: f32,
    b: f32,
    #[serde(default = "opaque")]
    a: f32,
}

fn opaque() -> f32 {
    1.0
}

struct AColor;

impl<'de> Visitor<'de> for AColor {
    type Value = Color;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a colour such as \"#ff8800\" or [1, 0.5, 0]")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Color, E> {
        Color::parse(text).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, channels: A) -> Result<Color, A::Error> {
        Channels::deserialize(SeqAccessDeserializer::new(channels))
    }

    fn visit_map<A: MapAccess<'de>>(self, channels: A) -> Result<Color, A::Error> {
        Channels::deserialize(MapAccessDeserializer::new(channels))
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() { from.deserialize_any(AColor) } else { Channels::deserialize(from) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::from_str;

    #[test]
    fn every_spelling_of_a_colour_reads_the_same() {
        let orange = Color::rgb(1.0, 0.2, 0.0);
        for text in
            ["\"#f30\"", "\"#ff3300ff\"", "[1, 0.2, 0]", "[1, 0.2, 0, 1]", &serde_json::to_string(&orange).unwrap()]
        {
            assert_eq!(from_str::<Color>(text).unwrap(), orange, "{text}");
        }
        assert!(from_str::<Color>("\"red\"").unwrap_err().to_string().contains("expected a colour such as"));
        assert!(from_str::<Color>("[1, 0]").is_err() && from_str::<Color>("[1, 0, 0, 0, 0]").is_err());
    }
}
