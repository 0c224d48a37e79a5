//! Values that a file may give in either of two shapes. Serde's untagged enums would lose the place of a mistake.

use std::fmt;
use std::marker::PhantomData;

use caffeine_animation::{Entries, MAX_FRAMES, frame_range};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Unexpected, Visitor};

/// An object of named items, or a list of them.
pub(crate) struct Items<T>(pub(crate) Vec<(Option<String>, T)>);

/// A list of frames' numbers, or a range as in `"4-7"`.
pub(crate) enum Numbers {
    Listed(Vec<u32>),
    Range(usize, usize),
}

impl Numbers {
    pub(crate) fn len(&self) -> usize {
        match *self {
            Self::Listed(ref numbers) => numbers.len(),
            Self::Range(first, last) => first.abs_diff(last) + 1,
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).map(|index| match *self {
            Self::Listed(ref numbers) => numbers[index] as usize,
            Self::Range(first, last) if first <= last => first + index,
            Self::Range(first, _) => first - index,
        })
    }
}

struct Reader<T>(PhantomData<T>);

fn list<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(mut items: A) -> Result<Vec<T>, A::Error> {
    let mut all = Vec::new();
    while let Some(item) = items.next_element()? {
        if all.len() == MAX_FRAMES {
            return Err(A::Error::custom(format_args!("there may be at most {MAX_FRAMES} of these")));
        }
        all.push(item);
    }
    Ok(all)
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Items<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Reader::<Self>(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Reader<Items<T>> {
    type Value = Items<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or a list of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Items<T>, A::Error> {
        Ok(Items(list(items)?.into_iter().map(|item| (None, item)).collect()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Items<T>, A::Error> {
        Ok(Items(
            Entries::<_, _, MAX_FRAMES>::deserialize(MapAccessDeserializer::new(map))?
                .0
                .into_iter()
                .map(|(name, item)| (Some(name), item))
                .collect(),
        ))
    }
}

impl<'de> Deserialize<'de> for Numbers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Reader::<Self>(PhantomData))
    }
}

impl<'de> Visitor<'de> for Reader<Numbers> {
    type Value = Numbers;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of frames' numbers, or a range such as \"4-7\"")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Numbers, A::Error> {
        list(items).map(Numbers::Listed)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Numbers, E> {
        let (first, last) = frame_range(text).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))?;
        Ok(Numbers::Range(first, last))
    }
}
