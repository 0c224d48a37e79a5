//! JSON files that the engine understands. They share their extension with a game's own data, so the content decides.

use std::sync::Arc;

use caffeine_diagnostics::{Problem, decode_text};
use caffeine_package::PackagePath;

use crate::json::Outline;
use crate::loader::{AnyLoader, Bytes, BytesLoader, Place, Value};

/// Decodes the JSON files that it recognises, with mods' patches applied. The others load as [`Bytes`].
pub trait Dialect: Send + Sync + 'static {
    /// What [`Assets::get`](crate::Assets::get) hands out for these files.
    type Output: Send + Sync + 'static;

    /// What its assets are called in messages and in [`Stats`](crate::Stats).
    const KIND: &'static str;

    /// Whether a file is meant as one of its own, be it whole or broken.
    fn recognizes(outline: &Outline) -> bool;

    /// Decodes `text`, which may be anything.
    fn load(place: Place<'_>, text: &str) -> Result<Self::Output, Problem>;

    /// The bytes that a value counts as against the budget. It must follow from the file alone.
    fn size(value: &Self::Output) -> u64;

    /// The files that start to load when this one lands, since it is of no use without them.
    fn needs(_value: &Self::Output) -> Vec<PackagePath> {
        Vec::new()
    }
}

/// A larger JSON file is always plain data.
pub const MAX_DIALECT_BYTES: usize = 8 << 20;

type Attempt = fn(Place<'_>, &Outline, &str) -> Option<Result<Value, Problem>>;

/// The loader of all JSON files.
#[derive(Clone, Default)]
pub(crate) struct Dialects(Vec<Attempt>);

impl Dialects {
    pub(crate) fn add<D: Dialect>(&mut self) {
        self.0.push(|place, outline, text| {
            let wrap =
                |value| Value { size: D::size(&value), needs: D::needs(&value), data: Arc::new(value), kind: D::KIND };
            D::recognizes(outline).then(|| D::load(place, text).map(wrap))
        });
    }
}

impl AnyLoader for Dialects {
    fn kind(&self) -> &'static str {
        Bytes::KIND
    }

    fn max_bytes(&self) -> u64 {
        Bytes::MAX_BYTES
    }

    fn reading_share(&self) -> f32 {
        BytesLoader.reading_share()
    }

    fn load(&self, place: Place<'_>, bytes: Vec<u8>) -> Result<Value, Problem> {
        let text = (bytes.len() <= MAX_DIALECT_BYTES).then(|| decode_text(place.file, &bytes).ok()).flatten();
        let loaded = text.and_then(|text| {
            let outline = Outline::of(&text);
            self.0.iter().find_map(|attempt| attempt(place, &outline, &text))
        });
        loaded.unwrap_or_else(|| BytesLoader.load(place, bytes))
    }
}
