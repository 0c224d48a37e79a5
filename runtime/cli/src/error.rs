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

    #[error("the language {0:?} has no SDK; there are rust, c, python and js")]
    Language(String),

    #[error("guest `{guest}`: its source {} does not exist", folder.display())]
    NoSource { guest: String, folder: PathBuf },

    #[error("guest `{guest}`: the package has no Cargo.toml at or above {}", folder.display())]
    NoCargoManifest { guest: String, folder: PathBuf },

    #[error(
        "building a Rust guest needs cargo with the target wasm32-unknown-unknown{attempts}\n\
         Install Rust from https://rustup.rs and run `rustup target add wasm32-unknown-unknown`,\n\
         or on Linux and macOS put `micromamba` on PATH, and Caffeine installs a toolchain of its own from conda-forge."
    )]
    NoToolchain { attempts: String },

    /// A tool is missing or could not be installed. The text says what to do.
    #[error("{0}")]
    Tool(String),

    /// The sources are not laid out as their language needs.
    #[error("guest `{guest}`: {cause}")]
    Sources { guest: String, cause: String },

    #[error("guest `{guest}` did not build; the errors are above")]
    Compile { guest: String, errors: String },

    #[error("{} builds no wasm module; add `crate-type = [\"cdylib\"]` under `[lib]`", manifest.display())]
    NotCdylib { manifest: PathBuf },

    #[error("{module} cannot be made a component: {cause}")]
    NotComponent { module: String, cause: String },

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
