//! The files of the package. Paths start at the folder of `caffeine.toml`.
//!
//! An asset stays in memory while a component or resource holds its handle, or it is [retained](retain). Others are
//! dropped when the cache is full, and load again when they are next asked for or used.

mod data_file;
mod files;
mod handle;

pub use data_file::DataFile;
pub use files::{list, read, read_json, read_text};
pub use handle::{Data, Font, Handle, Image, Kind, Model, Shader, Sheet, Sound};

use crate::Asset;
use crate::bindings::assets;
use crate::helpers::or_panic;
use glam::UVec2;
use std::collections::BTreeMap;

/// How far a load has come. A background load ends only between ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Nobody has asked for it, or it has been dropped.
    Unloaded,
    /// It is on its way.
    Loading,
    /// It is ready.
    Loaded,
    /// The file is missing or broken, and the log says how.
    Failed,
}

#[doc(hidden)]
impl From<assets::LoadStatus> for Status {
    fn from(status: assets::LoadStatus) -> Self {
        [Self::Unloaded, Self::Loading, Self::Loaded, Self::Failed][status as usize]
    }
}

/// The handle of a file, which loads in the background unless it has already. A missing or broken one is logged and
/// drawn as a placeholder.
///
/// # Panics
/// If the path leaves the package.
#[track_caller]
pub fn load(path: &str) -> Asset {
    Asset::from_bits(or_panic(assets::load(path)))
}

/// The same, but it has loaded or failed when this returns. The game stands still meanwhile.
///
/// # Panics
/// If the path leaves the package, and in a parallel system.
#[track_caller]
pub fn load_now(path: &str) -> Asset {
    Asset::from_bits(or_panic(assets::load_now(path)))
}

/// How far the load has come.
pub fn status(asset: Asset) -> Status {
    assets::status(asset.to_bits()).into()
}

/// The same as a number from 0 to 1.
pub fn progress(asset: Asset) -> f32 {
    assets::progress(asset.to_bits())
}

/// Why its last load failed, if it did.
pub fn problem(asset: Asset) -> Option<String> {
    assets::problem(asset.to_bits())
}

/// The file that a handle stands for.
pub fn path(asset: Asset) -> Option<String> {
    assets::path(asset.to_bits())
}

/// What a loaded asset is: `image`, `font`, `shader`, `sheet`, `machine`, `map`, `model`, `sound` or `bytes`. Later
/// versions add kinds.
pub fn kind(asset: Asset) -> Option<String> {
    assets::kind(asset.to_bits())
}

/// The size of an image in pixels, once it is loaded.
pub fn image_size(asset: Asset) -> Option<UVec2> {
    assets::image_size(asset.to_bits()).map(UVec2::from)
}

/// Keeps an asset in memory until as many [`release`], or until this scene ends.
pub fn retain(asset: Asset) {
    assets::retain(asset.to_bits());
}

/// Undoes one [`retain`].
pub fn release(asset: Asset) {
    assets::release(asset.to_bits());
}

/// Drops an asset after this tick, unless it is in use.
pub fn unload(asset: Asset) {
    assets::unload(asset.to_bits());
}

/// Drops every asset that is not in use, after this tick.
pub fn collect() {
    assets::collect();
}

/// What the cache holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// Bytes in the loaded assets.
    pub cached_bytes: u64,
    /// Past this, assets that are not in use are dropped.
    pub budget_bytes: u64,
    /// Assets on their way.
    pub loading: u64,
    /// Assets that are ready.
    pub loaded: u64,
    /// Assets that are missing or broken.
    pub failed: u64,
    /// Assets that cannot be dropped.
    pub in_use: u64,
    /// How many are loaded of each kind, such as `image`.
    pub kinds: BTreeMap<String, u64>,
}

/// What the cache holds.
pub fn stats() -> Stats {
    let mut kinds: BTreeMap<_, _> = assets::stats().into_iter().collect();
    let [cached_bytes, budget_bytes, loading, loaded, failed, in_use] =
        ["cached-bytes", "budget-bytes", "loading", "loaded", "failed", "in-use"]
            .map(|name| kinds.remove(name).unwrap_or(0));
    Stats { cached_bytes, budget_bytes, loading, loaded, failed, in_use, kinds }
}
