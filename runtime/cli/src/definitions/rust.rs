//! Writes items as Rust.

use super::items::{Item, Items, camel, capitalised, identifier, unique};
use caffeine::tools::Defined;
use caffeine_diagnostics::printable;
use caffeine_schema::{Cases, Field, Kind, Layout, Schema};
use serde_json::Value;

const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern false final fn \
    for gen if impl in let loop macro match mod move mut override priv pub ref return static struct trait true try type \
    typeof unsafe unsized use virtual where while yield";
/// These cannot be raw identifiers either.
const PATHS: [&str; 4] = ["crate", "self", "Self", "super"];

pub(super) const ENGINE_FILE: &str = "guest-sdk/rust/src/engine_types.rs";

/// The module `engine_types` of the Rust SDK.
pub(super) fn for_engine(types: &[Schema]) -> String {
    let head = "\
//! The engine's components, resources and events.
//!
//! Generated from their schemas by `CAFFEINE_BLESS=1 scripts/test sdk_types`. Do not edit.
#![allow(clippy::derivable_impls)]

use crate::{Asset, Color, Component, Entity, Enum, Event, List, Record, Rect, Resource, Text};
use glam::{Quat, Vec2, Vec3, Vec4};
";
    head.to_owned() + &source(&Items::new(types, &[])).replace("#[repr(u8)]\n", "#[non_exhaustive]\n#[repr(u8)]\n")
}

/// A Rust module with a view of each of a package's types. A field of one of the `engine`'s types gets the SDK's.
pub(super) fn for_package(Defined { package, types, systems }: &Defined, engine: &[Schema]) -> String {
    let mut text = format!(
        "//! Views of the types of {package}, from `caffeine types`.\n//!\n\
         //! Delete what the mod has no use for: it then goes on working when that changes.\n"
    );
    if !systems.is_empty() {
        text += "//!\n//! | System | Priority |\n//! |---|---|\n";
        text.extend(systems.iter().map(|(name, priority)| format!("//! | `{name}` | {priority} |\n")));
    }
    text += "#![allow(dead_code, nonstandard_style, clippy::all, rustdoc::all)]\n";
    if !types.is_empty() {
        text += "\nuse caffeine_sdk::prelude::*;\n";
    }
    text + &source(&Items::new(types, engine))
}

fn source(items: &Items<'_>) -> String {
    let item = |item: &&Item<'_>| match &item.kind {
        Kind::Record(layout) => structure(item, layout, items),
        Kind::Enum(cases) => enumeration(&item.name, cases),
        _ => String::new(),
    };
    items.own().iter().flat_map(|it| ["\n".into(), item(it)]).collect()
}

fn structure(Item { name, schema, .. }: &Item<'_>, layout: &Layout, items: &Items<'_>) -> String {
    let role = schema.map_or("Record".into(), |schema| format!("{:?}", schema.role));
    let view = schema.map(|schema| format!("#[caffeine(view = {:?})]\n", schema.name)).unwrap_or_default();
    let head =
        |more| format!("{}#[derive({role}, Clone, Copy, Debug, {more}PartialEq)]\n{view}", comment(&layout.doc, ""));
    if layout.fields.is_empty() {
        return format!("{}pub struct {name};\n", head("Default, "));
    }
    let (mut fields, mut defaults) = (String::new(), String::new());
    for (field, ours) in members(layout) {
        fields += &comment(&field.doc, "    ");
        fields += &renaming(&field.name, ours.trim_start_matches("r#"));
        fields += &format!("    pub {ours}: {},\n", type_name(&field.kind, items));
        defaults += &format!("            {ours}: {},\n", literal(&field.kind, &field.default, items));
    }
    if layout.fields.iter().all(|field| is_derived(&field.kind, &field.default)) {
        return format!("{}#[repr(C)]\npub struct {name} {{\n{fields}}}\n", head("Default, "));
    }
    format!(
        "{}#[repr(C)]\npub struct {name} {{\n{fields}}}\n\n\
         impl Default for {name} {{\n    fn default() -> Self {{\n        Self {{\n{defaults}        }}\n    }}\n}}\n",
        head("")
    )
}

fn enumeration(name: &str, all: &Cases) -> String {
    let cases = all.cases.iter().zip(case_names(all)).map(|(case, ours)| {
        format!("{}{}    {ours},\n", comment(&case.doc, "    "), renaming(&case.name, &plain_snake(&ours)))
    });
    let derive = "#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq)]\n#[repr(u8)]";
    format!("{}{derive}\npub enum {name} {{\n{}}}\n", comment(&all.doc, ""), cases.collect::<String>())
}

/// The fields with their names in Rust. They are in the order of their bytes, so that a column crosses in one copy.
fn members(layout: &Layout) -> Vec<(&Field, String)> {
    let names = distinct(layout.fields.iter().map(|field| identifier(&field.name)));
    let raw = |name: String| if KEYWORDS.split(' ').any(|it| it == name) { format!("r#{name}") } else { name };
    let mut members: Vec<_> = layout.fields.iter().zip(names.into_iter().map(raw)).collect();
    members.sort_by_key(|(field, _)| field.offset);
    members
}

fn case_names(all: &Cases) -> Vec<String> {
    distinct(all.cases.iter().map(|case| capitalised(&identifier(&camel(&case.name)))))
}

fn distinct(wishes: impl Iterator<Item = String>) -> Vec<String> {
    wishes.fold(Vec::new(), |mut names: Vec<String>, wish| {
        names.push(unique(&wish, |name| PATHS.contains(&name) || names.iter().any(|it| it == name)));
        names
    })
}

/// Nothing if the derive comes to the right name by itself.
fn renaming(name: &str, derived: &str) -> String {
    if name == derived { String::new() } else { format!("    #[caffeine(name = {name:?})]\n") }
}

/// What the derive calls a case in which a small letter comes before each capital but the first. Empty for any other.
fn plain_snake(case: &str) -> String {
    let mut snake = String::new();
    for (before, letter) in std::iter::once(' ').chain(case.chars()).zip(case.chars()) {
        match letter {
            'A'..='Z' if before.is_ascii_lowercase() => snake.push('_'),
            'A'..='Z' if before == ' ' => {}
            'a'..='z' | '0'..='9' => {}
            _ => return String::new(),
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}

fn type_name(kind: &Kind, items: &Items<'_>) -> String {
    match kind {
        _ if let Some(Item { name, is_given, .. }) = items.of(kind) => {
            let is_hidden = *is_given && items.own().iter().any(|own| own.name == *name);
            if is_hidden { format!("caffeine_sdk::{name}") } else { name.clone() }
        }
        Kind::Text(capacity) => format!("Text<{capacity}>"),
        Kind::Array { of, len } => format!("[{}; {len}]", type_name(of, items)),
        Kind::List { of, capacity } => format!("List<{}, {capacity}>", type_name(of, items)),
        Kind::Vec2 | Kind::Vec3 | Kind::Vec4 | Kind::Quat | Kind::Color | Kind::Entity | Kind::Asset => {
            format!("{kind:?}")
        }
        number => number.to_string(),
    }
}

/// `value` is spelt out in full.
fn literal(kind: &Kind, value: &Value, items: &Items<'_>) -> String {
    let parts = value.as_array().map_or(&[][..], Vec::as_slice);
    let listed = |of: &Kind| parts.iter().map(|part| literal(of, part, items)).collect::<Vec<_>>().join(", ");
    match (kind, items.of(kind).map(|item| &item.kind)) {
        (Kind::F32 | Kind::F64, _) => match (value.as_str(), value.as_f64().unwrap_or_default()) {
            (Some("inf"), _) => format!("{kind}::INFINITY"),
            (Some("-inf"), _) => format!("{kind}::NEG_INFINITY"),
            (Some(_), _) => format!("{kind}::NAN"),
            (None, number) if *kind == Kind::F32 => format!("{:?}", number as f32),
            (None, number) => format!("{number:?}"),
        },
        (Kind::Vec2 | Kind::Vec3 | Kind::Vec4, _) => format!("{kind:?}::new({})", listed(&Kind::F32)),
        (Kind::Quat, _) => format!("Quat::from_xyzw({})", listed(&Kind::F32)),
        (Kind::Color, _) => format!("Color::rgba({})", listed(&Kind::F32)),
        (Kind::Entity | Kind::Asset, _) => format!("{kind:?}::NONE"),
        (Kind::Text(_), _) => format!("{:?}.into()", value.as_str().unwrap_or_default()),
        (Kind::List { .. }, _) if parts.is_empty() => "List::default()".into(),
        (Kind::List { of, .. }, _) => format!("[{}].into()", listed(of)),
        (Kind::Array { of, len }, _) if parts.iter().all(|part| *part == parts[0]) => {
            format!("[{}; {len}]", literal(of, &value[0], items))
        }
        (Kind::Array { of, .. }, _) => format!("[{}]", listed(of)),
        (Kind::Enum(all), _) => {
            let index = all.cases.iter().position(|case| *value == case.name).unwrap_or_default();
            format!("{}::{}", type_name(kind, items), case_names(all)[index])
        }
        (_, Some(Kind::Record(written))) if written.fields.iter().all(|it| value[&it.name] == it.default) => {
            format!("{}::default()", type_name(kind, items))
        }
        (Kind::Record(layout), _) => {
            let member =
                |(it, ours): (&Field, String)| format!("{ours}: {}", literal(&it.kind, &value[&it.name], items));
            let members: Vec<_> = members(layout).into_iter().map(member).collect();
            format!("{} {{ {} }}", type_name(kind, items), members.join(", "))
        }
        _ => value.to_string(),
    }
}

/// The text may be a stranger's, so nothing in it can end the comment or begin an example, which `cargo test` would run.
fn comment(doc: &str, indent: &str) -> String {
    let plain = |line: &str| printable(line.trim()).replace("```", "`").replace("~~~", "~").replace('\t', " ");
    doc.lines().map(|line| format!("{indent}/// {}", plain(line)).trim_end().to_owned() + "\n").collect()
}

/// Whether `#[derive(Default)]` gives a field this default.
fn is_derived(kind: &Kind, value: &Value) -> bool {
    match (kind, value) {
        (Kind::Enum(_) | Kind::Quat | Kind::Array { len: 33.., .. }, _) => false,
        (Kind::Record(layout), _) => {
            layout.fields.iter().all(|it| value[&it.name] == it.default && is_derived(&it.kind, &it.default))
        }
        (Kind::List { .. }, Value::Array(parts)) => parts.is_empty(),
        (Kind::Array { of, .. }, Value::Array(parts)) => parts.iter().all(|part| is_derived(of, part)),
        (_, Value::Array(parts)) => parts.iter().all(|part| is_derived(&Kind::F32, part)),
        _ => value.is_null() || *value == false || *value == "" || value.as_f64().is_some_and(|it| it.to_bits() == 0),
    }
}
