//! Writes items as the macros of `caffeine.h`.

mod literals;
mod names;

use caffeine::tools::Defined;
use caffeine_diagnostics::printable;
use caffeine_schema::{Cases, Kind, Layout, Schema};

use super::items::{Item, Items};
use literals::{initializer, is_usual, quoted};
use names::{Names, members};

/// Where [`for_engine`]'s text lies in the checkout.
pub(super) const ENGINE_FILE: &str = "guest-sdk/c/caffeine/engine_types.h";

pub(super) fn for_engine(types: &[Schema]) -> String {
    let head = "\
/// The engine's components, resources and events. A field is `(type, name)` or `(type, name, default)`.
///
/// Generated from their schemas by `CAFFEINE_BLESS=1 scripts/test sdk_types`. Do not edit.
#pragma once

#include \"types.h\"
";
    head.to_owned() + &source(&Names::new(&Items::new(types, &[]), true))
}

pub(super) fn for_package(Defined { package, types, systems }: &Defined, engine: &[Schema]) -> String {
    let mut head = format!(
        "Views of the types of {package}, from `caffeine types`.\n\n\
         Delete what the mod has no use for: it then goes on working when that changes.\n"
    );
    if !systems.is_empty() {
        head += "\n| System | Priority |\n|---|---|\n";
        head.extend(systems.iter().map(|(name, priority)| format!("| `{name}` | {priority} |\n")));
    }
    let types = source(&Names::new(&Items::new(types, engine), false));
    format!("{}#pragma once\n\n#include <caffeine.h>\n{types}", comment(&head, ""))
}

fn source(names: &Names<'_>) -> String {
    let mut ordered = Vec::new();
    names.items.own().into_iter().for_each(|item| add_after_its_fields(item, names.items, &mut ordered));
    let declaration = |item: &Item<'_>| match &item.kind {
        Kind::Record(layout) => structure(item, layout, names),
        Kind::Enum(cases) => enumeration(item, cases, names),
        _ => String::new(),
    };
    let declarations: Vec<_> = ordered.into_iter().map(declaration).collect();
    format!("\n// clang-format off\n{}// clang-format on\n", declarations.join("\n"))
}

fn add_after_its_fields<'a>(item: &'a Item<'a>, items: &'a Items<'a>, ordered: &mut Vec<&'a Item<'a>>) {
    if item.is_given || ordered.iter().any(|it| std::ptr::eq(*it, item)) {
        return;
    }
    if let Kind::Record(layout) = &item.kind {
        let used = layout.fields.iter().filter_map(|field| items.of(field.kind.innermost()));
        used.for_each(|used| add_after_its_fields(used, items, ordered));
    }
    ordered.push(item);
}

fn structure(item: &Item<'_>, layout: &Layout, names: &Names<'_>) -> String {
    let id = names.of_item(item);
    let head = match item.schema {
        Some(Schema { role, name, .. }) => {
            format!("CAF_{}(CAF_VIEW({id}, {})", role.to_string().to_uppercase(), quoted(name))
        }
        None => format!("CAF_RECORD({}", named(&id, &layout.title, &id)),
    };
    let fields = members(layout).into_iter().map(|(field, ours)| {
        let (kind, name) = (type_name(&field.kind, names), named(&ours, &field.name, &ours));
        let default = match is_usual(&field.kind, &field.default, names) {
            true => String::new(),
            false => format!(", {}", initializer(&field.kind, &field.default, names)),
        };
        format!(",\n{}    ({kind}, {name}{default})", comment(&field.doc, "    "))
    });
    format!("{}{head}{});\n", comment(&layout.doc, ""), fields.collect::<String>())
}

fn enumeration(item: &Item<'_>, all: &Cases, names: &Names<'_>) -> String {
    let (id, start) = (names.of_item(item), names.start_of_cases(item));
    let cases = all.cases.iter().zip(names.of_cases(item)).map(|(case, ours)| {
        let derived = ours.strip_prefix(&start).unwrap_or_default().to_lowercase();
        format!(",\n{}    {}", comment(&case.doc, "    "), named(ours, &case.name, &derived))
    });
    format!("{}CAF_ENUM({}{});\n", comment(&all.doc, ""), named(&id, &all.title, &id), cases.collect::<String>())
}

/// The identifier alone if the macros come to the right name by themselves.
fn named(id: &str, name: &str, derived: &str) -> String {
    if name == derived || name.is_empty() { id.to_owned() } else { format!("CAF_NAMED({id}, {})", quoted(name)) }
}

fn type_name(kind: &Kind, names: &Names<'_>) -> String {
    match kind {
        _ if let Some(item) = names.items.of(kind) => names.of_item(item),
        Kind::Text(capacity) => format!("CAF_TEXT({capacity})"),
        Kind::Array { of, len } => format!("CAF_ARRAY({}, {len})", type_name(of, names)),
        Kind::List { of, capacity } => format!("CAF_LIST({}, {capacity})", type_name(of, names)),
        Kind::Bool => "bool".into(),
        Kind::F32 => "float".into(),
        Kind::F64 => "double".into(),
        Kind::U8 | Kind::U16 | Kind::U32 | Kind::U64 => format!("uint{}_t", kind.size() * 8),
        Kind::I8 | Kind::I16 | Kind::I32 | Kind::I64 => format!("int{}_t", kind.size() * 8),
        _ => format!("Caf{kind:?}"),
    }
}

/// The text may be a stranger's, so no line of it can run on into the next, by a backslash or its trigraph.
fn comment(doc: &str, indent: &str) -> String {
    let plain = |line: &str| printable(line.trim()).replace('\\', "/").replace("??", "? ? ").replace('\t', " ");
    doc.lines().map(|line| format!("{indent}/// {}", plain(line)).trim_end().to_owned() + "\n").collect()
}
