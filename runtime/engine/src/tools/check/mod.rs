//! `caffeine check`. It loads a package the way a run would, and of its guests calls only `declare`.

mod code;
mod files;
mod findings;
mod kinds;
mod names;
mod permissions;
mod scenes;

use super::game_of;
use crate::error::Error;
use crate::game::{Game, GameBuilder};
use crate::report::ModReport;
use caffeine_diagnostics::Problem;
use caffeine_package::{Change, Library, Manifest, Mod, Package, PackagePath};
use caffeine_sandbox::ModStatus;
use caffeine_schema::Asset;
use findings::{Findings, line};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

/// What [`check`] has to tell.
pub struct Checked {
    /// Printable lines, of which no stranger's text can pass for one.
    pub text: String,
    /// The end of that, which has what was found.
    pub findings: String,
    /// Whether there is no error. Warnings and conflicts are none.
    pub is_sound: bool,
}

struct Check {
    game: Game,
    /// The mod that was asked about, if it is not the game.
    subject: Option<Arc<Mod>>,
    /// Whether `game` only stands in for one that was not found.
    is_alone: bool,
    /// Those of the game and its mods, by the name of their package.
    files: BTreeMap<String, Vec<PackagePath>>,
    /// The assets whose kind has been checked, each with what it was to be.
    uses: BTreeSet<(Asset, &'static str)>,
    findings: Findings,
}

/// Checks the game or mod at `path`. `builder` gives the settings for a game, with any further mods.
pub fn check(path: &Path, game: Option<&Path>, builder: impl FnOnce(&Path) -> GameBuilder) -> Checked {
    let text = Check::open(path, game, builder).and_then(Check::run);
    let (text, findings) = text.unwrap_or_else(|error| (String::new(), Findings::fatal(&error)));
    let (is_sound, findings) = (findings.is_sound(), findings.to_string());
    Checked { text: text + &findings, findings, is_sound }
}

impl Check {
    fn open(path: &Path, named: Option<&Path>, builder: impl FnOnce(&Path) -> GameBuilder) -> Result<Self, Error> {
        let package = Package::open(path)?;
        let (is_game, mut findings) = (package.manifest().game.is_some(), Findings::about(&package.manifest().name));
        let home = match game_of(&package, path, named) {
            Ok(home) => Some(home),
            Err(problem) if named.is_some() => return Err(problem.into()),
            Err(problem) => {
                findings
                    .warning(&package.manifest().name, format!("{problem}. Its scenes and patches are not checked"));
                None
            }
        };
        let (game, subject) = match &home {
            Some(home) if is_game => (builder(home).with_mods(package)?, None),
            Some(home) => {
                let game = Package::open(home)?;
                let opened = Arc::new(Mod::open(path, game.manifest())?);
                let game = builder(home).develop(path).with_mods(game)?;
                let installed = game.factory.roster().installed(opened.name()).map(|it| it.package.clone());
                (game, Some(installed.unwrap_or(opened)))
            }
            None => {
                let game = stand_in(&package)?;
                let opened = Arc::new(Mod::open(path, game.manifest())?);
                (builder(path).without_scene(game)?, Some(opened))
            }
        };
        findings.shows_others = is_game;
        Ok(Self { game, subject, is_alone: home.is_none(), files: BTreeMap::new(), uses: BTreeSet::new(), findings })
    }

    fn run(mut self) -> Result<(String, Findings), Error> {
        let game = self.game.factory.package().clone();
        if !self.is_alone {
            self.find_files(&game);
        }
        for of in self.library().mods().chain(&self.subject.clone()) {
            self.find_files(of.package());
        }
        let mut scene = self.game.factory.cast_scene(&scenes::empty(&self.library())?, &Default::default())?;
        let code = self.compile();
        let names = names::Names::new(&self, &scene, &code);
        let is_built = self.game.factory.sources.iter().all(|source| code.iter().any(|it| Arc::ptr_eq(&it.0, source)));
        let is_on = self.subject.as_ref().is_none_or(|of| self.library().enabled(of.name()).is_some());
        self.note_statuses(is_built);
        if is_on && is_built {
            self.link(&mut scene, &code);
            self.bake(&mut scene, &code);
            self.audit();
        } else {
            self.check_files_alone();
        }
        self.check_queries(&mut scene, &code, is_on && is_built);
        self.check_replaced_systems(&code);
        self.check_names(&names);
        let text = match self.subject.clone() {
            Some(of) => self.heading(of.manifest()) + &self.permissions(&of, &names),
            None => self.heading(game.manifest()) + &permissions::policy(game.manifest()) + &self.load_order(),
        };
        Ok((text + "\n", self.findings))
    }

    fn library(&self) -> Library {
        self.game.factory.roster().shared_library()
    }

    /// The mods whose own mistakes are of interest.
    fn mods(&self) -> Vec<Arc<Mod>> {
        self.subject.clone().map_or_else(|| self.library().mods().cloned().collect(), |of| vec![of])
    }

    fn note_statuses(&mut self, is_built: bool) {
        let reports = self.game.mods().into_iter();
        // The cause of a failure has been noted with the code.
        for ModReport { name, path, reason, .. } in reports.filter(|report| report.status == ModStatus::Skipped) {
            self.findings.error(&name, Problem::new(path, format!("`{name}` is skipped: {reason}")));
        }
        for of in self.mods() {
            of.warnings().iter().for_each(|warning| self.findings.warning(of.name(), warning));
            if let Err(problem) = self.game.services.input.add_free(of.manifest()) {
                self.findings.error(of.name(), problem);
            }
        }
        if let Some(of) = self.subject.as_ref().filter(|_| !is_built) {
            let cause =
                "a component of this game is missing or broken, so the mod's scenes and patches are not checked";
            self.findings.warning(of.name(), Problem::new(self.game.manifest().file(), cause));
        }
    }

    fn heading(&self, manifest: &Manifest) -> String {
        let Manifest { name, version, description, .. } = manifest;
        let game = self.game.manifest();
        let what = match &self.subject {
            None => "a game".into(),
            Some(_) if self.is_alone => "a mod".into(),
            Some(_) => format!("a mod, checked against {} {} ({})", game.name, game.version, game.file()),
        };
        let description = if description.is_empty() { String::new() } else { line(2, format!("\"{description}\"")) };
        line(0, format!("{name} {version} is {what}.")) + &description
    }

    fn load_order(&self) -> String {
        let lines = self.game.mods().into_iter().map(|ModReport { name, version, path, status, reason, .. }| {
            let fate = match status {
                ModStatus::Skipped => format!(" is skipped: {reason}"),
                ModStatus::Failed => format!(" fails: {reason}"),
                _ if self.findings.has_errors(&name) => " has errors".into(),
                _ => String::new(),
            };
            line(2, format!("{} ({path}){fate}", format!("{name} {version}").trim_end()))
        });
        permissions::section("Its mods, in load order:", lines)
    }
}

/// A game with no files, which grants all. Its name is the one that the mod's files give it, if they do.
pub(super) fn stand_in(package: &Package) -> Result<Package, Problem> {
    let manifest = package.manifest();
    let folders = [Change::Replace, Change::Patch].map(|change| package.list(&change.folder().parse().ok()?).ok());
    let named = folders.into_iter().flatten().flatten().filter(|entry| entry.is_folder).map(|entry| entry.name);
    let is_free = |name: &String| *name != manifest.name && manifest.depends.iter().all(|it| it.name.value != *name);
    let mut names =
        named.chain(["GAME".into(), "THE-GAME".into()]).filter(|name| caffeine_package::check_name(name).is_ok());
    let name = names.find(is_free).unwrap_or_default();
    Package::loose(Path::new("."), &format!("[package]\nname = '{name}'\n[game]"))
}
