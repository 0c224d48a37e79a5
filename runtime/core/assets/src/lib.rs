//! Asset handles, background loading, a memory budget and file watching.
//!
//! [`Assets`] names each file of a game and its mods by a handle that is the same in every run, loads it on
//! the background thread, and shows the result only when the engine lands it between two ticks. A
//! missing or broken file is a [`Status`], not a failure of the game. An asset stays in memory while a
//! [`Handle`] or a scene's [`Counts`] hold it, and after that while the budget has room. [`FileWatcher`]
//! tells which files to reload.
//!
//! Mods' replacements and JSON patches take effect here, within each mod's quotas. Of other formats it knows
//! nothing: subsystems register a [`Loader`] or a [`Dialect`] of JSON, and other files load as [`Bytes`].
//! This crate is internal to Caffeine.
//!
//! ```no_run
//! # fn tick(assets: &caffeine_assets::Assets) -> Result<(), caffeine_assets::RequestError> {
//! # struct Image;
//! let hero = assets.load::<Image>("art/hero.png")?;
//! assets.land_all();
//! let image = hero.get();
//! # Ok(()) }
//! ```

#![forbid(unsafe_code)]

mod assembly;
mod counts;
mod dialect;
mod handle;
mod json;
mod links;
mod loader;
mod store;
mod watcher;

pub use counts::Counts;
pub use dialect::{Dialect, MAX_DIALECT_BYTES};
pub use handle::Handle;
pub use json::{Outline, from_json, is_json, is_scene, validate_json};
pub use links::{LinkingLoader, Links, decode_alone};
pub use loader::{Bytes, Loader, Place};
pub use store::{
    Assets, Catalog, Finding, FindingKind, Landing, Loaded, MAX_ASSETS, MAX_KNOWN, RequestError, Stats, Status,
};
pub use watcher::{FileWatcher, WatchError};
