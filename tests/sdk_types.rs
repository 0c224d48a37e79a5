//! The Rust SDK's copy of the engine's types is generated from their schemas, here.

use crate::support::{checkout, small_game};
use caffeine::Game;
use caffeine_schema::{Cases, Kind, Layout, Role};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;

const HEADER: &str = "\
//! The engine's components, resources and events.
//!
//! Generated from their schemas by `CAFFEINE_BLESS=1 scripts/test sdk_types`. Do not edit.
#![allow(clippy::derivable_impls)]

use crate::{Asset, Color, Component, Entity, Enum, Event, List, Record, Rect, Resource, Text};
use glam::{Quat, Vec2, Vec3, Vec4};
";

#[test]
fn the_sdk_has_the_engines_types() {
    let folder = small_game("", "");
    let game = Game::open(folder.path()).unwrap();
    let mut items = BTreeMap::new();
    for (_, info) in game.world().types().iter() {
        let schema = info.shape.schema();
        let item = structure(&schema.layout, Some(schema.role), &mut items);
        items.insert(schema.layout.title, item);
    }
    let generated = items.into_values().fold(HEADER.to_owned(), |text, item| format!("{text}\n{item}"));

    let path = checkout().join("guest-sdk/rust/src/engine_types.rs");
    if std::env::var_os("CAFFEINE_BLESS").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    let is_current = fs::read_to_string(&path).unwrap().lines().eq(generated.lines());
    assert!(is_current, "{} is out of date; run `CAFFEINE_BLESS=1 scripts/test sdk_types`", path.display());
}

type Items = BTreeMap<&'static str, String>;

/// Without a role, it is a record inside another type.
fn structure(layout: &Layout, role: Option<Role>, items: &mut Items) -> String {
    let (name, doc) = (layout.title, comment(layout.doc, ""));
    let head = |more| match role {
        Some(role) => {
            format!("{doc}#[derive({role:?}, Clone, Copy, Debug, {more}PartialEq)]\n#[caffeine(view = {name:?})]\n")
        }
        None => format!("{doc}#[derive(Record, Clone, Copy, Debug, {more}PartialEq)]\n"),
    };
    if layout.fields.is_empty() {
        return format!("{}pub struct {name};\n", head("Default, "));
    }
    let (mut fields, mut defaults) = (String::new(), String::new());
    for field in &layout.fields {
        fields +=
            &format!("{}    pub {}: {},\n", comment(field.doc, "    "), field.name, type_name(&field.kind, items));
        defaults += &format!("            {}: {},\n", field.name, literal(&field.kind, &field.default));
    }
    format!(
        "{}#[repr(C)]\npub struct {name} {{\n{fields}}}\n\n\
         impl Default for {name} {{\n    fn default() -> Self {{\n        Self {{\n{defaults}        }}\n    }}\n}}\n",
        head("")
    )
}

fn type_name(kind: &Kind, items: &mut Items) -> String {
    match kind {
        Kind::Enum(Cases { cases, title, doc }) => {
            let cases: String =
                cases.iter().map(|case| format!("{}    {},\n", comment(case.doc, "    "), camel(&case.name))).collect();
            let derive = "#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq)]\n#[repr(u8)]";
            items.insert(title, format!("{}{derive}\npub enum {title} {{\n{cases}}}\n", comment(doc, "")));
            title.to_string()
        }
        Kind::Record(layout) if layout.title == "Rect" => layout.title.into(),
        Kind::Record(layout) => {
            let item = structure(layout, None, items);
            items.insert(layout.title, item);
            layout.title.into()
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

fn literal(kind: &Kind, value: &Value) -> String {
    let floats =
        |values: Vec<&Value>| values.iter().map(|value| literal(&Kind::F32, value)).collect::<Vec<_>>().join(", ");
    match kind {
        Kind::F32 => format!("{:?}", value.as_f64().unwrap() as f32),
        Kind::Quat => format!("Quat::from_xyzw({})", floats(value.as_array().unwrap().iter().collect())),
        Kind::Vec2 | Kind::Vec3 | Kind::Vec4 => {
            format!("{kind:?}::new({})", floats(value.as_array().unwrap().iter().collect()))
        }
        Kind::Array { of, .. } => {
            let items: Vec<_> = value.as_array().unwrap().iter().map(|item| literal(of, item)).collect();
            format!("[{}]", items.join(", "))
        }
        Kind::List { .. } => "List::default()".into(),
        Kind::Color => format!("Color::rgba({})", floats(value.as_array().unwrap().iter().collect())),
        Kind::Record(layout) if layout.title != "Rect" => {
            assert!(layout.fields.iter().all(|field| value[&field.name] == field.default), "{}", layout.title);
            format!("{}::default()", layout.title)
        }
        Kind::Record(layout) => {
            format!("{}::new({})", layout.title, floats(value.as_object().unwrap().values().collect()))
        }
        Kind::Entity | Kind::Asset => format!("{kind:?}::NONE"),
        Kind::Enum(cases) => format!("{}::{}", cases.title, camel(value.as_str().unwrap())),
        Kind::Text(_) => format!("{value}.into()"),
        _ => value.to_string(),
    }
}

fn comment(doc: &str, indent: &str) -> String {
    doc.lines().map(|line| format!("{indent}/// {line}").trim_end().to_owned() + "\n").collect()
}

fn camel(snake: &str) -> String {
    snake.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}
