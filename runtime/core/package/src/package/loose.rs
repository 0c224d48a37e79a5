use std::path::Path;
use std::sync::Arc;

use caffeine_diagnostics::Problem;

use super::{Files, Inner, Package};
use crate::{Folder, Manifest};

impl Package {
    /// Any folder as a package with this manifest, for looking at a file that belongs to no game.
    pub fn loose(folder: &Path, manifest: &str) -> Result<Self, Problem> {
        let files = Folder::open(folder).map(Files::Folder);
        let files =
            files.map_err(|error| Problem::new(folder.display(), format!("cannot open this folder: {error}")))?;
        let manifest = Manifest::parse(folder.display(), manifest.as_bytes())?;
        Ok(Self(Arc::new(Inner { files, typed: folder.to_owned(), manifest, seen: Default::default() })))
    }
}
