//! Finds the game that a mod is for.

use caffeine_diagnostics::{Problem, excerpt};
use caffeine_package::{Manifest, Package};
use std::path::{Path, PathBuf};

/// For a mod, the game that is `named`, or else that of its `[dev] game`, or the one whose `mods` folder holds it. For a
/// game, itself. `path` is where `package` was opened.
pub fn game_of(package: &Package, path: &Path, named: Option<&Path>) -> Result<PathBuf, Problem> {
    let manifest = package.manifest();
    match (named, &manifest.game) {
        (None, None) => {}
        (None, Some(_)) => return Ok(path.into()),
        (Some(named), None) => return open_game(named).map(|_| named.into()),
        (Some(_), Some(_)) => {
            return Err(Problem::new(manifest.file(), "it is a game, and `--game` names the game of a mod"));
        }
    }
    let noted = manifest.dev_game.as_ref().zip(package.folder()).map(|(noted, folder)| {
        let refuse = |cause: &str| {
            let cure = "correct it, or name the game with `--game GAME`";
            manifest.problem(noted, format!("`{}` is not the mod's game: {cause}; {cure}", excerpt(&noted.value)))
        };
        let game = folder.root().join(noted.value.replace('\\', "/"));
        let game = game.canonicalize().map_err(|error| refuse(&error.to_string()))?;
        // A stranger's mod would otherwise choose the policy and the limits that it is checked against.
        if game.starts_with(folder.root()) {
            return Err(refuse("it lies inside the mod"));
        }
        open_game(&game).map(|_| game).map_err(|problem| refuse(&problem.message))
    });
    let found = match noted {
        Some(Ok(game)) => Ok(game),
        _ if let Some(game) = around(path, manifest) => Ok(game),
        Some(problem) => problem,
        None => {
            let cure = "name that with `--game GAME`, or with `game = \"../my-game\"` under `[dev]`";
            let cause = format!("it has no `[game]` table, so it is a mod, and its game was not found; {cure}");
            Err(Problem::new(manifest.file(), cause))
        }
    };
    let here = std::env::current_dir().unwrap_or_default();
    found.map(|game| game.strip_prefix(&here).map_or(game.clone(), |inside| Path::new(".").join(inside)))
}

/// Opens a package that must be a game.
pub fn open_game(path: &Path) -> Result<Package, Problem> {
    let package = Package::open(path)?;
    match package.manifest().game {
        Some(_) => Ok(package),
        None => Err(Problem::new(package.manifest().file(), "it has no `[game]` table, so it is not a game")),
    }
}

fn around(path: &Path, manifest: &Manifest) -> Option<PathBuf> {
    // As it was typed first, since an author may have put a link to the mod there.
    let spellings = [std::path::absolute(path), path.canonicalize()].into_iter().flatten();
    spellings.into_iter().find_map(|path| {
        let home = path.ancestors().skip(1).take(2).find(|folder| folder.ends_with("mods"))?.parent()?;
        if open_game(home).is_ok() {
            return Some(home.into());
        }
        let beside = std::fs::read_dir(home).ok()?.flatten().map(|entry| entry.path());
        let zips = beside.filter(|file| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip")));
        let mut games: Vec<_> = zips.filter_map(|zip| Some((open_game(&zip).ok()?, zip))).collect();
        if games.len() > 1 {
            games.retain(|(game, _)| {
                let Manifest { name, version, .. } = game.manifest();
                manifest.depends.iter().any(|needed| needed.name.value == *name && needed.versions.matches(version))
            });
        }
        <[_; 1]>::try_from(games).ok().map(|[(_, zip)]| zip)
    })
}
