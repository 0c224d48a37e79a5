//! The key-value stores, which outlast scenes.

use caffeine_diagnostics::excerpt;
use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::Arc;

/// The keys and values of every package. A clone is cheap, and keeps what it has when the original is written.
#[derive(Clone, Debug, Default)]
pub struct Store {
    shelves: Arc<BTreeMap<String, Shelf>>,
    version: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Shelf {
    entries: BTreeMap<String, Arc<[u8]>>,
    bytes: usize,
}

impl Store {
    /// The longest key.
    pub const MAX_KEY_BYTES: usize = 256;
    /// What one package may keep, by [`cost`](Self::cost).
    pub const MAX_BYTES: usize = 16 << 20;

    /// What an entry counts as against the limit.
    pub fn cost(key: &str, value: &[u8]) -> usize {
        key.len() + value.len() + 64
    }

    /// The sum of the costs of a package's entries.
    pub fn bytes(&self, package: &str) -> usize {
        self.shelves.get(package).map_or(0, |shelf| shelf.bytes)
    }

    /// The same for all packages.
    pub fn weight(&self) -> usize {
        self.shelves.values().map(|shelf| shelf.bytes).sum()
    }

    /// A number that grows with every change.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Whether no package has an entry.
    pub fn is_empty(&self) -> bool {
        self.shelves.is_empty()
    }

    /// The value of a key.
    pub fn get(&self, package: &str, key: &str) -> Option<&[u8]> {
        Some(self.shelves.get(package)?.entries.get(key)?)
    }

    /// The keys that begin with `prefix`, in order.
    pub fn keys<'a>(&'a self, package: &str, prefix: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let from = (Bound::Included(prefix), Bound::Unbounded);
        let entries = self.shelves.get(package).into_iter().flat_map(move |shelf| shelf.entries.range::<str, _>(from));
        entries.map(|(key, _)| key.as_str()).take_while(move |key| key.starts_with(prefix))
    }

    /// Every package, key and value, in order.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &str, &[u8])> {
        let entries =
            self.shelves.iter().flat_map(|(package, shelf)| shelf.entries.iter().map(move |entry| (package, entry)));
        entries.map(|(package, (key, value))| (package.as_str(), key.as_str(), &**value))
    }

    /// Sets a key, or with `None` removes it. The limits are the caller's to check.
    pub fn set(&mut self, package: &str, key: &str, value: Option<Arc<[u8]>>) {
        if self.get(package, key) == value.as_deref() {
            return;
        }
        self.version += 1;
        let shelves = Arc::make_mut(&mut self.shelves);
        let shelf = shelves.entry(package.into()).or_default();
        shelf.bytes += value.as_ref().map_or(0, |value| Self::cost(key, value));
        let old = match value {
            Some(value) => shelf.entries.insert(key.into(), value),
            None => shelf.entries.remove(key),
        };
        shelf.bytes -= old.map_or(0, |old| Self::cost(key, &old));
        if shelf.entries.is_empty() {
            shelves.remove(package);
        }
    }

    /// For each entry in order: its package, key and value, each after its length as a `u32`.
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for part in self.entries().flat_map(|(package, key, value)| [package.as_bytes(), key.as_bytes(), value]) {
            bytes.extend((part.len() as u32).to_le_bytes());
            bytes.extend(part);
        }
        bytes
    }

    /// Reads what [`encode`](Self::encode) wrote, or any other bytes.
    pub fn decode(mut bytes: &[u8]) -> Result<Self, String> {
        fn part<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8], String> {
            let length = bytes.split_off(..4).and_then(<[u8]>::first_chunk).map(|length| u32::from_le_bytes(*length));
            length.and_then(|length| bytes.split_off(..length as usize)).ok_or_else(|| "the store ends early".into())
        }
        let text = |bytes| str::from_utf8(bytes).map_err(|_| "a name in the store is not UTF-8");
        let mut store = Self::default();
        while !bytes.is_empty() {
            let (package, key, value) = (text(part(&mut bytes)?)?, text(part(&mut bytes)?)?, part(&mut bytes)?);
            if key.len() > Self::MAX_KEY_BYTES || store.bytes(package) + Self::cost(key, value) > Self::MAX_BYTES {
                return Err(format!("the store of `{}` is past its limits", excerpt(package)));
            }
            store.set(package, key, Some(value.into()));
        }
        Ok(store)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_store_agrees_with_a_map_and_survives_encoding() {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut store, mut model) = (Store::default(), BTreeMap::new());
        for _ in 0..2000 {
            let (package, key) = (rng.choice(["a", "ab"]).unwrap(), rng.choice(["", "é", "x", "xy", "y"]).unwrap());
            let value = rng.bool().then(|| vec![rng.u8(..2); rng.usize(..3)]);
            let before = store.clone();
            store.set(package, key, value.as_deref().map(Into::into));
            let old = match &value {
                Some(value) => model.insert((package, key), value.clone()),
                None => model.remove(&(package, key)),
            };
            assert_eq!((before.get(package, key), store.get(package, key)), (old.as_deref(), value.as_deref()));
            assert_eq!(store.version() > before.version(), old != value);
            let own = || model.iter().filter(|((of, _), _)| *of == package);
            assert!(store.keys(package, "x").eq(own().map(|((_, key), _)| *key).filter(|key| key.starts_with('x'))));
            assert_eq!(store.bytes(package), own().map(|((_, key), value)| Store::cost(key, value)).sum::<usize>());

            let mut encoded = store.encode();
            assert_eq!(Store::decode(&encoded).unwrap().shelves, store.shelves);
            if encoded.pop().is_some() {
                assert_eq!(Store::decode(&encoded).unwrap_err(), "the store ends early");
                let at = rng.usize(..encoded.len());
                encoded[at] = rng.u8(..);
                assert!(Store::decode(&encoded).map_or(0, |store| store.encode().len()) <= encoded.len());
            }
        }
    }
}
