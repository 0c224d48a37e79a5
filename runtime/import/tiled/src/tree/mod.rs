//! A file as the elements that Tiled's XML has, whichever syntax it is in.

mod json;
mod xml;

use std::str::FromStr;

use caffeine_diagnostics::{Problem, excerpt};
use glam::Vec2;

const MAX_DEPTH: usize = 64;
/// Elements and attributes in one file. Cells are not among them.
const MAX_ITEMS: usize = 1 << 21;
const MAX_ATTRIBUTES: usize = 256;

/// Why a file is refused.
pub(crate) enum Mistake {
    /// At an offset into it.
    Here(usize, String),
    /// In a file that it names.
    Elsewhere(Problem),
}

pub(crate) type Read<T> = Result<T, Mistake>;

#[derive(Default)]
pub(crate) struct Element {
    pub(crate) tag: String,
    pub(crate) offset: usize,
    pub(crate) attributes: Vec<(String, String)>,
    pub(crate) children: Vec<Element>,
    /// Cells that are written one by one are here as CSV.
    pub(crate) text: String,
}

/// The root, which in JSON is given the tag `expected` unless it names its own.
pub(crate) fn parse(text: &str, expected: &str) -> Read<Element> {
    if text.trim_start().starts_with('<') { xml::parse(text) } else { json::parse(text, expected) }
}

/// Counts what a tree holds.
#[derive(Default)]
struct Items(usize);

impl Items {
    fn open(&mut self, tag: &str, offset: usize, depth: usize) -> Read<Element> {
        let element = Element { tag: tag.into(), offset, ..Element::default() };
        element.ensure(depth < MAX_DEPTH, || format!("elements nest at most {MAX_DEPTH} deep"))?;
        self.count(&element).map(|()| element)
    }

    fn set(&mut self, element: &mut Element, key: &str, value: String) -> Read<()> {
        element.ensure(element.attributes.len() < MAX_ATTRIBUTES, || format!("it has over {MAX_ATTRIBUTES} values"))?;
        element.attributes.push((key.into(), value));
        self.count(element)
    }

    fn count(&mut self, element: &Element) -> Read<()> {
        self.0 += 1;
        element.ensure(self.0 <= MAX_ITEMS, || format!("a file has at most {MAX_ITEMS} elements and values"))
    }
}

impl Element {
    pub(crate) fn mistake(&self, cause: impl Into<String>) -> Mistake {
        Mistake::Here(self.offset, cause.into())
    }

    pub(crate) fn ensure(&self, holds: bool, cause: impl FnOnce() -> String) -> Read<()> {
        if holds { Ok(()) } else { Err(self.mistake(cause())) }
    }

    pub(crate) fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub(crate) fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    pub(crate) fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == key).map(|(_, value)| value.as_str())
    }

    /// Tiled 1.9 wrote `class` where all other versions write `type`.
    pub(crate) fn class(&self) -> Option<&str> {
        self.get("class").or(self.get("type")).filter(|class| !class.is_empty())
    }

    fn parsed<T>(&self, key: &str, wanted: &str, parse: impl FnOnce(&str) -> Option<T>) -> Read<Option<T>> {
        let unfit = |text| self.mistake(format!("`{key}` must be {wanted}, and is \"{}\"", excerpt(text)));
        self.get(key).map(|text| parse(text.trim()).ok_or_else(|| unfit(text))).transpose()
    }

    pub(crate) fn whole<T: FromStr>(&self, key: &str) -> Read<Option<T>> {
        self.parsed(key, "a whole number in its range", |text| text.strip_suffix(".0").unwrap_or(text).parse().ok())
    }

    pub(crate) fn required<T: FromStr>(&self, key: &str) -> Read<T> {
        self.whole(key)?.ok_or_else(|| self.mistake(format!("this {} has no `{key}`", excerpt(&self.tag))))
    }

    pub(crate) fn number(&self, key: &str) -> Read<Option<f32>> {
        self.parsed(key, "a number within a billion of 0", coordinate)
    }

    pub(crate) fn pair(&self, [x, y]: [&str; 2], default: Vec2) -> Read<Vec2> {
        Ok(Vec2::new(self.number(x)?.unwrap_or(default.x), self.number(y)?.unwrap_or(default.y)))
    }

    pub(crate) fn flag(&self, key: &str) -> Read<Option<bool>> {
        self.parsed(key, "true or false", flag)
    }

    /// As `#RRGGBB` or `#AARRGGBB`.
    pub(crate) fn colour(&self, key: &str) -> Read<Option<caffeine_schema::Color>> {
        let colour = self.parsed(key, "a colour", argb)?;
        Ok(colour.map(|argb| caffeine_schema::Color::hex(argb).with_alpha((argb >> 24) as f32 / 255.0)))
    }
}

pub(crate) fn coordinate(text: &str) -> Option<f32> {
    text.parse().ok().filter(|number: &f32| number.abs() <= 1e9)
}

pub(crate) fn flag(text: &str) -> Option<bool> {
    match text {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}

pub(crate) fn argb(text: &str) -> Option<u32> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let opaque = [(6, 0xff00_0000), (8, 0)].into_iter().find(|&(length, _)| length == digits.len())?.1;
    Some(u32::from_str_radix(digits, 16).ok()? | opaque)
}
