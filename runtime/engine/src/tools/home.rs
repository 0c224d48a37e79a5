//! The game, and perhaps the mod, that a file which a user has named belongs to.

use super::{Named, game_of};
use crate::error::Error;
use crate::game::{Game, GameBuilder, read_scene};
use caffeine_diagnostics::Problem;
use caffeine_package::{Change, Library, Manifest, Mod, Package, PackagePath};
use caffeine_scene::Draft;
use std::path::{Path, PathBuf};

pub(super) const LOOSE: &str = "[package]\nname = 'loose'\n[game]\n";

pub(super) struct Home {
    /// An empty one around the file, if it has none.
    pub(super) game: Package,
    /// Canonical, if it exists.
    pub(super) file: PathBuf,
    in_mod: Option<InMod>,
}

struct InMod {
    opened: Mod,
    folder: PathBuf,
    /// Where the game was opened.
    game: PathBuf,
}

impl Home {
    /// The game is the one that was `named`, or that holds the file, or that of the current folder. If a mod holds the
    /// file, it is that mod's.
    pub(super) fn of(file: &Path, named: Option<&Path>) -> Result<Self, Problem> {
        let file = file.canonicalize().unwrap_or_else(|_| file.into());
        let here = std::env::current_dir().unwrap_or_default();
        let nearest =
            file.ancestors().skip(1).chain([&*here]).find(|folder| folder.join(Manifest::FILE_NAME).is_file());
        let nearest =
            nearest.map(|folder| folder.strip_prefix(&here).map_or(folder.into(), |it| Path::new(".").join(it)));
        let (game, in_mod) = match (nearest.map(|folder: PathBuf| (Package::open(&folder), folder)), named) {
            (Some((Ok(package), folder)), _) if package.manifest().game.is_none() => {
                let game_path = game_of(&package, &folder, named)?;
                let game = Package::open(&game_path)?;
                let opened = Mod::open(&folder, game.manifest())?;
                (game, Some(InMod { opened, folder, game: game_path }))
            }
            (_, Some(named)) => (Package::open(named)?, None),
            (Some((package, _)), None) => (package?, None),
            (None, None) => (Package::loose(file.parent().unwrap_or(&file), "[package]\nname = 'loose'")?, None),
        };
        Ok(Self { game, file, in_mod })
    }

    /// The same for a map, whose tilesets may lie anywhere above it outside any package. A model gets no such freedom, since
    /// any file can pass for its buffer.
    pub(super) fn of_linking(file: &Path, named: Option<&Path>) -> Result<Self, Problem> {
        let home = Self::of(file, named)?;
        let is_inside = |root: &&Path| {
            let inside = home.file.strip_prefix(root).ok().and_then(Path::to_str);
            inside.is_some_and(|inside| PackagePath::new(inside).is_ok())
        };
        if home.is_loose() || (named.is_none() && home.path().is_none()) {
            let root = home.file.ancestors().skip(1).take_while(is_inside).last().unwrap_or(&home.file);
            let package = Package::loose(root, LOOSE)?;
            return Ok(home.moved_to(package));
        }
        Ok(home)
    }

    /// A home in another game, which has no mods.
    pub(super) fn moved_to(self, game: Package) -> Self {
        Self { game, in_mod: None, ..self }
    }

    /// The folder of the mod, or else of the game.
    pub(super) fn root(&self) -> Option<PathBuf> {
        Some(self.in_mod.as_ref().map_or(&self.game, |it| it.opened.package()).folder()?.root().into())
    }

    pub(super) fn is_loose(&self) -> bool {
        self.game.folder().is_some_and(|folder| !folder.root().join(Manifest::FILE_NAME).is_file())
    }

    /// A game without a scene. It has mods only for the file of one.
    pub(super) fn open(&self, builder: GameBuilder) -> Result<Game, Error> {
        let Some(InMod { opened, folder, game }) = &self.in_mod else {
            return builder.without_scene(self.game.clone());
        };
        let game = builder.at(game).develop(folder).with_mods(self.game.clone())?;
        if self.library(&game).enabled(opened.name()).is_some() {
            return Ok(game);
        }
        let reason = game.mods().into_iter().find(|report| report.name == opened.name()).map(|report| report.reason);
        let cause = format!("the file is of this mod, which does not load: {}", reason.unwrap_or_default());
        Err(Problem::new(opened.manifest().file(), cause).into())
    }

    /// The files of `game`, which no mod changes but this one and those that it needs.
    pub(super) fn library(&self, game: &Game) -> Library {
        let all = game.factory.roster().shared_library();
        let is_needed = |name| self.in_mod.as_ref().is_some_and(|it| it.opened.name() == name || it.opened.needs(name));
        let others = all.mods().map(|of| of.name()).filter(|name| !is_needed(*name));
        others.fold(all.clone(), |library, name| library.without(name))
    }

    /// The file's path in the library, unless it lies outside. That of a replacement is the one that it stands in for.
    pub(super) fn path(&self) -> Option<PackagePath> {
        let inside = PackagePath::new(self.file.strip_prefix(self.root()?).ok()?.to_str()?).ok()?;
        let Some(InMod { opened, .. }) = &self.in_mod else { return Some(inside) };
        let replaced = opened.changes(Change::Replace).iter().find(|(_, file)| file.local() == inside);
        Some(replaced.map_or_else(|| inside.within(opened.name()), |(path, _)| path.clone()))
    }

    /// The same, where it must have one.
    pub(super) fn path_of(&self, file: &Named<'_>) -> Result<PackagePath, Problem> {
        self.path().ok_or_else(|| Problem::new(&file.name, "it is not in the folder of that game"))
    }

    /// The file as a scene or a prefab.
    pub(super) fn draft(&self, game: &Game) -> Result<Draft, Problem> {
        match self.path().filter(|_| self.in_mod.is_some()) {
            Some(path) => Draft::read(&self.library(game), &path),
            None => read_scene(&self.library(game), &self.file),
        }
    }

    /// Adds the cure to an error that may come from there being no game.
    pub(super) fn explain(&self, mut problem: Problem) -> Problem {
        if self.is_loose() {
            problem.message += "\n  if the scene belongs to a game, name that with `--game GAME`";
        }
        problem
    }
}
