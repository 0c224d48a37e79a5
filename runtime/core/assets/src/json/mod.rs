//! Data files in JSON, and mods' patches of them.
//!
//! The tree is our own for two things that `serde_json`'s lacks: each value knows its place in the text, and a number
//! keeps its digits. Containers are shared, so a patch copies only those that it changes, and a broken one leaves no trace.

mod list;
mod merge;
mod overlap;
mod parse;
#[cfg(test)]
mod tests;
mod typed;

use std::borrow::Cow;
use std::rc::Rc;

use caffeine_diagnostics::{Problem, decode_text};
use caffeine_package::PackagePath;

pub(crate) use self::merge::apply;
pub(crate) use self::overlap::overlaps;
pub use self::parse::is_scene;
pub(crate) use self::parse::{MAX_VALUES, parse, validate};
pub use self::typed::{Outline, from_json};

pub(crate) const EXTENSIONS: [&str; 2] = ["json", "jsonc"];

#[derive(Clone, Debug)]
pub(crate) struct Node<'t> {
    /// Where it starts in its text, or its key if it has one.
    offset: usize,
    kind: Kind<'t>,
}

#[derive(Clone, Debug)]
enum Kind<'t> {
    Null,
    /// A number, `true` or `false`, as it is written.
    Word(&'t str),
    Text(Cow<'t, str>),
    List(Rc<[Node<'t>]>),
    Object(Rc<[Field<'t>]>),
}

type Field<'t> = (Cow<'t, str>, Node<'t>);

/// Something wrong at a byte of a text.
#[derive(Debug)]
pub(crate) struct Mistake {
    offset: usize,
    message: String,
}

impl Mistake {
    pub(crate) fn place(self, file: &str, text: &str) -> Problem {
        Problem::new(file, self.message).at(text, self.offset)
    }
}

/// Whether a file has the extension of JSON.
pub fn is_json(path: &PackagePath) -> bool {
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(found)))
}

/// Checks the syntax of a JSON file. `name` is what a problem calls it.
pub fn validate_json(name: &str, bytes: &[u8]) -> Result<(), Problem> {
    let text = decode_text(name, bytes)?;
    validate(&text).map_err(|mistake| mistake.place(name, &text))
}

impl<'t> Node<'t> {
    /// It has no comments or spaces, so it is no longer than the texts that it is from.
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        let quote = |text: &str, out: &mut Vec<u8>| serde_json::to_writer(out, text).expect("a vector takes any text");
        match &self.kind {
            Kind::Null => out.extend(b"null"),
            Kind::Word(word) => out.extend(word.as_bytes()),
            Kind::Text(text) => quote(text, out),
            Kind::List(items) => {
                out.push(b'[');
                for (index, item) in items.iter().enumerate() {
                    out.extend((index > 0).then_some(b','));
                    item.write(out);
                }
                out.push(b']');
            }
            Kind::Object(fields) => {
                out.push(b'{');
                for (index, (key, value)) in fields.iter().enumerate() {
                    out.extend((index > 0).then_some(b','));
                    quote(key, out);
                    out.push(b':');
                    value.write(out);
                }
                out.push(b'}');
            }
        }
    }

    fn mistake(&self, message: impl Into<String>) -> Mistake {
        Mistake { offset: self.offset, message: message.into() }
    }

    fn fields(&self) -> Option<&[Field<'t>]> {
        if let Kind::Object(fields) = &self.kind { Some(fields) } else { None }
    }

    fn items(&self) -> Option<&[Self]> {
        if let Kind::List(items) = &self.kind { Some(items) } else { None }
    }

    /// A text or a word, which can name an item of a list.
    fn label(&self) -> Option<&str> {
        match &self.kind {
            Kind::Word(word) => Some(word),
            Kind::Text(text) => Some(text),
            _ => None,
        }
    }
}
