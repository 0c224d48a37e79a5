//! The fields of a resource that a scene sets.

use super::Template;
use super::row::renumber;
use caffeine_ecs::{Conversion, Json, JsonKind, Plan, SchemaError, Shape, TypeId};
use caffeine_schema::{Field, Kind, Layout, Schema};
use serde_json::Value;
use std::sync::Arc;

/// A value of a view that has only those fields, so that plans set them and migrate them as they do anything else.
pub(in crate::file) struct Setting {
    pub(in crate::file) id: TypeId,
    pub(super) view: Arc<Shape>,
    pub(super) value: Vec<u8>,
}

impl Setting {
    /// Takes from a whole value the fields that a JSON object names.
    pub(in crate::file) fn of_fields<'a>(id: TypeId, shape: &Shape, named: impl Json<'a>, whole: &[u8]) -> Self {
        let view = view_of(shape, named);
        Self::through(id, shape, whole, view, Conversion::Read).expect("a type has the fields that were taken from it")
    }

    /// With the fields of a later one on top.
    pub(in crate::file) fn merge(&mut self, later: &Self, shape: &Shape) {
        let (mut whole, mut named) = (shape.default_value().to_vec(), Value::Null);
        for setting in [&*self, later] {
            setting.apply(shape, &mut whole);
            unite(&mut named, field_names(&setting.view.schema().layout));
        }
        *self = Self::of_fields(self.id, shape, &named, &whole);
    }

    pub(in crate::file) fn renumber(&mut self, index: impl Fn(usize) -> Option<usize>) {
        renumber(&self.view, &mut self.value, index);
    }

    /// Brings one that was made for an older version of a type to the present one.
    pub(super) fn migrated(id: TypeId, shape: &Shape, old: &Shape, value: &[u8]) -> Result<Self, SchemaError> {
        Self::through(id, old, value, view_of(shape, &field_names(&old.schema().layout)), Conversion::Migrate)
    }

    fn through(id: TypeId, from: &Shape, source: &[u8], view: Shape, how: Conversion) -> Result<Self, SchemaError> {
        let mut value = view.default_value().to_vec();
        Plan::new(from, &view, how)?.apply(source, &mut value);
        Ok(Self { id, view: Arc::new(view), value })
    }

    /// Sets its fields in a whole value.
    pub(in crate::file) fn apply(&self, shape: &Shape, whole: &mut [u8]) {
        Plan::new(&self.view, shape, Conversion::Write)
            .expect("the view was made from the type")
            .apply(&self.value, whole);
    }

    /// Whether the engine sets this resource, whatever a file says.
    pub(in crate::file) fn is_engines(&self) -> bool {
        matches!(self.view.name(), "Time" | "Screen")
    }
}

impl Template {
    /// Those of a baked template.
    pub(in crate::file) fn settings(&self) -> impl Iterator<Item = Setting> {
        self.packed.resources.iter().map(|(of, value)| {
            let of = *of as usize;
            Setting { id: self.bound()[of].0, view: self.packed.shapes[of].clone(), value: value.clone() }
        })
    }
}

fn view_of<'a>(shape: &Shape, named: impl Json<'a>) -> Shape {
    let Schema { name, role, layout, .. } = shape.schema();
    let view = Schema { layout: narrowed(layout, named), ..Schema::new(name, *role, []) };
    Shape::new(view).expect("a part of a valid schema is valid")
}

/// The fields that are named, side by side.
fn narrowed<'a>(layout: &Layout, named: impl Json<'a>) -> Layout {
    let mut narrow = Layout::default();
    let is_present = |key: &str| layout.fields.iter().any(|field| field.name == key);
    for field in &layout.fields {
        let earlier =
            || named.entries().find(|&(key, _)| field.renamed_from.iter().any(|old| old == key) && !is_present(key));
        let Some((_, inside)) = named.entries().find(|&(key, _)| key == field.name).or_else(earlier) else { continue };
        let (kind, default) = match (&field.kind, inside.kind()) {
            (Kind::Record(record), JsonKind::Object) => (Kind::Record(narrowed(record, inside)), Value::Null),
            (kind, _) => (kind.clone(), field.default.clone()),
        };
        let (offset, size) = (narrow.size, kind.size());
        if size > 0 {
            narrow.fields.push(Field {
                offset,
                renamed_from: field.renamed_from.clone(),
                ..Field::new(&field.name, kind, default)
            });
            narrow.size += size;
        }
    }
    narrow
}

fn field_names(layout: &Layout) -> Value {
    let inside = |kind: &Kind| if let Kind::Record(record) = kind { field_names(record) } else { Value::Null };
    layout.fields.iter().map(|field| (field.name.as_str(), inside(&field.kind))).collect()
}

fn unite(names: &mut Value, more: Value) {
    match (names, more) {
        (Value::Object(names), Value::Object(more)) => {
            more.into_iter().for_each(|(name, inside)| unite(names.entry(name).or_insert(Value::Null), inside));
        }
        (names, more) => *names = more,
    }
}
