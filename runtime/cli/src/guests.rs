//! `caffeine build`.

use std::path::{Path, PathBuf};

use caffeine_package::{GuestSource, Language, Package};

use crate::error::Error;
use crate::files::{lock, plain, write_if_changed};
use crate::languages::{self, Detail, Job, work_root};
use crate::process::Stop;

/// A guest whose component is up to date.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Built {
    /// Its name in the manifest.
    pub guest: String,
    /// Its component.
    pub file: PathBuf,
    /// Whether this build wrote the file, which it does only when the bytes differ.
    pub changed: bool,
}

/// Compiles each guest of the package in `folder` that names a language, and stops at the first
/// that fails, whose old component stays. The compiler's messages go to standard error.
pub fn build(folder: &Path) -> Result<Vec<Built>, Error> {
    build_until(folder, Detail::Names, &Stop::default())
}

/// Like [`build`], and the components can tell the source file and line of each frame of a fault.
pub fn build_with_lines(folder: &Path) -> Result<Vec<Built>, Error> {
    build_until(folder, Detail::Lines, &Stop::default())
}

pub(crate) fn build_until(folder: &Path, detail: Detail, stop: &Stop) -> Result<Vec<Built>, Error> {
    let package = Package::open(folder)?;
    let folder = package.folder_to_be("built")?;
    let (root, mut built) = (plain(folder.root()), Vec::new());
    for guest in &package.manifest().guests {
        let Some(GuestSource { language, path }) = &guest.source else { continue };
        let (source, file) = (plain(&folder.locate(path)), plain(&folder.locate(&guest.file)));
        if !source.exists() {
            return Err(Error::NoSource { guest: guest.name.clone(), folder: package.describe(path).into() });
        }
        // Cargo has a lock of its own, and the others share their work folders.
        let _lock = (*language != Language::Rust).then(|| lock(&work_root(&root).join(".lock"), stop)).transpose()?;
        let job = Job { guest: &guest.name, root: &root, source: &source, file: &file, detail, stop };
        let component = languages::compile(*language, &job)?;
        built.push(Built { guest: guest.name.clone(), changed: write_if_changed(&file, &component)?, file });
    }
    Ok(built)
}

#[cfg(test)]
mod tests;
