//! `caffeine:engine/assets`.

use super::{Interface, with_path, word};
use crate::call::Call;
use crate::request::Request;
use caffeine_assets::Status;
use caffeine_graphics::Image;
use caffeine_schema::Asset;
use wasmtime::component::{ComponentType, Lower, WasmList, WasmStr};
use wasmtime::ensure;

const MAX_READ_BYTES: u64 = 64 << 20;
const MAX_CHANGERS: usize = 4096;

#[derive(Clone, Copy, ComponentType, Lower)]
#[component(enum)]
#[repr(u8)]
pub(super) enum LoadStatus {
    #[component(name = "unloaded")]
    Unloaded,
    #[component(name = "loading")]
    Loading,
    #[component(name = "loaded")]
    Loaded,
    #[component(name = "failed")]
    Failed,
}

impl From<Status> for LoadStatus {
    fn from(status: Status) -> Self {
        match status {
            Status::Loading => Self::Loading,
            Status::Loaded => Self::Loaded,
            Status::Failed => Self::Failed,
            _ => Self::Unloaded,
        }
    }
}

pub(super) fn define(assets: &mut Interface<'_>) -> wasmtime::Result<()> {
    let handle = Asset::from_bits;
    assets.function("load", |call, memory, (path,): (WasmStr,)| {
        Ok(call.load_asset(&word(&path, memory)?)?.map(Asset::to_bits))
    })?;
    assets.function("load-now", |call, memory, (path,): (WasmStr,)| {
        Ok(call.load_asset_now(&word(&path, memory)?)?.map(Asset::to_bits))
    })?;
    assets.function("status", move |call, _, (asset,)| call.asset_status(handle(asset)).map(LoadStatus::from))?;
    assets.function("progress", move |call, _, (asset,)| Ok(call.looking()?.assets.progress(handle(asset))))?;
    assets.function("problem", move |call, _, (asset,)| {
        Ok(call.looking()?.assets.problem(handle(asset)).map(|problem| problem.to_string()))
    })?;
    assets.function("path", move |call, _, (asset,)| call.asset_path(handle(asset)))?;
    assets.function("kind", move |call, _, (asset,)| Ok(call.looking()?.assets.kind(handle(asset))))?;
    assets.function("image-size", move |call, _, (asset,)| {
        let image = call.looking()?.assets.get::<Image>(handle(asset));
        Ok(image.map(|image| <(u32, u32)>::from(image.size())))
    })?;

    assets.procedure("retain", move |call, _, (asset,)| call.request(Request::Retain(handle(asset))))?;
    assets.procedure("release", move |call, _, (asset,)| call.request(Request::Release(handle(asset))))?;
    assets.procedure("unload", move |call, _, (asset,)| call.request(Request::Unload(handle(asset))))?;
    assets.procedure("collect", |call, _, ()| call.request(Request::Collect))?;
    assets.function("stats", |call, _, ()| {
        let stats = call.looking()?.assets.stats();
        let counts =
            [("loading", stats.loading), ("loaded", stats.loaded), ("failed", stats.failed), ("in-use", stats.in_use)];
        let counts = counts.into_iter().chain(stats.kinds).map(|(name, count)| (name, count as u64));
        let bytes = [("cached-bytes", stats.cached_bytes), ("budget-bytes", stats.budget_bytes)];
        Ok(bytes.into_iter().chain(counts).collect::<Vec<_>>())
    })?;

    assets.function("read", |call, memory, (path,): (WasmStr,)| {
        let read = with_path(call, &path, memory, |call, path| Ok(call.looking()?.assets.read(&path, MAX_READ_BYTES)))?;
        Ok(read.and_then(|read| read.map(|bytes| bytes.to_vec()).map_err(|problem| problem.to_string())))
    })?;
    assets.function("changers", |call, memory, (path,): (WasmStr,)| {
        with_path(call, &path, memory, |call, path| Ok(call.looking()?.assets.changers(&path)))
    })?;
    assets.function("read-with", |call, memory, (path, kept): (WasmStr, WasmList<u32>)| {
        let kept = kept.as_le_slice(memory);
        ensure!(kept.len() <= MAX_CHANGERS, "a list of {} mods is too long", kept.len());
        let keeps = |place: usize| kept.contains(&(place as u32).to_le());
        let read = |call: &mut Call, path| Ok(call.looking()?.assets.read_with(&path, keeps, MAX_READ_BYTES));
        let read = with_path(call, &path, memory, read)?;
        Ok(read.and_then(|read| read.map(|bytes| bytes.to_vec()).map_err(|problem| problem.to_string())))
    })?;
    assets.function("revision", |call, _, ()| Ok(call.looking()?.outlook.revision))?;
    assets.function("list", |call, memory, (folder,): (WasmStr,)| {
        let listed = with_path(call, &folder, memory, |call, folder| Ok(call.looking()?.assets.list(&folder)))?;
        let name = |entry: caffeine_package::FolderEntry| entry.name + if entry.is_folder { "/" } else { "" };
        let listed = listed.and_then(|listed| listed.map_err(|error| error.to_string()));
        Ok(listed.map(|entries| entries.into_iter().map(name).collect::<Vec<_>>()))
    })
}
