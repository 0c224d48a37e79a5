use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};

/// A JSON object of names that its author chose, in the order of the file. It has at most `MAX`.
#[derive(Debug)]
pub struct Entries<K, V, const MAX: usize>(pub Vec<(K, V)>);

impl<K, V, const MAX: usize> Default for Entries<K, V, MAX> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>, const MAX: usize> Deserialize<'de> for Entries<K, V, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Reader(PhantomData))
    }
}

struct Reader<T>(PhantomData<T>);

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>, const MAX: usize> Visitor<'de> for Reader<Entries<K, V, MAX>> {
    type Value = Entries<K, V, MAX>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = map.next_key()? {
            if entries.len() == MAX {
                return Err(A::Error::custom(format_args!("there may be at most {MAX} of these")));
            }
            entries.push((key, map.next_value()?));
        }
        Ok(Entries(entries))
    }
}
