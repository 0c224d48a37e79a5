//! What can go wrong in making or building a project.

use std::io;
use std::path::{Path, PathBuf};

use caffeine_diagnostics::Problem;

/// Why a project could not be made or built. Each message is complete without its source.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error("cannot {action} {}: {cause}", path.display())]
    Io { action: &'static str, path: PathBuf, cause: io::Error },

    #[error(transparent)]
    Package(#[from] Problem),

    #[error(transparent)]
    Watch(#[from] caffeine_assets::WatchError),

    #[error("{} is not empty; name a new or an empty folder", .0.display())]
    NotEmpty(PathBuf),

    #[error("the language {0:?} is not supported; the only one is \"rust\"")]
    Language(String),

    #[error("guest `{guest}`: its source {} does not exist", folder.display())]
    NoSource { guest: String, folder: PathBuf },

    #[error("guest `{guest}`: the package has no Cargo.toml at or above {}", folder.display())]
    NoCargoManifest { guest: String, folder: PathBuf },

    #[error(
        "building a Rust guest needs cargo with the target wasm32-unknown-unknown{attempts}\n\
         Install Rust from https://rustup.rs and run `rustup target add wasm32-unknown-unknown`,\n\
         or put `micromamba` on PATH, and Caffeine installs a toolchain of its own from conda-forge."
    )]
    NoToolchain { attempts: String },

    #[error("{} did not build; cargo's errors are above", manifest.display())]
    Compile { manifest: PathBuf, errors: String },

    #[error("{} builds no wasm module; add `crate-type = [\"cdylib\"]` under `[lib]`", manifest.display())]
    NotCdylib { manifest: PathBuf },

    #[error("the module built from {} cannot be made a component: {cause}", manifest.display())]
    NotComponent { manifest: PathBuf, cause: String },

    #[error("the build was stopped")]
    Stopped,
}

impl Error {
    /// What to show of it where the terminal cannot be seen.
    pub fn details(&self) -> String {
        match self {
            Self::Compile { errors, .. } if !errors.is_empty() => errors.clone(),
            _ => self.to_string(),
        }
    }
}

/// For `map_err`: says what was being done to which path.
pub(crate) fn failed_to(action: &'static str, path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Io { action, path: path.as_ref().to_owned(), cause }
}
