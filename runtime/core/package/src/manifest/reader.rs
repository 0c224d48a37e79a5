//! Typed access to TOML, where every error has a place.
//!
//! Serde is not used because its errors speak of Rust's types and offer no nearest key.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use caffeine_diagnostics::{Problem, excerpt, suggest};
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use unicode_normalization::UnicodeNormalization;

use super::Located;
use super::keys::{self, Keys};
use crate::{PackagePath, check_name};

type Result<T> = std::result::Result<T, Problem>;

#[derive(Clone, Debug)]
pub(super) struct Source {
    pub(super) file: String,
    pub(super) text: String,
}

impl Source {
    pub(super) fn problem(&self, offset: usize, message: impl Into<String>) -> Problem {
        Problem::new(&self.file, message).at(&self.text, offset)
    }

    pub(super) fn parse(&self) -> Result<DeTable<'_>> {
        DeTable::parse(&self.text).map(Spanned::into_inner).map_err(|error| {
            let mut message = format!("invalid TOML: {}", error.message().trim_end());
            let Some(span) = error.span() else {
                return Problem::new(&self.file, message);
            };
            if message.contains("escape") || message.contains("unicode value") {
                message += "; in a path, write `/` between folders";
            } else if let Some(advice) = advice(&self.text, span.start) {
                message += advice;
            }
            self.problem(span.start, message)
        })
    }
}

/// For a syntax error on a line with a character that looks right, and is not.
fn advice(text: &str, offset: usize) -> Option<&'static str> {
    let start = text[..text.floor_char_boundary(offset)].rfind('\n').map_or(0, |newline| newline + 1);
    // Only what is before the first string or comment is certain to be outside one.
    let bare = text[start..].split(['\n', '"', '\'', '#']).next()?;
    Some(match bare.chars().find(|c| !c.is_ascii())? {
        '“' | '”' | '„' | '‘' | '’' => "; this line has curly quotes, so type them again as `\"`",
        c if c.is_whitespace() => "; this line has a no-break or other special space, so type it again as a plain one",
        _ => "; put a key or a text with characters beyond ASCII in quotes",
    })
}

/// A table whose keys are all known. One that the file leaves out reads as empty.
pub(super) struct Table<'a> {
    source: &'a Source,
    keys: &'static Keys,
    entries: Option<&'a DeTable<'a>>,
    offset: usize,
}

impl<'a> Table<'a> {
    pub(super) fn root(source: &'a Source, document: &'a DeTable<'a>) -> Result<Self> {
        Self::checked(source, &keys::ROOT, document, 0)
    }

    fn checked(source: &'a Source, keys: &'static Keys, entries: &'a DeTable<'a>, offset: usize) -> Result<Self> {
        let unknown = entries.keys().filter(|key| !keys.keys.contains(&&**key.get_ref()));
        match unknown.min_by_key(|key| key.span().start) {
            Some(key) => Err(source.problem(key.span().start, keys.unknown(key.get_ref()))),
            None => Ok(Self { source, keys, entries: Some(entries), offset }),
        }
    }

    pub(super) fn get(&self, key: &'static str) -> Option<Value<'a>> {
        debug_assert!(self.keys.keys.contains(&key));
        let value = self.entries?.get(key)?;
        Some(Value { source: self.source, key, value })
    }

    pub(super) fn required(&self, key: &'static str) -> Result<Value<'a>> {
        self.get(key).ok_or_else(|| self.source.problem(self.offset, format!("{} needs a `{key}`", self.keys.header)))
    }

    pub(super) fn optional<T>(
        &self,
        key: &'static str,
        read: impl FnOnce(&Value<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).as_ref().map(read).transpose()
    }

    pub(super) fn or<T>(&self, key: &'static str, default: T, read: impl FnOnce(&Value<'a>) -> Result<T>) -> Result<T> {
        Ok(self.optional(key, read)?.unwrap_or(default))
    }

    pub(super) fn table(&self, keys: &'static Keys) -> Result<Self> {
        let empty = Self { keys, entries: None, ..*self };
        self.or(keys.name, empty, |value| value.table(keys))
    }
}

/// The value of a key, or one item of its array.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    source: &'a Source,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    /// That of a key in a table at the top, whatever other keys the file has.
    pub(super) fn peek(source: &'a Source, document: &'a DeTable<'a>, table: &Keys, key: &'static str) -> Option<Self> {
        let value = document.get(table.name)?.get_ref().as_table()?.get(key)?;
        Some(Self { source, key, value })
    }

    pub(super) fn problem(&self, message: impl Into<String>) -> Problem {
        self.source.problem(self.value.span().start, message)
    }

    pub(super) fn expected(&self, what: impl Display) -> Problem {
        let found = match self.value.get_ref() {
            DeValue::Table(_) => "a table".to_owned(),
            _ => format!("`{}`", excerpt(self.source.text.get(self.value.span()).unwrap_or("?"))),
        };
        self.problem(format!("`{}` takes {what}, not {found}", excerpt(self.key)))
    }

    /// As [`expected`](Self::expected), where a `T` is wanted and may have been put in quotes.
    fn expected_bare<T: FromStr>(&self, what: impl Display) -> Problem {
        let mut problem = self.expected(what);
        if self.value.get_ref().as_str().is_some_and(|text| text.parse::<T>().is_ok()) {
            problem.message += "; leave out the quotes";
        }
        problem
    }

    pub(super) fn locate<T>(&self, value: T) -> Located<T> {
        Located { value, offset: self.value.span().start }
    }

    pub(super) fn table(&self, keys: &'static Keys) -> Result<Table<'a>> {
        let entries = self.value.get_ref().as_table();
        let entries = entries.ok_or_else(|| self.expected(format!("a table, {}", keys.header)))?;
        Table::checked(self.source, keys, entries, self.value.span().start)
    }

    /// The entries of a table whose keys the author chooses, in the file's order.
    pub(super) fn entries(&self) -> Result<Vec<(Located<String>, Self)>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.expected("a table"))?;
        let mut entries = Vec::new();
        for (key, value) in table {
            let name = Located { value: key.get_ref().to_string(), offset: key.span().start };
            entries.push((name, Self { source: self.source, key: key.get_ref(), value }));
        }
        entries.sort_by_key(|(name, _)| name.offset);
        Ok(entries)
    }

    /// `None` if this is not an array.
    pub(super) fn items(&self) -> Option<Vec<Self>> {
        let array = self.value.get_ref().as_array()?;
        Some(array.iter().map(|value| Self { value, ..*self }).collect())
    }

    pub(super) fn boolean(&self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.expected_bare::<bool>("true or false"))
    }

    pub(super) fn string(&self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    /// An array of strings. One string stands for an array of itself.
    pub(super) fn strings(&self) -> Result<Vec<Located<String>>> {
        let items = self.items().unwrap_or_else(|| vec![*self]);
        items.iter().map(|item| Ok(item.locate(item.string()?.to_owned()))).collect()
    }

    pub(super) fn name(&self) -> Result<String> {
        // Text copied from a file's name on macOS has its accents apart from their letters.
        let name: String = self.string()?.nfc().collect();
        check_name(&name).map_err(|error| self.problem(error.to_string()))?;
        Ok(name)
    }

    pub(super) fn path(&self) -> Result<PackagePath> {
        PackagePath::new(self.string()?).map_err(|error| self.problem(error.to_string()))
    }

    /// One of several words, in any letter case.
    pub(super) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let word = self.string()?;
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        found.map(|&(_, choice)| choice).ok_or_else(|| {
            let hint = suggest(word, choices.iter().map(|(name, _)| name));
            self.problem(format!("unknown {} `{}`{hint}", self.key, excerpt(word)))
        })
    }

    pub(super) fn number(&self, range: RangeInclusive<f64>) -> Result<f64> {
        self.any_number()
            .filter(|number| range.contains(number))
            .ok_or_else(|| self.expected_bare::<f64>(format!("a number from {} to {}", range.start(), range.end())))
    }

    pub(super) fn integer(&self, range: RangeInclusive<u32>) -> Result<u32> {
        let (min, max) = range.into_inner();
        self.any_number()
            .filter(|number| number.fract() == 0.0 && (min.into()..=max.into()).contains(number))
            .map(|number| number as u32)
            .ok_or_else(|| self.expected_bare::<f64>(format!("a whole number from {min} to {max}")))
    }

    fn any_number(&self) -> Option<f64> {
        match self.value.get_ref() {
            DeValue::Integer(n) => Some(i64::from_str_radix(n.as_str(), n.radix()).ok()? as f64),
            DeValue::Float(n) => n.as_str().parse().ok(),
            _ => None,
        }
    }
}
