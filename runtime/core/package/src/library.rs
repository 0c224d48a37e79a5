//! The files of a game and its mods, under one set of paths.

use std::sync::Arc;

use caffeine_diagnostics::{excerpt, suggest};

use crate::{Change, FolderEntry, Mod, Package, PackagePath, PathError, ReadError, ReadErrorKind};

/// A game, its mods, and which of those are on. It never changes, and cloning is cheap.
///
/// Its paths are the game's as they are, and a mod's after `name:`. [`resolve`](Self::resolve) makes one from what a
/// package wrote. The files of a mod that is off can be read by such a path, and it changes no other's.
#[derive(Clone, Debug)]
pub struct Library {
    game: Package,
    /// In load order, each with whether it is on.
    mods: Arc<[(Arc<Mod>, bool)]>,
}

impl From<Package> for Library {
    fn from(game: Package) -> Self {
        Self::new(game, [])
    }
}

impl Library {
    /// Takes the mods in load order, each with whether it is on.
    pub fn new(game: Package, mods: impl IntoIterator<Item = (Arc<Mod>, bool)>) -> Self {
        Self { game, mods: mods.into_iter().collect() }
    }

    /// The game.
    pub fn game(&self) -> &Package {
        &self.game
    }

    /// The mods that are on, in load order.
    pub fn mods(&self) -> impl DoubleEndedIterator<Item = &Arc<Mod>> + Clone {
        self.mods.iter().filter(|(_, is_on)| *is_on).map(|(found, _)| found)
    }

    /// The mod of this name, if it is on.
    pub fn enabled(&self, name: &str) -> Option<&Arc<Mod>> {
        self.mods().find(|found| found.name() == name)
    }

    /// The mod of this name, on or off.
    pub fn installed(&self, name: &str) -> Option<&Arc<Mod>> {
        self.mods.iter().map(|(found, _)| found).find(|found| found.name() == name)
    }

    /// The same packages with one more mod off.
    #[must_use]
    pub fn without(&self, name: &str) -> Self {
        let mods = self.mods.iter().map(|(found, is_on)| (found.clone(), *is_on && found.name() != name));
        Self::new(self.game.clone(), mods)
    }

    /// The name of the package that a path is in.
    pub fn home<'a>(&'a self, path: &'a PackagePath) -> &'a str {
        path.package().unwrap_or(self.game_name())
    }

    /// The path that `text` means where the package `from` wrote it. A mod reaches its own files, the game's and those
    /// of its dependencies. The game reaches those of any mod that is on.
    pub fn resolve(&self, from: &str, text: &str) -> Result<PackagePath, PathError> {
        let path = PackagePath::qualified(text)?;
        let refuse = |cause: String| Err(PathError::Unreachable(format!("`{}` {cause}", excerpt(text))));
        match path.package() {
            // Such as `.git` and `.env`, in the folder of a game that is being made.
            Some(package)
                if from != package && from != self.game_name() && path.parts().any(|part| part.starts_with('.')) =>
            {
                refuse("is a hidden file of another package".into())
            }
            None if from == self.game_name() => Ok(path),
            None => Ok(path.within(from)),
            Some(package) if package == self.game_name() => Ok(path.local()),
            Some(package) if package == from => Ok(path),
            Some(package) if from != self.game_name() && !self.installed(from).is_some_and(|it| it.needs(package)) => {
                let hint = suggest(package, [self.game_name()]);
                refuse(format!("is a file of `{package}`, which is not among the `depends` of `{from}`{hint}"))
            }
            Some(package) if self.enabled(package).is_none() => {
                let hint = suggest(package, self.mods().map(|found| found.name()));
                refuse(format!("is a file of `{package}`, and no mod of that name is on{hint}"))
            }
            Some(_) => Ok(path),
        }
    }

    /// How the package `reader` would write a path: the inverse of [`resolve`](Self::resolve).
    pub fn spell(&self, reader: &str, path: &PackagePath) -> String {
        let home = self.home(path);
        if home == reader { path.after_package().into() } else { path.within(home).to_string() }
    }

    /// The package that a path is in.
    pub fn package(&self, path: &PackagePath) -> Result<&Package, ReadError> {
        let Some(name) = path.package() else { return Ok(&self.game) };
        let missing = || ReadError { file: path.to_string(), kind: ReadErrorKind::NoPackage };
        self.installed(name).map(|found| found.package()).ok_or_else(missing)
    }

    /// The size of the largest file that is read from there: `max_bytes`, or for a mod's less.
    pub fn limit(&self, path: &PackagePath, max_bytes: u64) -> u64 {
        let for_mods = u64::from(self.game.manifest().limits.mods.file_mb) << 20;
        if path.package().is_some() { max_bytes.min(for_mods) } else { max_bytes }
    }

    /// A file as its own package has it, whatever mods do to it.
    pub fn read(&self, path: &PackagePath, max_bytes: u64) -> Result<Vec<u8>, ReadError> {
        self.package(path)?.read(path, self.limit(path, max_bytes))
    }

    /// As [`Package::has`].
    pub fn has(&self, path: &PackagePath) -> bool {
        self.package(path).is_ok_and(|package| package.has(path))
    }

    /// As [`Package::list`].
    pub fn list(&self, folder: &PackagePath) -> Result<Vec<FolderEntry>, ReadError> {
        self.package(folder)?.list(folder)
    }

    /// As [`Package::describe`].
    pub fn describe(&self, path: &PackagePath) -> String {
        self.package(path).map_or_else(|error| error.file, |package| package.describe(path))
    }

    /// The mods that are on and change a file in this way, in load order, each with the file that does it.
    pub fn changes<'a>(
        &'a self,
        change: Change,
        path: &PackagePath,
    ) -> impl DoubleEndedIterator<Item = (&'a Arc<Mod>, &'a PackagePath)> + use<'a> {
        let path = path.composed();
        self.mods().filter_map(move |found| Some((found, found.changes(change).get(&path)?)))
    }

    fn game_name(&self) -> &str {
        &self.game.manifest().name
    }
}
