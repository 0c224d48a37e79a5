//! Parsed JSON, however it is held, so that a large file need not become a tree of allocations.

use serde_json::{Number, Value};

/// What a JSON value is.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the types of JSON")]
pub enum JsonKind<'a> {
    Null,
    Bool(bool),
    Number(&'a Number),
    Text(&'a str),
    /// With its length.
    Array(usize),
    Object,
}

/// A JSON value that fields can be read from.
pub trait Json<'a>: Copy {
    /// What it is.
    fn kind(self) -> JsonKind<'a>;
    /// The items of an array. Other values have none.
    fn items(self) -> impl Iterator<Item = Self>;
    /// The entries of an object, whose keys are distinct. Other values have none.
    fn entries(self) -> impl Iterator<Item = (&'a str, Self)>;
}

impl<'a> Json<'a> for &'a Value {
    fn kind(self) -> JsonKind<'a> {
        match self {
            Value::Null => JsonKind::Null,
            Value::Bool(flag) => JsonKind::Bool(*flag),
            Value::Number(number) => JsonKind::Number(number),
            Value::String(text) => JsonKind::Text(text),
            Value::Array(items) => JsonKind::Array(items.len()),
            Value::Object(_) => JsonKind::Object,
        }
    }

    fn items(self) -> impl Iterator<Item = Self> {
        self.as_array().into_iter().flatten()
    }

    fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
    }
}
