use std::path::Path;
use std::sync::Arc;

use caffeine_diagnostics::Problem;

use super::{Inner, Package};
use crate::Manifest;

impl Package {
    /// Any folder as a package with this manifest, for looking at a file that belongs to no game.
    pub fn loose(folder: &Path, manifest: &str) -> Result<Self, Problem> {
        let root = folder.canonicalize();
        let root = root.map_err(|error| Problem::new(folder.display(), format!("cannot open this folder: {error}")))?;
        let manifest = Manifest::parse(folder.display(), manifest.as_bytes())?;
        Ok(Self(Arc::new(Inner { root, typed: folder.to_owned(), manifest })))
    }
}
