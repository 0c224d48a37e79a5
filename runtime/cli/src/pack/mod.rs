//! `caffeine pack`.

mod contents;
mod limits;
mod program;
mod rules;
mod standalone;
mod write;

use std::fs::File;
use std::path::{Path, PathBuf};

use caffeine_diagnostics::{Problem, warn};
use caffeine_package::{Package, PackagePath, ReadErrorKind};

use self::rules::Rules;
pub use self::standalone::{Standalone, game_beside, pack_standalone, standalone_game};
use crate::error::{Error, failed_to};

/// A zip that has been written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packed {
    /// Where it is.
    pub zip: PathBuf,
    /// Its size.
    pub bytes: u64,
    /// The files in it, sorted, with their sizes once unpacked.
    pub files: Vec<(PackagePath, u64)>,
}

/// Writes what the package in `folder` needs to run as one zip, whose bytes follow from the files' names and contents
/// alone. `out` is the zip or a folder for `NAME-VERSION.zip`, by default the current one. Nothing is built, and if
/// it fails, an earlier zip stays as it was.
pub fn pack(folder: &Path, out: Option<&Path>) -> Result<Packed, Error> {
    let package = Package::open(folder)?;
    package.folder_to_be("packed again")?;
    pack_as(&package, folder, destination(&package, out)?, false)
}

/// `typed` is the package as the user has named it. With `mods_follow`, nothing is said of a game's `mods`.
fn pack_as(package: &Package, typed: &Path, zip: PathBuf, mods_follow: bool) -> Result<Packed, Error> {
    let home = package.folder_to_be("packed again")?;
    let needed = needed_files(package, typed)?;
    let contents = contents::gather(package, home, &Rules::new(package, home, &zip, mods_follow), needed)?;

    let beside = zip.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !beside.is_dir() {
        let cause = format!("cannot write it, because there is no folder {}", beside.display());
        return Err(Problem::new(zip.display(), cause).into());
    }
    // `make_in` gives the usual permissions, and a hidden name that no other pack takes in.
    let draft = tempfile::Builder::new().make_in(beside, |path| File::create_new(path));
    let draft = draft.map_err(failed_to("write", &zip))?;
    let files = write::write(package, &contents, draft.as_file(), &zip)?;
    // What a player could not open is not handed out.
    Package::open(draft.path()).map_err(|problem| Problem::new(zip.display(), problem.message))?;
    if package.manifest().game.is_none() {
        limits::passed(package.manifest(), &files).iter().for_each(|line| warn!("pack", "{line}"));
    }
    let finish = || {
        draft.as_file().sync_all()?;
        Ok(draft.persist(&zip)?.metadata()?.len())
    };
    Ok(Packed { bytes: finish().map_err(failed_to("write", &zip))?, zip, files })
}

fn destination(package: &Package, out: Option<&Path>) -> Result<PathBuf, Problem> {
    let name = format!("{}-{}.zip", package.manifest().name, package.manifest().version);
    match out {
        None => Ok(name.into()),
        Some(folder) if folder.is_dir() => Ok(folder.join(name)),
        Some(file) if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) => {
            Ok(file.into())
        }
        // A slip here must not overwrite one of the package's files.
        Some(other) => Err(Problem::new(other.display(), "end the name in .zip, or name a folder that exists")),
    }
}

/// The files that the manifest names, which are packed wherever they are.
fn needed_files(package: &Package, typed: &Path) -> Result<Vec<PackagePath>, Problem> {
    let manifest = package.manifest();
    let mut needed = Vec::new();
    let mut need = |path: &PackagePath, what: &str, cure: &str| {
        needed.push(path.composed());
        match package.read(path, 0).map_err(|error| (error.kind.clone(), error)) {
            Ok(_) | Err((ReadErrorKind::TooLarge { .. }, _)) => Ok(()),
            Err((ReadErrorKind::Missing { .. }, error)) => {
                Err(Problem::new(error.file, format!("{what} is missing; {cure}")))
            }
            Err((_, error)) => Err(error.into()),
        }
    };
    for guest in &manifest.guests {
        let cure = match guest.source {
            Some(_) => format!("make it with `caffeine build {}`", typed.display()),
            None => "put it there, or correct the guest's `file` in caffeine.toml".into(),
        };
        need(&guest.file, &format!("the component of guest `{}`", guest.name), &cure)?;
    }
    if let Some(game) = &manifest.game {
        let no_start = || Problem::new(manifest.file(), "`[game]` names no scene; set its `start`");
        let start = game.start.as_ref().ok_or_else(no_start)?;
        need(start, "the start scene", "put it there, or correct `start` in caffeine.toml")?;
        if let Some(theme) = &game.theme {
            need(theme, "the theme", "put it there, or correct `theme` in caffeine.toml")?;
        }
    }
    Ok(needed)
}
