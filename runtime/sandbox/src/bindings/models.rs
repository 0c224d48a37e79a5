//! `caffeine:engine/models`.

use super::{Interface, word};
use crate::call::Call;
use caffeine_graphics::model::Model;
use caffeine_schema::{Asset, Entity};
use glam::Mat4;
use std::sync::Arc;
use wasmtime::Result;
use wasmtime::component::WasmStr;

fn loaded(call: &mut Call, model: u64) -> Result<Option<Arc<Model>>> {
    Ok(call.looking()?.assets.get::<Model>(Asset::from_bits(model)).map(|found| found.value))
}

pub(super) fn define(models: &mut Interface<'_>) -> Result<()> {
    models.function("bones", |call, _, (model,)| {
        let model = loaded(call, model)?;
        let bones = model.iter().flat_map(|model| model.node_labels().iter().zip(model.nodes()));
        Ok(Vec::from_iter(bones.map(|(name, node)| (name.to_string(), node.parent))))
    })?;
    models.function("find-bone", |call, memory, (model, name): (u64, WasmStr)| {
        let name = word(&name, memory)?;
        Ok(loaded(call, model)?.and_then(|model| model.find_node(&name)).map(|node| node as u32))
    })?;
    models.function("bone-transform", |call, _, (entity, bone): (u64, u32)| {
        let placed = call.bone_transform(Entity::from_bits(entity), bone as usize)?;
        Ok(placed.map(|matrix| Mat4::from(matrix).to_cols_array().to_vec()))
    })?;
    models.function("bounds", |call, _, (model,)| {
        let bounds = loaded(call, model)?.map(|model| model.rest_bounds()).filter(|bounds| !bounds.is_empty());
        Ok(bounds.map(|bounds| [bounds.min.to_array(), bounds.max.to_array()].concat()).unwrap_or_default())
    })?;
    models.function("morph-targets", |call, _, (model,)| {
        Ok(Vec::from_iter(loaded(call, model)?.iter().flat_map(|model| model.target_names()).map(String::from)))
    })
}
