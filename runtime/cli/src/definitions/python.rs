//! Writes items as Python.

use std::collections::BTreeSet;

use caffeine::tools::Defined;
use caffeine_diagnostics::printable;
use caffeine_schema::{Cases, Field, Kind, Layout, Schema};
use serde_json::Value;

use super::items::{Item, Items, identifier, unique};

/// Where [`for_engine`]'s text lies in the checkout.
pub(super) const ENGINE_FILE: &str = "guest-sdk/python/caffeine/_engine_types.py";

/// The keywords, and the names that a class's body uses and a field would hide.
const TAKEN: &str = "False None True and as assert async await break class continue def del elif else except finally for \
    from global if import in is lambda nonlocal not or pass raise return try while with yield \
    Annotated bool cf float list self str";
/// The engine's types that get methods from a class of the same name in `_methods`.
const WITH_METHODS: &str = "AnimationMachine Animator AudioEmitter BoneAttachment Camera2D Camera3D Collider2D \
    MapObject Model3D MorphWeights OnAnimation OnCollision2D OnCollisionEnd2D OnModAnimation OnSceneReturned Position2D \
    RigidBody2D Rotation2D Scale2D SkeletalAnimator Sprite TileMap Transform3D Velocity2D WorldText WorldTransform";
/// A type of more fields takes them by name only, since their order may change.
const MOST_POSITIONAL: usize = 2;

pub(super) fn for_engine(types: &[Schema]) -> String {
    let items = Items::new(types, &[]);
    let head = "\
\"\"\"The engine's components, resources and events.

Generated from their schemas by `CAFFEINE_BLESS=1 scripts/test sdk_types`. Do not edit.
\"\"\"

# ruff: noqa
# fmt: off
import enum
from typing import Annotated

from . import _methods, _vocabulary as cf

__all__ = [
";
    let names: String = items.own().iter().map(|item| format!("    \"{}\",\n", item.name)).collect();
    format!("{head}{names}]\n{}", Writer { items, is_engine: true }.source())
}

pub(super) fn for_package(Defined { package, types, systems }: &Defined, engine: &[Schema]) -> String {
    let mut doc = format!(
        "Views of the types of {package}, from `caffeine types`.\n\n\
         Delete what the mod has no use for: it then goes on working when that changes.\n"
    );
    if !systems.is_empty() {
        doc += "\nIts systems, by priority:\n";
        doc.extend(systems.iter().map(|(name, priority)| format!("- {priority}: {name}\n")));
    }
    let imports = "# ruff: noqa\n# fmt: off\nimport enum\nfrom typing import Annotated\n\nimport caffeine as cf\n";
    let writer = Writer { items: Items::new(types, engine), is_engine: false };
    format!("{}\n{imports}{}", docstring(&doc, ""), writer.source())
}

struct Writer<'a> {
    items: Items<'a>,
    is_engine: bool,
}

impl Writer<'_> {
    fn source(&self) -> String {
        let (mut text, mut written) = (String::new(), BTreeSet::new());
        self.items.own().into_iter().for_each(|item| self.write(item, &mut written, &mut text));
        text
    }

    /// A class comes after those that its defaults name.
    fn write(&self, item: &Item<'_>, written: &mut BTreeSet<String>, text: &mut String) {
        if item.is_given || !written.insert(item.name.clone()) {
            return;
        }
        let class = match &item.kind {
            Kind::Record(layout) => {
                let parts = layout.fields.iter().filter_map(|field| self.items.of(field.kind.innermost()));
                parts.for_each(|part| self.write(part, written, text));
                self.record(item, layout)
            }
            Kind::Enum(cases) => self.enumeration(item, cases),
            _ => return,
        };
        *text += "\n\n";
        *text += &class;
    }

    fn record(&self, item: &Item<'_>, layout: &Layout) -> String {
        let role = item.schema.map_or("record".into(), |schema| format!("{:?}", schema.role).to_lowercase());
        let view = item.schema.map(|schema| format!("view={}", string(&schema.name)));
        let by_name = (layout.fields.len() > MOST_POSITIONAL).then(|| "kw_only=True".into());
        let options = view.into_iter().chain(by_name).collect::<Vec<_>>().join(", ");
        let options = if options.is_empty() { options } else { format!("({options})") };
        let name = self.name_of(item);
        let has_methods = self.is_engine && WITH_METHODS.split(' ').any(|it| it == name);
        let base = if has_methods { format!("(_methods.{name})") } else { String::new() };

        let mut body = String::new();
        for (field, ours) in self.members(layout) {
            let mut default = self.literal(&field.kind, &field.default);
            if ours != field.name {
                default = format!("cf.field(default={default}, name={})", string(&field.name));
            }
            body += &format!("    {ours}: {} = {default}\n{}", self.hint(&field.kind), docstring(&field.doc, "    "));
        }
        format!("@cf.{role}{options}\nclass {name}{base}:\n{}", class_body(&layout.doc, &body))
    }

    fn enumeration(&self, item: &Item<'_>, all: &Cases) -> String {
        let cases = all.cases.iter().zip(case_names(all));
        let body: String = cases
            .map(|(case, ours)| format!("    {ours} = {}\n{}", string(&case.name), docstring(&case.doc, "    ")))
            .collect();
        format!("class {}(enum.Enum):\n{}", self.name_of(item), class_body(&all.doc, &body))
    }

    fn name_of(&self, item: &Item<'_>) -> String {
        if item.is_given {
            return format!("cf.{}", item.name);
        }
        let wish = plain(&item.name);
        let is_others = |name: &str| name != item.name && self.items.own().iter().any(|own| own.name == name);
        unique(&wish, |name| is_taken(name) || is_others(name))
    }

    /// The fields with their names in Python. They are in the order of their bytes, so that a column crosses in one copy.
    fn members<'a>(&self, layout: &'a Layout) -> Vec<(&'a Field, String)> {
        let parts = layout.fields.iter().filter_map(|field| self.items.of(field.kind.innermost()));
        let classes: Vec<_> = parts.map(|item| self.name_of(item)).collect();
        let wish = |field: &Field| {
            let name = plain(&field.name);
            if is_taken(&name) || classes.contains(&name) { name + "_" } else { name }
        };
        let mut members: Vec<_> = layout.fields.iter().zip(distinct(layout.fields.iter().map(wish))).collect();
        members.sort_by_key(|(field, _)| field.offset);
        members
    }

    fn hint(&self, kind: &Kind) -> String {
        match kind {
            _ if let Some(item) = self.items.of(kind) => self.name_of(item),
            Kind::Bool => "bool".into(),
            Kind::F32 => "float".into(),
            Kind::Text(capacity) => format!("Annotated[str, cf.Capacity({capacity})]"),
            Kind::Array { of, len } => format!("Annotated[list[{}], cf.Length({len})]", self.hint(of)),
            Kind::List { of, capacity } => format!("Annotated[list[{}], cf.Capacity({capacity})]", self.hint(of)),
            Kind::Vec2 | Kind::Vec3 | Kind::Vec4 | Kind::Quat | Kind::Color | Kind::Entity | Kind::Asset => {
                format!("cf.{kind:?}")
            }
            number => format!("cf.{number}"),
        }
    }

    /// `value` is spelt out in full.
    fn literal(&self, kind: &Kind, value: &Value) -> String {
        let parts = value.as_array().map_or(&[][..], Vec::as_slice);
        let listed = |of: &Kind| parts.iter().map(|part| self.literal(of, part)).collect::<Vec<_>>().join(", ");
        match (kind, self.items.of(kind).map(|item| &item.kind)) {
            (Kind::Bool, _) => if *value == true { "True" } else { "False" }.into(),
            (Kind::F32 | Kind::F64, _) => match (value.as_str(), value.as_f64().unwrap_or_default()) {
                (Some(word), _) => format!("float({})", string(word)),
                (None, number) if *kind == Kind::F32 => format!("{:?}", number as f32),
                (None, number) => format!("{number:?}"),
            },
            (Kind::Vec2 | Kind::Vec3 | Kind::Vec4 | Kind::Quat | Kind::Color, _) => {
                format!("cf.{kind:?}({})", listed(&Kind::F32))
            }
            (Kind::Entity | Kind::Asset, _) => format!("cf.{kind:?}.NONE"),
            (Kind::Text(_), _) => string(value.as_str().unwrap_or_default()),
            // The SDK gives each instance copies of its own.
            (Kind::Array { of, len }, _) if *len > 1 && parts.iter().all(|part| *part == parts[0]) => {
                format!("[{}] * {len}", self.literal(of, &value[0]))
            }
            (Kind::List { of, .. } | Kind::Array { of, .. }, _) => format!("[{}]", listed(of)),
            (Kind::Enum(all), _) => {
                let index = all.cases.iter().position(|case| *value == case.name).unwrap_or_default();
                format!("{}.{}", self.hint(kind), case_names(all)[index])
            }
            (_, Some(Kind::Record(written))) => {
                let members = self.members(written).into_iter().filter(|(it, _)| value[&it.name] != it.default);
                let given = members.map(|(it, ours)| format!("{ours}={}", self.literal(&it.kind, &value[&it.name])));
                format!("{}({})", self.hint(kind), given.collect::<Vec<_>>().join(", "))
            }
            _ => value.to_string(),
        }
    }
}

fn is_taken(name: &str) -> bool {
    TAKEN.split(' ').any(|it| it == name)
}

/// A name in ASCII, since Python takes some different letters for the same. It mangles those with leading underscores.
fn plain(text: &str) -> String {
    let spelt = |letter: char| if letter.is_ascii() { letter.into() } else { format!("u{:x}", u32::from(letter)) };
    let name: String = identifier(text).chars().map(spelt).collect();
    if name.starts_with('_') { format!("n{name}") } else { name }
}

fn case_names(all: &Cases) -> Vec<String> {
    distinct(all.cases.iter().map(|case| plain(&case.name).to_uppercase()))
}

fn distinct(wishes: impl Iterator<Item = String>) -> Vec<String> {
    wishes.fold(Vec::new(), |mut names: Vec<String>, wish| {
        names.push(unique(&wish, |name| names.iter().any(|it| it == name)));
        names
    })
}

fn class_body(doc: &str, members: &str) -> String {
    match (docstring(doc, "    "), members) {
        (doc, "") if doc.is_empty() => "    pass\n".into(),
        (doc, _) if doc.is_empty() || members.is_empty() => doc + members,
        (doc, _) => format!("{doc}\n{members}"),
    }
}

fn string(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_alphanumeric() || matches!(letter, ' '..='~') => letter.into(),
        _ => format!("\\U{:08x}", u32::from(letter)),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

/// The text may be a stranger's, so nothing in it can end the string or begin an example, which `doctest` would run.
fn docstring(doc: &str, indent: &str) -> String {
    let safe = |line: &str| printable(line.trim()).replace('\\', "\\\\").replace('"', "\\\"").replace(">>>", "> > >");
    let lines: Vec<_> = doc.trim().lines().map(safe).collect();
    match &lines[..] {
        [] => String::new(),
        [line] => format!("{indent}\"\"\"{line}\"\"\"\n"),
        [first, rest @ ..] => {
            let rest: String = rest.iter().map(|line| format!("{indent}{line}").trim_end().to_owned() + "\n").collect();
            format!("{indent}\"\"\"{first}\n{rest}{indent}\"\"\"\n")
        }
    }
}
