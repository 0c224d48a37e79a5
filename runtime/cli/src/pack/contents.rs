//! Finds what goes into a pack, and warns of what a game may miss there.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use caffeine_diagnostics::{Problem, info, warn};
use caffeine_package::{Folder, FolderEntry, Manifest, Package, PackagePath, ZipLimits};

use super::rules::{Rules, ends_in};

/// What the engine loads, and so is likelier a game's file than a source.
const ASSETS: [&str; 17] = [
    "png", "jpg", "jpeg", "wgsl", "json", "jsonc", "caf", "glb", "gltf", "tmx", "tmj", "ttf", "otf", "wav", "ogg",
    "flac", "mp3",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    File,
    /// A guest may list it, and no file's path names it.
    EmptyFolder,
}

pub(super) type Contents = BTreeMap<PackagePath, Kind>;

struct Walk<'a> {
    package: &'a Package,
    folder: &'a Folder,
    rules: &'a Rules<'a>,
    contents: Contents,
    /// The folders that it is in, with links resolved.
    above: Vec<PathBuf>,
    /// How many more files and folders it may take. Links to folders can multiply them without end.
    entries_left: usize,
    bytes_left: u64,
}

pub(super) fn gather(
    package: &Package,
    folder: &Folder,
    rules: &Rules<'_>,
    needed: Vec<PackagePath>,
) -> Result<Contents, Problem> {
    let plain = |path| PackagePath::new(path).expect("a plain name");
    let contents = needed.into_iter().chain([plain(Manifest::FILE_NAME)]).map(|path| (path, Kind::File)).collect();
    let ZipLimits { entries: entries_left, unpacked_bytes: bytes_left, .. } = ZipLimits::default();
    let mut walk = Walk { package, folder, rules, contents, above: Vec::new(), entries_left, bytes_left };
    walk.enter(&plain("."), folder.root())?;
    Ok(walk.contents)
}

impl Walk<'_> {
    fn enter(&mut self, path: &PackagePath, real: &Path) -> Result<(), Problem> {
        let entries = self.package.list(path)?;
        if !self.rules.is_source(real) {
            self.warn_of_unlisted(path, real, &entries);
            if entries.is_empty() {
                self.contents.insert(path.clone(), Kind::EmptyFolder);
            }
        }
        self.above.push(real.to_owned());
        for entry in entries {
            let child = PackagePath::new(&format!("{path}/{}", entry.name));
            let child = child.map_err(|error| Problem::new(self.package.describe(path), error.to_string()))?;
            self.visit(child, real, entry.is_folder)?;
        }
        self.above.pop();
        Ok(())
    }

    fn visit(&mut self, path: PackagePath, parent: &Path, is_folder: bool) -> Result<(), Problem> {
        let name = self.package.describe(&path);
        let real = self.folder.resolve(&path).map_err(|error| Problem::new(&name, error.to_string()))?;
        let own = parent.join(path.parts().last().unwrap_or_default());
        let is_link = real.parent() != Some(parent) || own.is_symlink();
        if self.contents.contains_key(&path) {
            return self.count(&name, &real);
        } else if self.rules.is_useless(if is_link { &own } else { &real }) || (is_link && self.rules.is_source(parent))
        {
            return Ok(());
        }
        if is_link && self.above.iter().any(|above| above.starts_with(&real)) {
            warn!("pack", "{name} is left out: it is a link to a folder that it is in");
        } else if is_link && self.rules.is_left_out(&real) {
            warn!("pack", "{name} is left out, as is what it links to; if the game loads it, put a copy in its place");
        } else if is_folder {
            self.count(&name, &real)?;
            self.enter(&path, &real)?;
        } else if !self.rules.is_source(&real) {
            self.count(&name, &real)?;
            self.contents.insert(path, Kind::File);
        } else if ends_in(&path, &ASSETS) {
            warn!("pack", "{name} is left out with a guest's sources; if the game loads it, move it out of them");
        }
        Ok(())
    }

    fn count(&mut self, name: &str, real: &Path) -> Result<(), Problem> {
        let limits = ZipLimits::default();
        let past = |limit: String| Problem::new(name, format!("with this the zip would be past its limit of {limit}"));
        let size = fs::metadata(real).ok().filter(fs::Metadata::is_file).map_or(0, |metadata| metadata.len());
        self.entries_left =
            self.entries_left.checked_sub(1).ok_or_else(|| past(format!("{} files and folders", limits.entries)))?;
        self.bytes_left =
            self.bytes_left.checked_sub(size).ok_or_else(|| past(format!("{} GiB", limits.unpacked_bytes >> 30)))?;
        Ok(())
    }

    /// The game cannot read these from its folder either.
    fn warn_of_unlisted(&self, path: &PackagePath, real: &Path, listed: &[FolderEntry]) {
        for entry in fs::read_dir(real).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_listed = PackagePath::new(&name).is_ok_and(|name| {
                let name = name.composed();
                listed.binary_search_by(|entry| entry.name.as_str().cmp(name.as_str())).is_ok()
            });
            if is_listed || self.rules.is_useless(&entry.path()) {
                continue;
            }
            if self.folder.is_foreign(&entry.path()) {
                let hint = "a zipped game finds its mods in a `mods` folder beside the zip";
                info!("pack", "{name} is left out, as it is no part of the game: {hint}");
            } else {
                let cause = if entry.path().is_symlink() {
                    "it is a link that does not lead to anything in the package; put a copy in its place"
                } else {
                    "it is a special file, or no path can spell its name"
                };
                warn!("pack", "{}/{name} is left out: {cause}", self.package.describe(path));
            }
        }
    }
}
