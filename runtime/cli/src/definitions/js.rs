//! Writes items as JavaScript, from which TypeScript infers their types.

use std::collections::BTreeSet;

use super::items::{Item, Items, camel, identifier, unique};
use caffeine::tools::Defined;
use caffeine_diagnostics::printable;
use caffeine_schema::{Cases, Field, Kind, Layout, Schema};
use serde_json::Value;

/// Where [`for_engine`]'s text lies in the checkout.
pub(super) const ENGINE_FILE: &str = "guest-sdk/js/src/engine-types.ts";

/// The module `engine-types` of the SDK, which is TypeScript.
pub(super) fn for_engine(types: &[Schema]) -> String {
    let items = Items::new(types, &[]);
    let head = "// The engine's components, resources and events.\n//\n\
        // Generated from their schemas by `CAFFEINE_BLESS=1 scripts/test sdk_types`. Do not edit.\n";
    head.to_owned() + &Writer::source(&items, true, "./schema/vocabulary")
}

/// A module with a view of each of a package's types. It is both JavaScript and TypeScript.
pub(super) fn for_package(Defined { package, types, systems }: &Defined, engine: &[Schema]) -> String {
    let mut text = format!(
        "// Views of the types of {}, from `caffeine types`.\n//\n\
         // The build leaves out those that the mod does not import, so it goes on working when they change.\n",
        one_line(package)
    );
    if !systems.is_empty() {
        text += "//\n// | System | Priority |\n// |---|---|\n";
        text.extend(systems.iter().map(|(name, priority)| format!("// | `{}` | {priority} |\n", one_line(name))));
    }
    text + &Writer::source(&Items::new(types, engine), false, "caffeine")
}

struct Writer<'a> {
    items: &'a Items<'a>,
    is_engine: bool,
    imports: BTreeSet<String>,
    written: BTreeSet<&'a str>,
    text: String,
}

impl<'a> Writer<'a> {
    fn source(items: &'a Items<'a>, is_engine: bool, sdk: &str) -> String {
        let mut writer = Self { items, is_engine, imports: BTreeSet::new(), written: BTreeSet::new(), text: "".into() };
        items.own().into_iter().for_each(|item| writer.item(item));
        if writer.imports.is_empty() {
            return "\nexport {};\n".into();
        }
        format!("\nimport {{ {} }} from \"{sdk}\";\n{}", Vec::from_iter(writer.imports).join(", "), writer.text)
    }

    /// Writes it once, after the records that it is made of.
    fn item(&mut self, item: &'a Item<'a>) {
        if !self.written.insert(&item.name) {
            return;
        }
        let name = spelt(&item.name);
        match &item.kind {
            Kind::Record(layout) => self.record(&name, layout, item.schema),
            Kind::Enum(all) if self.is_engine => {
                self.text += &format!("\n{}export type {name} = {};\n", comment(&all.doc, ""), cases(all, " | "));
            }
            _ => {}
        }
    }

    fn record(&mut self, name: &str, layout: &Layout, schema: Option<&Schema>) {
        let mut fields = String::new();
        for (field, key, is_renamed) in members(layout) {
            // A bigint would make `time.tick % 60` an error.
            let is_tick = self.is_engine && (name, &*field.name) == ("Time", "tick");
            let mut source = if is_tick { "field.u53()".into() } else { self.field(&field.kind, &field.default) };
            if is_renamed {
                if !source.starts_with("field.") {
                    source = format!("{}.of({source})", self.import("field"));
                }
                source += &format!(".named({})", quoted(&field.name));
            }
            fields += &format!("{}  {key}: {source},\n", comment(&field.doc, "  "));
        }
        let fields = if fields.is_empty() { "{}".into() } else { format!("{{\n{fields}}}") };
        let role = self.import(&schema.map_or("record".into(), |schema| format!("{:?}", schema.role).to_lowercase()));
        let (title, view) = schema.map_or((&*layout.title, ""), |schema| (&schema.name, ", { view: true }"));
        let (doc, title) = (comment(&layout.doc, ""), quoted(if title.is_empty() { name } else { title }));
        let call = format!("{role}({title}, {fields}{view})");
        self.text += &if self.is_engine {
            self.imports.insert("type Value".into());
            format!("\n{doc}export const {name} = {call};\nexport type {name} = Value<typeof {name}>;\n")
        } else {
            // The bundler drops an unused call only if its arguments make none.
            format!("\n{doc}export const {name} = /* @__PURE__ */ (() => {call})();\n")
        };
    }

    /// What declares a field. `default` is null for the items of an array.
    fn field(&mut self, kind: &Kind, default: &Value) -> String {
        let value = if default.is_null() { String::new() } else { self.literal(kind, default) };
        let (function, mut arguments) = match kind {
            Kind::Record(_) if default.is_null() => return self.constructor(kind, ""),
            Kind::Bool | Kind::F32 | Kind::Vec2 | Kind::Vec3 | Kind::Vec4 | Kind::Quat | Kind::Color => {
                return self.literal(kind, default);
            }
            Kind::Record(_) => return value,
            Kind::Entity | Kind::Asset => return format!("{}.{kind}()", self.import("field")),
            Kind::Enum(all) => ("oneOf".into(), vec![format!("[{}]", cases(all, ", "))]),
            Kind::Text(capacity) => ("text".into(), vec![capacity.to_string()]),
            Kind::Array { of, len } => ("array".into(), vec![self.field(of, &Value::Null), len.to_string()]),
            Kind::List { of, capacity } => ("list".into(), vec![self.field(of, &Value::Null), capacity.to_string()]),
            number => (number.to_string(), Vec::new()),
        };
        if !["", "0", "0n", "\"\"", "[]"].contains(&&*value) || matches!(kind, Kind::Enum(_)) && !value.is_empty() {
            arguments.push(value);
        }
        format!("{}.{function}({})", self.import("field"), arguments.join(", "))
    }

    /// `value` is spelt out in full, or null for zero.
    fn literal(&mut self, kind: &Kind, value: &Value) -> String {
        let mut listed = |of: &Kind| {
            let parts = value.as_array().into_iter().flatten().map(|part| self.literal(of, part));
            parts.collect::<Vec<_>>().join(", ")
        };
        match kind {
            Kind::Vec2 | Kind::Vec3 | Kind::Vec4 | Kind::Quat | Kind::Color => {
                let parts = listed(&Kind::F32);
                match kind {
                    Kind::Quat => format!("new {}({parts})", self.import("Quat")),
                    Kind::Color if parts.is_empty() => format!("{}.TRANSPARENT", self.import("Color")),
                    Kind::Color => format!("new {}({parts})", self.import("Color")),
                    _ => format!("{}({parts})", self.import(&kind.to_string())),
                }
            }
            Kind::Array { of, .. } | Kind::List { of, .. } => format!("[{}]", listed(of)),
            Kind::F32 | Kind::F64 => match (value.as_str(), value.as_f64().unwrap_or_default()) {
                (Some("inf"), _) => self.global("Infinity"),
                (Some("-inf"), _) => format!("-{}", self.global("Infinity")),
                (Some(_), _) => self.global("NaN"),
                (None, number) if *kind == Kind::F32 => format!("{:?}", number as f32).trim_end_matches(".0").into(),
                (None, number) => format!("{number:?}").trim_end_matches(".0").into(),
            },
            Kind::Bool => value.as_bool().unwrap_or_default().to_string(),
            Kind::U64 | Kind::I64 => format!("{value}n"),
            Kind::Entity | Kind::Asset => format!("{}.NONE", self.import(&format!("{kind:?}"))),
            Kind::Text(_) | Kind::Enum(_) => quoted(value.as_str().unwrap_or_default()),
            Kind::Record(layout) => {
                let written = match self.items.of(kind).map(|item| &item.kind) {
                    Some(Kind::Record(written)) => written,
                    _ => layout,
                };
                let changed = members(written).into_iter().filter(|(field, ..)| value[&field.name] != field.default);
                let parts = changed.map(|(it, key, _)| format!("{key}: {}", self.literal(&it.kind, &value[&it.name])));
                let parts = parts.collect::<Vec<_>>().join(", ");
                self.constructor(kind, &parts)
            }
            _ => value.to_string(),
        }
    }

    /// A value of a record, with these properties.
    fn constructor(&mut self, kind: &Kind, properties: &str) -> String {
        let Some(item) = self.items.of(kind) else { return "undefined".into() };
        let object = if properties.is_empty() { String::new() } else { format!("{{ {properties} }}") };
        if !item.is_given {
            self.item(item);
            return format!("{}({object})", spelt(&item.name));
        }
        let name = self.import(&item.name);
        match &*item.name {
            "Rect" | "Timer" if object.is_empty() => format!("new {name}()"),
            "Rect" | "Timer" => format!("{}.assign(new {name}(), {object})", self.global("Object")),
            _ => format!("{name}({object})"),
        }
    }

    fn is_hidden(&self, name: &str) -> bool {
        self.items.own().iter().any(|own| own.name == name)
    }

    fn global(&self, name: &str) -> String {
        if self.is_hidden(name) { format!("globalThis.{name}") } else { name.into() }
    }

    /// The name under which the module has something of the SDK's.
    fn import(&mut self, name: &str) -> String {
        let ours = if self.is_hidden(name) { format!("${name}") } else { name.into() };
        self.imports.insert(if ours == name { ours.clone() } else { format!("{name} as {ours}") });
        ours
    }
}

/// The fields with their properties, and whether the SDK would come to another name from that. They are in the order of
/// their bytes, so that a column crosses in one copy.
fn members(layout: &Layout) -> Vec<(&Field, String, bool)> {
    let mut members: Vec<(&Field, String, bool)> = Vec::new();
    for field in &layout.fields {
        let words: Vec<_> = field.name.split('_').collect();
        let is_word = |word: &&str| {
            word.starts_with(|it: char| it.is_ascii_lowercase())
                && word.bytes().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit())
        };
        let is_snake = words.iter().all(is_word);
        let wish = if is_snake { words[0].to_owned() + &camel(&words[1..].join("_")) } else { identifier(&field.name) };
        let key = unique(&spelt(&wish), |key| key == "__proto__" || members.iter().any(|(_, other, _)| other == key));
        // `aBC` would be taken for `a_bc`.
        let has_initial = words.iter().rev().skip(1).rev().skip(1).any(|word| word.len() == 1);
        members.push((field, key.clone(), !is_snake || has_initial || key != wish));
    }
    members.sort_by_key(|(field, ..)| field.offset);
    members
}

fn cases(all: &Cases, between: &str) -> String {
    all.cases.iter().map(|case| quoted(&case.name)).collect::<Vec<_>>().join(between)
}

/// Not every letter may be part of a name in JavaScript. Those of Latin scripts may.
fn spelt(name: &str) -> String {
    let plain = |it: char| if it < '\u{250}' { it.to_string() } else { format!("${:x}$", u32::from(it)) };
    name.chars().map(plain).collect()
}

fn quoted(text: &str) -> String {
    let escaped = |it: char| match it {
        '"' | '\\' => format!("\\{it}"),
        ' '..='~' => it.to_string(),
        _ if it.is_alphanumeric() => it.to_string(),
        _ => format!("\\u{{{:x}}}", u32::from(it)),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t', '\u{2028}', '\u{2029}'], " ")
}

/// The text may be a stranger's, so nothing in it can end the comment or be a tag that tools obey.
fn comment(doc: &str, indent: &str) -> String {
    let plain = |line: &str| one_line(line.trim()).replace("*/", "* /").replace('@', "(at)").replace("#__", "# __");
    match &doc.lines().map(plain).collect::<Vec<_>>()[..] {
        [] => String::new(),
        [line] => format!("{indent}/** {line} */\n"),
        lines => {
            let lines = lines.iter().map(|line| format!("{indent} * {line}").trim_end().to_owned() + "\n");
            format!("{indent}/**\n{}{indent} */\n", lines.collect::<String>())
        }
    }
}
