//! The pages of the engine's components, resources and events, and of the records and enums in them.

use super::page::{Page, Places};
use caffeine_schema::{Field, FieldType, Kind, Layout, Rect, Role, Schema};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

pub(super) const NESTED_FILE: &str = "field-types.md";
/// `Rect` is built in, as the vectors are, and so has no doc comment in a schema.
const RECT: &str =
    "A box along the axes, from its corner with the least coordinates. A field says which space it is in.";

pub(super) fn file_of(role: Role) -> &'static str {
    match role {
        Role::Component => "components.md",
        Role::Resource => "resources.md",
        Role::Event => "events.md",
    }
}

pub(super) struct Types<'a> {
    schemas: &'a [Schema],
    /// The records and enums by name, each with the types that have a field of it.
    nested: BTreeMap<&'a str, (&'a Kind, BTreeSet<&'a str>)>,
}

/// The name of a record or an enum.
fn title(kind: &Kind) -> Option<&str> {
    match kind {
        Kind::Record(layout) => Some(&layout.title),
        Kind::Enum(cases) => Some(&cases.title),
        _ => None,
    }
}

impl<'a> Types<'a> {
    pub(super) fn new(schemas: &'a [Schema]) -> Self {
        let mut types = Self { schemas, nested: BTreeMap::new() };
        schemas.iter().for_each(|schema| types.find_nested(&schema.name, &schema.layout));
        types
    }

    fn find_nested(&mut self, owner: &'a str, layout: &'a Layout) {
        for kind in layout.fields.iter().map(|field| field.kind.innermost()) {
            let Some(name) = title(kind) else { continue };
            let (known, owners) = self.nested.entry(name).or_insert((kind, BTreeSet::new()));
            assert!(!name.is_empty() && *known == kind, "a field of `{owner}` has a type with no name of its own");
            owners.insert(owner);
            if let Kind::Record(layout) = kind {
                self.find_nested(name, layout);
            }
        }
    }

    pub(super) fn places(&self) -> Places {
        let nested = self.nested_names().map(|name| (name.into(), NESTED_FILE));
        self.schemas.iter().map(|schema| (schema.name.clone(), file_of(schema.role))).chain(nested).collect()
    }

    pub(super) fn of(&self, role: Role) -> impl Iterator<Item = &'a Schema> {
        self.schemas.iter().filter(move |schema| schema.role == role)
    }

    pub(super) fn nested_names(&self) -> impl Iterator<Item = &'a str> {
        self.nested.keys().copied()
    }

    /// Adds a table of the types of a role, and a section for each.
    pub(super) fn write(&self, role: Role, page: &mut Page<'_>) {
        let rows: Vec<_> = self.of(role).map(|it| [page.link(&it.name), page.summary(&it.layout.doc)]).collect();
        page.table(["Name", "About"], &rows);
        for schema in self.of(role) {
            page.heading(2, &schema.name);
            page.describe(&schema.layout.doc);
            page.add(former(&schema.renamed_from).trim_start());
            write_fields(&schema.layout, page);
        }
    }

    /// Adds a section for each record and enum.
    pub(super) fn write_nested(&self, page: &mut Page<'_>) {
        for (name, (kind, owners)) in &self.nested {
            page.heading(2, name);
            if let Kind::Record(layout) = kind {
                page.describe(if Some(*name) == title(&Rect::kind()) { RECT } else { &layout.doc });
                write_fields(layout, page);
            } else if let Kind::Enum(cases) = kind {
                page.describe(&cases.doc);
                let rows = cases.cases.iter().map(|case| {
                    [format!("`{}`", case.name), page.member(&case.name, &case.doc) + &former(&case.renamed_from)]
                });
                let rows: Vec<_> = rows.collect();
                page.table(["Case", "About"], &rows);
            }
            page.add(&format!("In: {}", page.links(owners)));
        }
    }
}

fn write_fields(layout: &Layout, page: &mut Page<'_>) {
    let row = |Field { name, kind, default, doc, renamed_from, .. }: &Field| {
        let about = page.member(name, doc) + &former(renamed_from);
        [format!("`{name}`"), spell_kind(kind, page), format!("`{}`", spell_value(default, kind)), about]
    };
    let rows: Vec<_> = layout.fields.iter().map(row).collect();
    page.table(["Field", "Type", "Default", "About"], &rows);
    if rows.is_empty() {
        page.add("It has no fields.");
    }
}

fn former(names: &[String]) -> String {
    names.iter().map(|name| format!(" It may also be written `{name}`.")).collect()
}

fn spell_kind(kind: &Kind, page: &Page<'_>) -> String {
    match kind {
        Kind::Array { of, len } => format!("array of {len} {}", spell_kind(of, page)),
        Kind::List { of, capacity } => format!("list of up to {capacity} {}", spell_kind(of, page)),
        _ => title(kind).map_or_else(|| kind.to_string(), |name| page.link(name)),
    }
}

/// As a scene writes it. A record has only the fields in which it differs from its own defaults.
fn spell_value(value: &Value, kind: &Kind) -> String {
    match (value, kind.innermost()) {
        (Value::Array(items), _) => {
            format!("[{}]", Vec::from_iter(items.iter().map(|it| spell_value(it, kind))).join(", "))
        }
        (Value::Object(_), Kind::Record(layout)) => {
            let changed = layout.fields.iter().filter(|field| value[&field.name] != field.default);
            let changed = changed.map(|it| format!("\"{}\": {}", it.name, spell_value(&value[&it.name], &it.kind)));
            format!("{{{}}}", Vec::from_iter(changed).join(", "))
        }
        (Value::Number(number), _) => number.to_string().trim_end_matches(".0").into(),
        _ => value.to_string(),
    }
}
