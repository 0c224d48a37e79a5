//! The table of types in a file.

use super::{Reader, put_count, put_text};
use crate::schema::Shape;
use caffeine_diagnostics::excerpt;
use caffeine_schema::{Kind, Layout, Schema};
use serde_json::Value;
use std::collections::HashSet;
use std::sync::Arc;

const MAX_TYPES: usize = 4096;
/// A shape holds its default, so a file must not name large types for nothing. This is the allowance for those that
/// have no values.
const MAX_UNUSED_BYTES: usize = 16 << 20;
const MAX_SCHEMA_BYTES: usize = 4 << 20;
/// A longer default is that of a large array. Reading the values does not need it.
const MAX_DEFAULT_BYTES: usize = 1024;

pub(super) fn put(out: &mut Vec<u8>, shapes: &[Arc<Shape>]) {
    put_count(out, shapes.len());
    for shape in shapes {
        let mut schema = shape.schema().clone();
        slim(&mut schema.layout);
        put_text(out, &serde_json::to_string(&schema).expect("every key is text"));
    }
}

/// Leaves out titles, docs and long defaults.
fn slim(layout: &mut Layout) {
    (layout.title, layout.doc) = Default::default();
    for field in &mut layout.fields {
        field.doc.clear();
        if field.default.to_string().len() > MAX_DEFAULT_BYTES {
            field.default = Value::Null;
        }
        match field.kind.innermost_mut() {
            Kind::Record(record) => slim(record),
            Kind::Enum(all) => {
                (all.title, all.doc) = Default::default();
                all.cases.iter_mut().for_each(|case| case.doc.clear());
            }
            _ => {}
        }
    }
}

pub(super) fn read(reader: &mut Reader<'_>) -> Result<Vec<Arc<Shape>>, String> {
    let count = reader.count()?;
    if count > MAX_TYPES {
        return Err(format!("it has {count} types, and the limit is {MAX_TYPES}"));
    }
    let (mut shapes, mut names, mut room) = (Vec::new(), HashSet::new(), reader.0.len() + MAX_UNUSED_BYTES);
    for index in 0..count {
        let text = reader.text()?;
        if text.len() > MAX_SCHEMA_BYTES {
            return Err(format!("the schema of type {index} is longer than {} MiB", MAX_SCHEMA_BYTES >> 20));
        }
        let schema: Schema = serde_json::from_str(text)
            .map_err(|error| format!("the schema of type {index} is bad: {}", excerpt(&error.to_string())))?;
        room = room.checked_sub(schema.layout.size).ok_or("its types are far larger than their values")?;
        let shape = Shape::new(schema).map_err(|error| error.to_string())?;
        if !names.insert(shape.name().to_owned()) {
            return Err(format!("it has two types named `{}`", shape.name()));
        }
        shapes.push(Arc::new(shape));
    }
    Ok(shapes)
}
