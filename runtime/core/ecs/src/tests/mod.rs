//! Tests of the crate through its public API, and what they share.

mod commands;
mod events;
mod hash;
mod hostile;
mod migration;
mod model;
mod plans;
mod queries;
mod random;
mod schedule;
mod storage;
mod values;

use crate::{Shape, TypeId, World};
use caffeine_schema::{Case, Cases, Component, Entity, Field, Kind, Role, Schema};
use serde_json::Value;
use std::sync::Arc;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
struct A(u32);

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
struct B(u32);

/// Three bytes of padding follow `flag`.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
struct Padded {
    flag: bool,
    value: f32,
}

/// A name, where `new<old<older` also gives earlier ones.
fn names(text: &str) -> (String, Vec<String>) {
    let mut names = text.split('<').map(String::from);
    (names.next().unwrap(), names.collect())
}

fn field(name: &str, kind: Kind) -> Field {
    let (name, renamed_from) = names(name);
    Field { renamed_from, ..Field::new(&name, kind, Value::Null) }
}

fn cases(all: &str) -> Kind {
    let cases =
        all.split_whitespace().map(names).map(|(name, renamed_from)| Case { name, renamed_from, doc: String::new() });
    Kind::Enum(Cases { cases: cases.collect(), ..Cases::default() })
}

fn record(fields: &[(&str, Kind)]) -> Kind {
    Kind::Record(schema("R", Role::Component, fields).layout)
}

fn array(of: Kind, len: usize) -> Kind {
    Kind::Array { of: Box::new(of), len }
}

fn list(of: Kind, capacity: usize) -> Kind {
    Kind::List { of: Box::new(of), capacity }
}

fn schema(name: &str, role: Role, fields: &[(&str, Kind)]) -> Schema {
    let (name, renamed_from) = names(name);
    Schema { renamed_from, ..Schema::new(&name, role, fields.iter().map(|(name, kind)| field(name, kind.clone()))) }
}

fn shape(name: &str, role: Role, fields: &[(&str, Kind)]) -> Arc<Shape> {
    Arc::new(Shape::new(schema(name, role, fields)).unwrap())
}

/// A component named `T`.
fn component(fields: &[(&str, Kind)]) -> Arc<Shape> {
    shape("T", Role::Component, fields)
}

fn bytes(shape: &Shape, json: &Value) -> Vec<u8> {
    let mut bytes = shape.default_value().to_vec();
    shape.read_json(json, &mut bytes, &()).unwrap();
    bytes
}

fn spawn_with(world: &mut World, id: TypeId, value: &[u8]) -> Entity {
    let entity = world.spawn(());
    world.insert_bytes(entity, id, value);
    entity
}
