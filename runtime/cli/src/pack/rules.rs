//! What stays out of a pack.
//!
//! A guest can load any file by a name that it makes up, so all goes in that is not known to be of no use to a player.

use std::path::{Path, PathBuf};

use caffeine_package::{Folder, GuestSource, Package, PackagePath};

use super::program::is_engine;
use super::standalone::{is_zipped_standalone, standalone_game};
use crate::languages::extensions;

const TOOL_FILES: [&str; 18] = [
    "Cargo.toml",
    "Cargo.lock",
    "rust-toolchain",
    "rust-toolchain.toml",
    "rustfmt.toml",
    "clippy.toml",
    "compile_flags.txt",
    "pyproject.toml",
    "pyrightconfig.json",
    "__pycache__",
    "package.json",
    "package-lock.json",
    "jsconfig.json",
    "tsconfig.json",
    "node_modules",
    "Thumbs.db",
    "desktop.ini",
    "__MACOSX",
];

pub(super) struct Rules<'a> {
    package: &'a Package,
    root: &'a Path,
    /// What is left out whole, with links resolved.
    sources: Vec<PathBuf>,
    /// The extensions of the guests' languages.
    code: Vec<&'static str>,
    /// The zip that is being written, if it exists already.
    out: Option<PathBuf>,
    /// A game's `mods`, if those are packed beside it.
    mods: Option<PathBuf>,
}

impl<'a> Rules<'a> {
    pub(super) fn new(package: &'a Package, folder: &'a Folder, out: &Path, mods_follow: bool) -> Self {
        let (manifest, root) = (package.manifest(), folder.root());
        let guests = || manifest.guests.iter().filter_map(|guest| guest.source.as_ref());
        let start = manifest.game.as_ref().and_then(|game| folder.resolve(game.start.as_ref()?).ok());
        // A source folder that is the package, or holds its start, has the game's files too: only `src` stays out.
        let is_shared = |source: &Path| source == root || start.as_ref().is_some_and(|start| start.starts_with(source));
        let whole = |source: &GuestSource| {
            let source = folder.resolve(&source.path).ok()?;
            [source.clone(), source.join("src")].into_iter().find(|source| !is_shared(source))
        };
        Self {
            package,
            root,
            sources: guests().filter_map(whole).collect(),
            code: guests().flat_map(|source| extensions(source.language)).copied().collect(),
            out: out.canonicalize().ok(),
            mods: mods_follow.then(|| root.join("mods")),
        }
    }

    /// Whether the file or folder at `real`, which has no link in it, is in a guest's source folder.
    pub(super) fn is_source(&self, real: &Path) -> bool {
        self.sources.iter().any(|source| real.starts_with(source))
    }

    /// Whether the file or folder at `real` stays out, wherever it is.
    pub(super) fn is_useless(&self, real: &Path) -> bool {
        let name = real.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') || name.ends_with('~') || TOOL_FILES.contains(&&*name) {
            return true;
        } else if real.is_dir() {
            // `art/target` is a game's own.
            let is_in_crate = real.parent() == Some(self.root) || real.with_file_name("Cargo.toml").is_file();
            let is_built = (name == "target" && is_in_crate) || real.join("CACHEDIR.TAG").is_file();
            return is_built || self.mods.as_deref() == Some(real) || standalone_game(real).is_some();
        }
        let extension = real.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match &*extension {
            "zip" => self.is_own_pack(real, &name) || is_zipped_standalone(real),
            "tar" | "tgz" | "gz" | "xz" | "zst" | "bz2" | "7z" => self.is_named_as_pack(&name),
            _ => self.code.contains(&&*extension) || is_engine(real),
        }
    }

    /// Whether `real` or a folder above it stays out, as a link that leads there must.
    pub(super) fn is_left_out(&self, real: &Path) -> bool {
        self.is_source(real) || real.ancestors().take_while(|&path| path != self.root).any(|path| self.is_useless(path))
    }

    /// By its name too, for one whose manifest no longer reads.
    fn is_own_pack(&self, real: &Path, name: &str) -> bool {
        self.out.as_deref() == Some(real)
            || self.is_named_as_pack(name)
            || Package::open(real).is_ok_and(|other| other.manifest().name == self.package.manifest().name)
    }

    fn is_named_as_pack(&self, name: &str) -> bool {
        let own = &self.package.manifest().name;
        let version = name.strip_prefix(own).and_then(|rest| rest.strip_prefix('-')).unwrap_or_default();
        version.starts_with(|c: char| c.is_ascii_digit()) && version.split('.').count() > 3
    }
}

/// Whether the extension of `path` is one of these, in any case of letters.
pub(super) fn ends_in(path: &PackagePath, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|its| extensions.iter().any(|one| one.eq_ignore_ascii_case(its)))
}
