//! `caffeine:engine/hierarchy`.

use super::Interface;
use caffeine_schema::Entity;

pub(super) fn define(hierarchy: &mut Interface<'_>) -> wasmtime::Result<()> {
    let id = Entity::from_bits;
    hierarchy.function("set-parent", move |call, _, (child, parent, keep_place)| {
        call.set_parent(id(child), id(parent), keep_place)
    })?;
    hierarchy.function("parent", move |call, _, (entity,)| call.parent(id(entity)).map(Entity::to_bits))?;
    hierarchy.function("children", move |call, _, (entity,)| {
        Ok(call.children(id(entity))?.into_iter().map(Entity::to_bits).collect::<Vec<_>>())
    })?;
    hierarchy.function("world-transform", move |call, _, (entity,)| {
        Ok(call.world_transform(id(entity))?.map(|transform| transform.to_mat4().to_cols_array().to_vec()))
    })
}
