//! A package as a mod of one game.

mod changes;
mod grants;
mod order;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use caffeine_diagnostics::Problem;

pub use self::changes::Change;
pub use self::grants::{Grants, Right, Subsystem};
pub use self::order::LoadOrder;
use crate::{Manifest, Package, PackagePath, ZipLimits};

/// The most that one folder may hold.
const MAX_MODS: usize = 4096;

/// A mod, with what its game grants it and the files that it changes.
#[derive(Debug)]
pub struct Mod {
    package: Package,
    grants: Grants,
    /// For each [`Change`].
    changes: [BTreeMap<PackagePath, PackagePath>; 2],
    warnings: Vec<Problem>,
}

impl Mod {
    /// Opens a folder or a zip within the game's limits. It reads the manifest and the names of files, and no more.
    pub fn open(path: &Path, game: &Manifest) -> Result<Self, Problem> {
        let limits = game.limits.mods;
        let (entries, unpacked_bytes) = (limits.zip_entries as usize, u64::from(limits.zip_mb) << 20);
        let package =
            Package::open_within(path, ZipLimits { entries, unpacked_bytes, of_mod: true, ..ZipLimits::default() })?;
        let manifest = package.manifest();
        let refuse = |cause: String| Err(Problem::new(manifest.file(), cause));
        if manifest.game.is_some() {
            return refuse("it has a `[game]` table, so it is a game and not a mod".into());
        }
        if manifest.guests.len() > limits.guests as usize {
            let (count, most) = (manifest.guests.len(), limits.guests);
            return refuse(format!(
                "it has {count} guests, and the limit is {most}{}",
                crate::ModLimits::cure("guests")
            ));
        }
        let grants = Grants::new(manifest, game);
        let mut warnings = grants.objections(manifest);
        let mut find = |change| changes::find(change, &package, game, &grants, &mut warnings);
        let changes = [find(Change::Replace)?, find(Change::Patch)?];
        Ok(Self { package, grants, changes, warnings })
    }

    /// Its files.
    pub fn package(&self) -> &Package {
        &self.package
    }

    /// Its manifest.
    pub fn manifest(&self) -> &Manifest {
        self.package.manifest()
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.manifest().name
    }

    /// Whether a package is among its dependencies, optional or not.
    pub fn needs(&self, package: &str) -> bool {
        self.manifest().depends.iter().any(|dependency| dependency.name.value == package)
    }

    /// What it may do.
    pub fn grants(&self) -> &Grants {
        &self.grants
    }

    /// From each file that it changes in this way, and may, to its own file that does it. Both are paths of a
    /// [`Library`](crate::Library), and the first is [composed](PackagePath::composed). That need not exist.
    pub fn changes(&self, change: Change) -> &BTreeMap<PackagePath, PackagePath> {
        &self.changes[change as usize]
    }

    /// What it asks for and does not get. It loads all the same.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }
}

/// The folders and zips in a folder of mods, by name, or else the mod that `folder` itself is. Hidden names and other
/// files are passed over.
pub fn mods_in(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    if folder.is_file() || folder.join(Manifest::FILE_NAME).is_file() {
        return Ok(vec![folder.to_owned()]);
    }
    let problem = |cause: String| Problem::new(folder.display(), cause);
    let unreadable = |error: std::io::Error| problem(format!("cannot read this folder of mods: {error}"));
    let mut found = Vec::new();
    for entry in std::fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let (name, path) = (entry.file_name(), entry.path());
        let is_hidden = name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX";
        if !is_hidden && (path.is_dir() || (path.is_file() && crate::zip::looks_like_one(&path))) {
            found.push(unwrapped(path));
        }
        if found.len() > MAX_MODS {
            return Err(problem(format!("it holds more than {MAX_MODS} mods")));
        }
    }
    found.sort_unstable();
    Ok(found)
}

/// Unpacking `hats.zip` often gives `hats/hats/caffeine.toml`.
fn unwrapped(path: PathBuf) -> PathBuf {
    let is_package = |folder: &Path| folder.join(Manifest::FILE_NAME).is_file();
    if is_package(&path) {
        return path;
    }
    let inner = std::fs::read_dir(&path).into_iter().flatten().flatten().take(16);
    // A link there is the stranger's, and may lead anywhere.
    let folders = inner.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir())).map(|entry| entry.path());
    let packages: Vec<_> = folders.filter(|folder| is_package(folder)).collect();
    <[_; 1]>::try_from(packages).map_or(path, |[only]| only)
}
