//! `caffeine build`.

use std::path::{Path, PathBuf};

use caffeine_package::{Guest, GuestSource, Language, Package};
use wit_component::ComponentEncoder;

use crate::error::Error;
use crate::files::write_if_changed;
use crate::process::Stop;
use crate::{cargo, lines, sdk};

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

/// What a component's backtraces will tell.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    Names,
    Lines,
}

pub(crate) fn build_until(folder: &Path, detail: Detail, stop: &Stop) -> Result<Vec<Built>, Error> {
    let package = Package::open(folder)?;
    let folder = package.folder_to_be("built")?;
    let mut built = Vec::new();
    for guest in &package.manifest().guests {
        let Some(source) = &guest.source else { continue };
        if source.language != Language::Rust {
            return Err(Error::Language(source.language.name().to_owned()));
        }
        let manifest = cargo_manifest(&package, guest, source)?;
        sdk::provide(folder.root(), &manifest, stop)?;
        let module = cargo::compile(&manifest, detail, stop)?;
        let root = (detail == Detail::Lines).then(|| folder.root());
        let component =
            encode(&module, root).map_err(|cause| Error::NotComponent { manifest, cause: format!("{cause:#}") })?;
        let file = folder.locate(&guest.file);
        built.push(Built { guest: guest.name.clone(), changed: write_if_changed(&file, &component)?, file });
    }
    Ok(built)
}

fn cargo_manifest(package: &Package, guest: &Guest, source: &GuestSource) -> Result<PathBuf, Error> {
    let home = package.folder_to_be("built")?;
    let start = home.locate(&source.path);
    let (guest, folder) = (guest.name.clone(), package.describe(&source.path).into());
    if !start.exists() {
        return Err(Error::NoSource { guest, folder });
    }
    let inside = start.ancestors().take_while(|folder| folder.starts_with(home.root()));
    let mut candidates = inside.map(|folder| folder.join("Cargo.toml"));
    candidates.find(|manifest| manifest.is_file()).ok_or(Error::NoCargoManifest { guest, folder })
}

fn encode(module: &[u8], root: Option<&Path>) -> anyhow::Result<Vec<u8>> {
    ComponentEncoder::default().validate(true).module(&lines::replace_dwarf(module, root)?)?.encode()
}

#[cfg(test)]
mod tests;
