//! `caffeine:engine/entities`.

use super::{Interface, word};
use caffeine_schema::Entity;
use wasmtime::component::{WasmList, WasmStr};

pub(super) fn define(entities: &mut Interface<'_>) -> wasmtime::Result<()> {
    let id = Entity::from_bits;
    entities.function("spawn", |call, memory, (components, values): (WasmList<u32>, WasmList<u8>)| {
        call.spawn(components.as_le_slice(memory), values.as_le_slice(memory)).map(Entity::to_bits)
    })?;
    entities.procedure("despawn", move |call, _, (entity,)| call.despawn(id(entity)))?;
    entities.function("is-alive", move |call, _, (entity,)| call.is_alive(id(entity)))?;
    entities.procedure("insert", move |call, memory, (entity, component, value): (_, _, WasmList<u8>)| {
        call.insert(id(entity), component, value.as_le_slice(memory))
    })?;
    entities.procedure("remove", move |call, _, (entity, component)| call.remove(id(entity), component))?;
    entities.function("has", move |call, _, (entity, component)| call.has(id(entity), component))?;
    entities.function("get", move |call, _, (entity, component)| call.get(id(entity), component))?;
    entities.function("set", move |call, memory, (entity, component, value): (_, _, WasmList<u8>)| {
        call.set(id(entity), component, value.as_le_slice(memory))
    })?;
    entities.function("find", |call, memory, (name,): (WasmStr,)| {
        Ok(call.find(&word(&name, memory)?)?.map(Entity::to_bits))
    })?;
    entities.function("count", |call, _, ()| Ok(call.entity_count()? as u32))
}
