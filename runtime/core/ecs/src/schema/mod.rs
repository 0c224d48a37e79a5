//! What the engine does with a schema: checks it, makes bytes obey it, and converts between two of them.

pub(crate) mod json;
mod json_out;
mod number;
mod plan;
mod planner;
mod referents;
mod scrub;
mod tree;
mod validate;

pub use plan::Plan;
pub use planner::Conversion;
pub use referents::Referent;
pub use tree::{Json, JsonKind};

use caffeine_schema::{Layout, Schema};
use referents::Places;
use scrub::{Level, Scrub};
use serde_json::Value;

/// A schema is invalid, or two of them cannot be matched.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{place}`: {cause}")]
pub struct SchemaError {
    /// The type, and the field if it is about one: `game.Health.points`.
    pub place: String,
    /// What is wrong.
    pub cause: String,
}

impl SchemaError {
    /// An error about a type or field.
    pub fn new(place: &str, cause: impl Into<String>) -> Self {
        Self { place: place.into(), cause: cause.into() }
    }
}

/// A schema that has been checked, with what working on its bytes needs.
#[derive(Debug)]
pub struct Shape {
    schema: Schema,
    default: Vec<u8>,
    sanitizer: Scrub,
    unpadder: Scrub,
    canonicalizer: Scrub,
    /// For each [`Referent`].
    references: [Places; 2],
}

impl Shape {
    /// Checks a schema that may come from anyone.
    pub fn new(schema: Schema) -> Result<Self, SchemaError> {
        validate::schema(&schema)?;
        let mut default = vec![0; schema.layout.size];
        json::layout_defaults(&schema.layout, &mut default)
            .map_err(|error| SchemaError::new(&error.place(&schema.name), format!("bad default: {}", error.cause)))?;
        let [sanitizer, unpadder, canonicalizer] =
            [Level::Valid, Level::Unpadded, Level::Canonical].map(|level| Scrub::new(&schema.layout, level));
        let references = [Referent::Entity, Referent::Asset].map(|referent| Places::new(&schema.layout, referent));
        Ok(Self { schema, default, sanitizer, unpadder, canonicalizer, references })
    }

    /// The schema.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The public name.
    pub fn name(&self) -> &str {
        &self.schema.name
    }

    /// Bytes in one value. A tag has none.
    #[inline]
    pub fn size(&self) -> usize {
        self.schema.layout.size
    }

    /// The value whose fields all have their defaults.
    pub fn default_value(&self) -> &[u8] {
        &self.default
    }

    /// Sets the fields that a JSON object names, and leaves the others.
    pub fn read_json<'a>(
        &self,
        json: impl Json<'a>,
        value: &mut [u8],
        refs: &dyn json::References,
    ) -> Result<(), json::ValueError> {
        json::read_layout(self.layout(), json, value, refs)
    }

    /// A value as a JSON object with every field.
    pub fn write_json(&self, value: &[u8], refs: &dyn json::References) -> Value {
        serde_json::to_value(self.as_json(value, refs)).expect("every key is text")
    }

    /// The same for a serializer to write, without building a tree.
    pub fn as_json(&self, value: &[u8], refs: &dyn json::References) -> impl serde::Serialize {
        json_out::Fields(self.layout(), value, refs)
    }

    /// Makes any bytes into valid values. A bool becomes 0 or 1, an unknown case the first, text its valid prefix,
    /// and a list no longer than its capacity. It costs nothing for a type made of numbers.
    #[inline]
    pub fn sanitize(&self, values: &mut [u8]) {
        self.sanitizer.apply(values);
    }

    /// Also clears padding, which in a Rust type holds whatever was on the stack.
    pub(crate) fn clear_padding(&self, values: &mut [u8]) {
        self.unpadder.apply(values);
    }

    /// Also clears padding and makes all NaNs alike, so that equal values have equal bytes.
    pub fn canonicalize(&self, values: &mut [u8]) {
        self.canonicalizer.apply(values);
    }

    fn layout(&self) -> &Layout {
        &self.schema.layout
    }
}

fn read_count(bytes: &[u8], offset: usize, capacity: usize) -> usize {
    (u32::from_le_bytes(array(&bytes[offset..])) as usize).min(capacity)
}

fn write_count(bytes: &mut [u8], offset: usize, count: usize) {
    bytes[offset..offset + 4].copy_from_slice(&(count as u32).to_le_bytes());
}

/// The valid text at the start of the bytes.
fn read_text(bytes: &[u8]) -> &str {
    let end = bytes.iter().position(|&byte| byte == 0).unwrap_or(bytes.len());
    bytes[..end].utf8_chunks().next().map_or("", |chunk| chunk.valid())
}

/// Writes as many whole characters as fit, then zeros.
fn write_text(bytes: &mut [u8], text: &str) {
    let end = text.floor_char_boundary(bytes.len());
    bytes[..end].copy_from_slice(&text.as_bytes()[..end]);
    bytes[end..].fill(0);
}

fn array<const N: usize>(bytes: &[u8]) -> [u8; N] {
    std::array::from_fn(|index| bytes[index])
}
