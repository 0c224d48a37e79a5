//! Manifests, the files of a package, and how mods fit together.
//!
//! A package is a game or a mod: a folder with a `caffeine.toml`, or a zip of one. This crate validates
//! the manifest once, so that others can trust its values, and reads the package's files without ever leaving it.
//! It gives no meaning to a file's content or an input binding: it keeps those strings with their places, for the
//! crate that understands them. Of a mod it knows the place in the load order, the files that it changes, and the
//! names that its permissions cover.
//!
//! This crate is internal to Caffeine: its API may change in any release.
//!
//! ```no_run
//! use caffeine_package::{Package, PackagePath};
//!
//! let package = Package::open("guests/swarm")?;
//! let png = package.read(&PackagePath::new("art/ship.png")?, 1 << 20)?;
//! println!("{}: {} bytes", package.manifest().name, png.len());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod folder;
mod library;
mod manifest;
mod mods;
mod name;
mod package;
mod path;
mod pattern;
mod read_error;
mod seen;
mod tree;
mod zip;

pub use folder::Folder;
pub use library::Library;
pub use manifest::{
    Dependency, Filter, Game, Guest, GuestSource, InputSettings, Language, Limits, Located, LoopSettings, Manifest,
    ModLimits, ModPolicy, NamedBindings, Permissions, WindowSettings,
};
pub use mods::{Change, Grants, LoadOrder, Mod, Right, Subsystem, mods_in};
pub use name::{NameError, check_name};
pub use package::Package;
pub use path::{PackagePath, PathError};
pub use pattern::matches_pattern;
pub use read_error::{ReadError, ReadErrorKind};
pub use seen::file_hash;
pub use tree::{FolderEntry, MAX_FOLDER_ENTRIES};
pub use zip::ZipLimits;
