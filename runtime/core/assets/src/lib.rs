//! Asset handles, background loading and file watching.
//!
//! [`Assets`] names each file of a package by a handle that is the same in every run, loads it on
//! the background thread, and shows the result only when the engine lands it between two ticks. A
//! missing or broken file is a [`Status`], not a failure of the game. [`FileWatcher`] tells which
//! files to reload.
//!
//! It knows no file format: subsystems register a [`Loader`]. It never unloads. This crate is
//! internal to Caffeine.
//!
//! ```no_run
//! # fn tick(assets: &caffeine_assets::Assets) -> Result<(), caffeine_assets::RequestError> {
//! # struct Image;
//! let hero = assets.request("art/hero.png")?;
//! assets.land_all();
//! let image = assets.get::<Image>(hero);
//! # Ok(()) }
//! ```

#![forbid(unsafe_code)]

mod loader;
mod store;
mod tree;
mod watcher;

pub use loader::Loader;
pub use store::{Assets, Loaded, MAX_ASSETS, RequestError, Status};
pub use watcher::{FileWatcher, WatchError};
