//! The files of the package.

use crate::Asset;
use crate::bindings::assets;
use glam::UVec2;

/// How far a load has come. A load ends only between ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Nobody has asked for it.
    Unloaded,
    /// It is on its way.
    Loading,
    /// It is ready.
    Loaded,
    /// The file is missing, broken or of an unknown kind, and the log says how.
    Failed,
}

/// The handle of a file, by its path from the root of the package. The file loads in the background unless it has
/// already, and a missing or broken one is logged and drawn as a placeholder.
///
/// # Panics
/// If the path leaves the package.
#[track_caller]
pub fn load(path: &str) -> Asset {
    Asset::from_bits(crate::helpers::or_panic(assets::load(path)))
}

/// How far the load has come.
pub fn status(asset: Asset) -> Status {
    [Status::Unloaded, Status::Loading, Status::Loaded, Status::Failed][assets::status(asset.to_bits()) as usize]
}

/// The size of an image in pixels, once it is loaded.
pub fn image_size(asset: Asset) -> Option<UVec2> {
    assets::image_size(asset.to_bits()).map(UVec2::from)
}
