//! Brings a change of mods into the running game: first the slow work on another thread, then all scenes at once.

use super::scan::Found;
use super::{Choices, Failure, Places, Roster};
use crate::game::Game;
use crate::report::ModReport;
use crate::scene::{Factory, Scene};
use caffeine_diagnostics::{Problem, error, info, warn};
use caffeine_package::{Change, Library, Mod};
use caffeine_sandbox::{ModInfo, ModStatus};
use caffeine_scene::OnModsChanged;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

/// The parts of the persistent store whose keys are the mods that have been turned off, and on. No package can have
/// these names.
const OFF: &str = "mods off";
const ON: &str = "mods on";
/// Of one mod, which may have thousands.
const MAX_WARNINGS: usize = 20;

#[derive(Default)]
pub(crate) struct Mods {
    pub(crate) places: Places,
    /// What has been asked for since the last work began.
    pub(super) wishes: Option<Wishes>,
    pub(super) work: Option<Work>,
    /// Those that have failed since that began.
    pub(super) late_failures: Vec<Failure>,
    /// Whether the mod that is developed has changed, and its author is waiting to see that.
    pub(crate) is_author_waiting: bool,
}

/// It has a thread of its own, since loads and saves must not wait behind a minute of compiling.
pub(super) struct Work {
    thread: JoinHandle<Roster>,
    /// Those that it makes ready, each with the seed of its scene.
    choices: Vec<(u64, Choices)>,
    pub(super) wishes: Wishes,
}

#[derive(Clone, Default)]
pub(super) struct Wishes {
    scan: bool,
    reopen: bool,
    retry: Vec<String>,
}

impl Mods {
    /// With `reopen`, the mod that is developed is read again.
    pub(crate) fn ask_for_scan(&mut self, reopen: bool) {
        let wishes = self.wishes.get_or_insert_default();
        (wishes.scan, wishes.reopen) = (true, wishes.reopen || reopen);
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.wishes.is_none() && self.work.is_none()
    }

    pub(super) fn is_scanning(&self) -> bool {
        self.wishes.as_ref().is_some_and(|wishes| wishes.scan)
            || self.work.as_ref().is_some_and(|work| work.wishes.scan)
    }
}

impl Game {
    /// Before the first scene is made.
    pub(crate) fn open_mods(&mut self, places: Places) {
        self.mods.places = places;
        let mut roster = self.wished_roster(&[]);
        roster.found = Arc::new(Found::scan(&self.factory, &self.mods.places, &roster.found, false));
        let on = roster.shared_library();
        let on = roster.found.ordered.iter().filter(|installed| on.enabled(installed.package.name()).is_some());
        let mut outcomes: Vec<_> = on.map(|installed| (installed, None)).collect();
        self.services.jobs.for_each_mut(&mut outcomes, |_, (installed, failure)| *failure = installed.compile().err());
        roster.failures.extend(outcomes.into_iter().filter_map(|(_, failure)| failure));
        compile(&self.factory, &mut roster, &[]);
        self.publish_roster(roster);
    }

    pub(crate) fn choose_mod(&mut self, name: &str, enabled: bool) {
        for (part, is_in) in [(OFF, !enabled), (ON, enabled)] {
            self.services.stores.persistent.set(part, name, is_in.then(|| Arc::from([])));
        }
        self.mods.places.left_out.remove(name);
        self.stack.all_mut().for_each(|scene| scene.choose_mod(name, None));
        let retry = &mut self.mods.wishes.get_or_insert_default().retry;
        retry.retain(|other| other != name);
        retry.extend(enabled.then(|| name.into()));
    }

    /// Lands what is ready, or with `wait` all that has been asked for. Tells whether anything did land.
    pub(crate) fn land_mods(&mut self, wait: bool) -> bool {
        let mut landed = self.end_work(wait);
        if self.mods.work.is_none() && (self.mods.wishes.is_some() || self.stack.all().any(Scene::has_new_choices)) {
            self.begin_work();
            landed |= self.end_work(wait);
        }
        self.drop_failed_mods() || landed
    }

    /// Takes the mods that have failed in any scene out of all, and tells whether there were any.
    pub(crate) fn drop_failed_mods(&mut self) -> bool {
        let mut any = false;
        loop {
            let failures: Vec<_> = self.stack.all_mut().flat_map(Scene::take_failures).collect();
            if failures.is_empty() {
                return any;
            }
            let mut roster = Roster::clone(&self.factory.roster());
            self.mods.late_failures.extend(failures.iter().filter(|_| self.mods.work.is_some()).cloned());
            roster.failures.extend(failures);
            self.publish_roster(roster);
            any = true;
        }
    }

    fn wished_roster(&self, retry: &[String]) -> Roster {
        let mut roster = Roster::clone(&self.factory.roster());
        let keys = |part| self.services.stores.persistent.keys(part, "").map(String::from);
        let off = keys(OFF).chain(self.mods.places.left_out.iter().cloned()).map(|name| (name, false));
        roster.chosen = keys(ON).map(|name| (name, true)).chain(off).collect();
        roster.failures.retain(|(failed, _)| retry.iter().all(|name| name != failed.name()));
        roster
    }

    fn begin_work(&mut self) {
        let wishes = self.mods.wishes.take().unwrap_or_default();
        let Wishes { scan, reopen, mut retry } = wishes.clone();
        retry.extend(self.stack.all().flat_map(Scene::newly_chosen));
        let (factory, places, mut roster) =
            (self.factory.clone(), self.mods.places.clone(), self.wished_roster(&retry));
        let choices: Vec<_> = self.stack.all().map(|scene| (scene.seed, scene.wished_choices().clone())).collect();
        let all_choices: Vec<_> = choices.iter().map(|(_, choices)| choices.clone()).collect();
        let work = move || {
            if scan {
                roster.found = Arc::new(Found::scan(&factory, &places, &roster.found, reopen));
            }
            compile(&factory, &mut roster, &all_choices);
            roster
        };
        match thread::Builder::new().name("caffeine-mods".into()).spawn(work) {
            Ok(thread) => self.mods.work = Some(Work { thread, choices, wishes }),
            Err(cause) => error!("mods", "cannot start a thread to change them: {cause}"),
        }
    }

    fn end_work(&mut self, wait: bool) -> bool {
        let is_done = |work: &mut Work| wait || self.services.journal.is_done(|| work.thread.is_finished());
        let Some(Work { thread, choices, .. }) = self.mods.work.take_if(is_done) else { return false };
        let late_failures = std::mem::take(&mut self.mods.late_failures);
        // The panic has been printed. The scenes' choices are taken all the same, or the work would start again.
        let mut roster = thread.join().unwrap_or_else(|_| Roster::clone(&self.factory.roster()));
        roster.failures.extend(late_failures);
        for (seed, choices) in choices {
            self.stack
                .all_mut()
                .filter(|scene| scene.seed == seed)
                .for_each(|scene| scene.take_choices(choices.clone()));
        }
        self.publish_roster(roster);
        true
    }

    fn publish_roster(&mut self, mut roster: Roster) {
        let found = roster.found.clone();
        roster
            .failures
            .retain(|(failed, _)| found.ordered.iter().any(|installed| Arc::ptr_eq(&installed.package, failed)));
        let (roster, before) = (Arc::new(roster), self.factory.roster());
        let reports = roster.reports();
        log_changes(&before.reports(), &reports);
        let is_new =
            |package: &Arc<Mod>| before.installed(package.name()).is_none_or(|old| !Arc::ptr_eq(&old.package, package));
        let mut has_new = false;
        for package in found.ordered.iter().map(|installed| &installed.package).filter(|package| is_new(package)) {
            let refused = self.services.input.add_free(package.manifest()).err();
            let idle = idle_patches(package, &roster.shared_library());
            refused
                .iter()
                .chain(package.warnings())
                .chain(&idle)
                .take(MAX_WARNINGS)
                .for_each(|problem| warn!(package.name(), "{problem}"));
            has_new = true;
        }
        if !self.stack.scenes.is_empty() && (has_new || found.ordered.len() != before.found.ordered.len()) {
            self.break_recording(|| "other mods are installed now".into());
        }
        let info = |ModReport { name, version, description, status, reason, .. }| ModInfo {
            name,
            version,
            description,
            status,
            reason,
        };
        let outlook = Arc::make_mut(&mut self.services.outlook);
        (outlook.mods, outlook.revision) = (reports.into_iter().map(info).collect(), outlook.revision + 1);

        self.factory.set_roster(roster.clone());
        let (library, earlier) = (roster.shared_library(), before.shared_library());
        let names = |library: &Library| library.mods().map(|on| on.name().to_owned()).collect::<Vec<_>>();
        if has_new || found.ordered.len() != before.found.ordered.len() || names(&library) != names(&earlier) {
            self.services.assets.set_library(library);
            self.stack.restart_loads();
        }
        self.stack.all_mut().for_each(|scene| scene.follow_roster(&mut self.services, &self.factory, &roster));
        self.tell_all(OnModsChanged);
        if has_new && !self.stack.scenes.is_empty() {
            self.history.edition += 1;
            self.reread_scene_files();
        }
    }
}

/// The patches whose targets no package has.
fn idle_patches(of: &Mod, library: &Library) -> Vec<Problem> {
    let is_missing = |target| {
        library.package(target).is_ok()
            && !library.has(target)
            && library.changes(Change::Replace, target).next().is_none()
    };
    let idle = of.changes(Change::Patch).iter().filter(|(target, _)| is_missing(target)).take(MAX_WARNINGS);
    idle.map(|(target, file)| Problem::new(library.describe(file), format!("ignored: there is no `{target}` to patch")))
        .collect()
}

/// Compiles all that a scene with any of these choices, or with none, will need, so that none of that falls to a frame.
fn compile(factory: &Factory, roster: &mut Roster, choices: &[Choices]) {
    let found = roster.found.clone();
    for choices in choices.iter().filter(|choices| !choices.is_empty()).chain([&Choices::new()]) {
        let mut library = roster.library(choices, &[]);
        for installed in &found.ordered {
            if library.enabled(installed.package.name()).is_some()
                && let Err(failure) = installed.compile()
            {
                roster.failures.push(failure);
                library = roster.library(choices, &[]);
            }
        }
        // A mod may use the types of any of the game's guests. One that does not load is the trouble of its own scenes.
        factory.sources.iter().filter(|_| library.mods().next().is_some()).for_each(|source| drop(source.declared()));
    }
}

fn log_changes(before: &[ModReport], now: &[ModReport]) {
    for ModReport { name, version, status, reason, .. } in now.iter().filter(|report| !before.contains(report)) {
        match status {
            ModStatus::On => info!("mods", "`{name}` {version} is on"),
            ModStatus::Off => info!("mods", "`{name}` is off"),
            ModStatus::Skipped => warn!("mods", "`{name}` is skipped: {reason}"),
            _ => error!("mods", "`{name}` is disabled, and the game goes on without it: {reason}"),
        }
    }
    for gone in before.iter().filter(|old| now.iter().all(|report| report.path != old.path)) {
        info!("mods", "`{}` is gone", gone.name);
    }
}
