//! The rules and limits that a schema must meet before any code trusts its offsets.

use super::SchemaError;
use caffeine_schema::{Kind, Layout, Role, Schema};
use rustc_hash::FxHashSet;

const MAX_VALUE_BYTES: usize = 16 << 10;
const MAX_RESOURCE_BYTES: usize = 4 << 20;
const MAX_DEPTH: usize = 8;
const MAX_FIELDS: usize = 256;
const MAX_NAME_BYTES: usize = 128;
const MAX_RENAMES: usize = 16;

pub(super) fn schema(schema: &Schema) -> Result<(), SchemaError> {
    // A package's name may hold hyphens, and is followed by a dot.
    for name in schema.renamed_from.iter().chain([&schema.name]) {
        check_name(name, &schema.name, "-.")?;
    }
    if schema.renamed_from.len() > MAX_RENAMES {
        return Err(SchemaError::new(&schema.name, format!("it has more than {MAX_RENAMES} earlier names")));
    }
    let limit = if schema.role == Role::Resource { MAX_RESOURCE_BYTES } else { MAX_VALUE_BYTES };
    if schema.layout.size > limit {
        let cause = format!("it is {} bytes, and the limit for a {} is {limit}", schema.layout.size, schema.role);
        return Err(SchemaError::new(&schema.name, cause));
    }
    layout(&schema.layout, &schema.name, 0)
}

fn layout(layout: &Layout, place: &str, depth: usize) -> Result<(), SchemaError> {
    names(layout.fields.iter().map(|field| (&field.name, &field.renamed_from)), place, "fields")?;
    let mut fields: Vec<_> = layout.fields.iter().collect();
    fields.sort_by_key(|field| (field.offset, field.kind.size()));
    let mut end = 0;
    for field in fields {
        let place = format!("{place}.{}", field.name);
        kind(&field.kind, &place, depth + 1)?;
        // So the work on a value is bounded by its size, and no step of a plan walks over values of no bytes.
        if field.kind.size() == 0 {
            return Err(SchemaError::new(&place, "a field needs room for at least one byte"));
        }
        if field.offset < end {
            return Err(SchemaError::new(&place, "it overlaps another field"));
        }
        end = field.offset.saturating_add(field.kind.size());
        if end > layout.size {
            return Err(SchemaError::new(&place, format!("it ends past the type's {} bytes", layout.size)));
        }
    }
    Ok(())
}

fn kind(this: &Kind, place: &str, depth: usize) -> Result<(), SchemaError> {
    match this {
        _ if depth > MAX_DEPTH => Err(SchemaError::new(place, format!("types nest at most {MAX_DEPTH} deep"))),
        Kind::Enum(cases) if cases.cases.is_empty() => Err(SchemaError::new(place, "an enum needs a case")),
        Kind::Enum(cases) => names(cases.cases.iter().map(|case| (&case.name, &case.renamed_from)), place, "cases"),
        Kind::Record(record) => layout(record, place, depth),
        Kind::Array { of, len: count } | Kind::List { of, capacity: count } => {
            if *count == 0 || of.size() == 0 {
                return Err(SchemaError::new(place, "an array or list needs room for an item that has a size"));
            }
            kind(of, place, depth + 1)
        }
        _ => Ok(()),
    }
}

fn names<'a>(
    names: impl ExactSizeIterator<Item = (&'a String, &'a Vec<String>)>,
    place: &str,
    what: &str,
) -> Result<(), SchemaError> {
    if names.len() > MAX_FIELDS {
        return Err(SchemaError::new(place, format!("it has {} {what}, and the limit is {MAX_FIELDS}", names.len())));
    }
    let mut seen = FxHashSet::default();
    for (name, renamed_from) in names {
        check_name(name, place, "")?;
        if !seen.insert(name) {
            return Err(SchemaError::new(place, format!("it has two {what} named `{name}`")));
        }
        if renamed_from.len() > MAX_RENAMES {
            return Err(SchemaError::new(place, format!("`{name}` has more than {MAX_RENAMES} earlier names")));
        }
    }
    Ok(())
}

fn check_name(name: &str, place: &str, also: &str) -> Result<(), SchemaError> {
    let allowed = |letter: char| letter.is_alphanumeric() || letter == '_' || also.contains(letter);
    if !name.is_empty() && name.len() <= MAX_NAME_BYTES && name.chars().all(allowed) {
        return Ok(());
    }
    let short = |text: &str| text[..text.floor_char_boundary(MAX_NAME_BYTES)].to_owned();
    let cause = format!("{:?} is not a name: use 1 to {MAX_NAME_BYTES} letters, digits and underscores", short(name));
    Err(SchemaError::new(&short(place), cause))
}
