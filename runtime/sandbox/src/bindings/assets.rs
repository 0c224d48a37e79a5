//! `caffeine:engine/assets`.

use super::{Interface, word};
use caffeine_assets::Status;
use caffeine_graphics::Image;
use caffeine_schema::Asset;
use wasmtime::component::{ComponentType, Lower, WasmStr};

#[derive(Clone, Copy, ComponentType, Lower)]
#[component(enum)]
#[repr(u8)]
enum LoadStatus {
    #[component(name = "unloaded")]
    Unloaded,
    #[component(name = "loading")]
    Loading,
    #[component(name = "loaded")]
    Loaded,
    #[component(name = "failed")]
    Failed,
}

pub(super) fn define(assets: &mut Interface<'_>) -> wasmtime::Result<()> {
    assets.function("load", |call, memory, (path,): (WasmStr,)| {
        Ok(call.load_asset(&word(&path, memory)?)?.map(Asset::to_bits))
    })?;
    assets.function("status", |call, _, (asset,)| {
        Ok(match call.asset_status(Asset::from_bits(asset))? {
            Status::Unloaded => LoadStatus::Unloaded,
            Status::Loading => LoadStatus::Loading,
            Status::Loaded => LoadStatus::Loaded,
            Status::Failed => LoadStatus::Failed,
        })
    })?;
    assets.function("image-size", |call, _, (asset,)| {
        let image = call.using("assets")?.assets.get::<Image>(Asset::from_bits(asset));
        Ok(image.map(|image| <(u32, u32)>::from(image.size())))
    })
}
