//! Acts on files that change while the game runs.

use super::swaps::Origin;
use super::{Game, Loads};
use crate::error::Error;
use crate::replay::{Act, Swapper};
use crate::scene::{Code, Scene, Source};
use crate::services::outcome;
use caffeine_assets::FileWatcher;
use caffeine_diagnostics::{Problem, error, info, warn};
use caffeine_jobs::JobHandle;
use caffeine_package::{Change, Manifest, Mod, Package, PackagePath};
use caffeine_scene::{Draft, Patched};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

type Job<T> = JobHandle<Result<T, Problem>>;

pub(super) struct Watch {
    game: Option<FileWatcher>,
    developed: Option<FileWatcher>,
    /// Where that mod lies in the game's folder, if it does.
    developed_inside: Option<PathBuf>,
    /// A newer load outdates one that is under way.
    guests: Vec<(Arc<Source>, Job<Code>)>,
    drafts: BTreeMap<PackagePath, Job<Draft>>,
    /// The scenes and prefabs whose last edit was refused, and why. Other files or code may yet make them good.
    refused: BTreeMap<PackagePath, String>,
    /// The last version of each edited one that the scenes took.
    accepted: BTreeMap<PackagePath, Arc<Draft>>,
    /// Those that are to be read again.
    outdated: BTreeSet<PackagePath>,
}

impl Watch {
    /// With a mod that is developed, the game may be a zip.
    pub(super) fn new(game: &Package, developed: Option<&Path>) -> Result<Self, Error> {
        let watch =
            |root: &Path| FileWatcher::new(root, &["target", "node_modules"].map(Path::new)).map_err(Error::device);
        let folder = if developed.is_some() { game.folder() } else { Some(game.folder_to_be("watched for changes")?) };
        let inside = |path: &Path| Some(path.canonicalize().ok()?.strip_prefix(folder?.root()).ok()?.to_owned());
        Ok(Self {
            game: folder.map(|folder| watch(folder.root())).transpose()?,
            developed: developed.map(watch).transpose()?,
            developed_inside: developed.and_then(inside),
            guests: Vec::new(),
            drafts: BTreeMap::new(),
            refused: BTreeMap::new(),
            accepted: BTreeMap::new(),
            outdated: BTreeSet::new(),
        })
    }

    pub(super) fn forget(&mut self, source: &Arc<Source>) {
        self.guests.retain(|(other, _)| !Arc::ptr_eq(other, source));
    }
}

impl Game {
    /// Starts loading what has changed, takes in what is ready, and tells whether code, a scene or a prefab changed.
    pub(crate) fn poll_changes(&mut self) -> bool {
        self.follow_store();
        let Some(mut watch) = self.watch.take() else { return false };
        let (mut changed, mut outdated) = (false, std::mem::take(&mut watch.outdated));
        for path in self.changed_files(&watch) {
            changed |= self.notice(&mut watch, &path, &mut outdated);
        }
        while let Some(index) = watch.guests.iter().position(|(_, job)| job.is_complete()) {
            let (source, job) = watch.guests.remove(index);
            match outcome(job) {
                Ok(code) => {
                    self.keep_first_code(&source);
                    changed |= self.take_code(code);
                }
                Err(cause) => {
                    error!(source.label(), "not swapped, and the old code runs on: {cause}");
                    self.stack.all_mut().for_each(|scene| scene.note_refusal(&source.name, &cause));
                }
            }
            outdated.extend(watch.refused.keys().cloned());
        }
        for path in outdated {
            let (library, file) = (self.factory.roster().shared_library(), path.clone());
            watch.drafts.insert(path, self.services.jobs.spawn_background(move || Draft::read(&library, &file)));
        }
        for (path, job) in watch.drafts.extract_if(.., |_, job| job.is_complete()) {
            let patch = |draft| self.patch_everywhere(&path, &draft, true).map(|patched| (patched, draft));
            match outcome(job).map(Arc::new).and_then(patch) {
                Ok((patched, draft)) => {
                    watch.accepted.insert(path.clone(), draft);
                    let is_mended = watch.refused.remove(&path).is_some();
                    if is_mended && !patched {
                        info!("scenes", "{path} is good again");
                    }
                    changed |= is_mended || patched;
                }
                Err(cause) if watch.refused.get(&path) == Some(&cause) => {}
                Err(cause) => {
                    error!("scenes", "{cause}; the version from before stays in use");
                    watch.refused.insert(path, cause);
                }
            }
        }
        self.watch = Some(watch);
        // A game that a fault has paused runs no tick, and the fix may be in a mod's manifest.
        if std::mem::take(&mut self.mods.is_author_waiting) {
            self.break_recording(|| "the mod that is developed has changed".into());
            changed |= self.land_mods(true);
        }
        if changed {
            self.forget_faults();
        }
        changed
    }

    /// The game goes on, and so the window no longer tells of the faults that paused it.
    pub(crate) fn forget_faults(&mut self) {
        self.stack.all_mut().for_each(Scene::forget_faults);
    }

    /// The scenes and prefabs whose last edit was refused, and why.
    pub(crate) fn refused_files(&self) -> impl Iterator<Item = (&PackagePath, &str)> {
        self.watch.iter().flat_map(|watch| &watch.refused).map(|(path, cause)| (path, cause.as_str()))
    }

    /// As paths of the library. A change that makes a mod another has it read again instead.
    fn changed_files(&mut self, watch: &Watch) -> Vec<PackagePath> {
        let as_path = |path: PathBuf| PackagePath::new(path.to_str()?).ok();
        let mut changed = Vec::new();
        for path in watch.game.iter().flat_map(FileWatcher::poll) {
            match path.starts_with("mods") {
                _ if watch.developed_inside.as_ref().is_some_and(|inside| path.starts_with(inside)) => {}
                true => {
                    self.services.journal.note(|| Act::ScanMods);
                    self.refresh_mods();
                }
                false => changed.extend(as_path(path)),
            }
        }
        for path in watch.developed.iter().flat_map(FileWatcher::poll).filter_map(as_path) {
            let roster = self.factory.roster();
            let own = roster.found.ordered.iter().find(|own| own.is_developed).map(|own| &own.package);
            match own.filter(|own| !roster.has_failed(own) && !is_outdated_by(own, &path)) {
                Some(own) => changed.push(path.within(own.name())),
                // Sources change before the component that is built from them.
                None if own.is_some() && !is_of_note(&path) => {}
                None => {
                    self.mods.ask_for_scan(true);
                    self.mods.is_author_waiting = true;
                }
            }
        }
        changed
    }

    /// Swaps in what a file now holds, and tells whether the scenes took it.
    pub(super) fn take_code(&mut self, code: Code) -> bool {
        let source = code.source.clone();
        self.swapping(Swapper::File(source.file.to_string()), vec![code], |game, codes| game.try_code(&source, codes))
    }

    /// Files are built one after another, so code that is refused is tried again together with what was refused before.
    fn try_code(&mut self, source: &Arc<Source>, codes: Vec<Code>) -> bool {
        let Err(cause) = self.swap_everywhere(codes, Origin::File) else { return true };
        let mut group = vec![source.clone()];
        for other in self.stack.all().flat_map(Scene::behind) {
            group.extend(group.iter().all(|known| known.name != other.name).then(|| other.clone()));
        }
        let code = |source: Arc<Source>| source.instantiate().map(|guest| Code::new(source, guest));
        if group.len() > 1
            && let Ok(codes) = group.into_iter().map(code).collect()
            && self.swap_everywhere(codes, Origin::File).is_ok()
        {
            return true;
        }
        error!(source.label(), "not swapped, and the old code runs on: {cause}");
        info!(source.label(), "scenes that are opened from now on get the new code");
        false
    }

    /// Has the scenes of a saved game catch up with what was edited since it was saved.
    pub(crate) fn reread_scene_files(&mut self) {
        if let Some(watch) = &mut self.watch {
            let drafts = self.stack.all().flat_map(Scene::drafts);
            watch.outdated.extend(drafts.filter_map(|draft| draft.path()));
        }
    }

    /// The same at once, for the scenes of a snapshot.
    pub(crate) fn catch_up_with_scene_files(&mut self) {
        let paths = BTreeSet::from_iter(self.stack.all().flat_map(Scene::drafts).filter_map(|draft| draft.path()));
        for path in paths {
            // What is wrong with one was logged as it was saved.
            let now = Draft::read(&self.factory.roster().shared_library(), &path).ok().map(Arc::new);
            let last_good = self.watch.as_ref().and_then(|watch| watch.accepted.get(&path).cloned());
            let taken = now.into_iter().chain(last_good).find(|it| self.patch_everywhere(&path, it, false).is_ok());
            if let Some((watch, draft)) = self.watch.as_mut().zip(taken) {
                watch.accepted.insert(path, draft);
            }
        }
    }

    /// Tells the assets and the loads of scenes that a file has changed.
    pub(crate) fn touch(&mut self, path: &PackagePath) {
        self.services.assets.reload(path.as_str());
        if may_be_scene(path) {
            self.stack.restart_loads();
        }
    }

    /// Tells whether it may be a prefab that a guest has failed to spawn.
    fn notice(&mut self, watch: &mut Watch, path: &PackagePath, outdated: &mut BTreeSet<PackagePath>) -> bool {
        let mut is_code = false;
        for source in self.factory.all_sources().into_iter().filter(|source| source.file == *path) {
            is_code = true;
            watch.forget(&source);
            watch.guests.push((source.clone(), self.services.jobs.spawn_background(move || Code::of_file(source))));
        }
        let library = self.factory.roster().shared_library();
        if !is_code && library.package(path).is_ok_and(|package| package.has_read(path)) {
            self.break_recording(|| format!("{path} has changed"));
            self.history.edition += 1;
        }
        self.services.journal.note(|| Act::Touch(path.to_string()));
        self.touch(path);
        if self.is_in_the_past() {
            self.land_assets(Loads::Wait);
        }
        if path.as_str() == Manifest::FILE_NAME {
            warn!("engine", "{path} has changed, and is read only when the game starts");
        }
        if self.stack.all().any(|scene| scene.name() == path.as_str() && scene.has_lost_origin()) {
            warn!(
                "scenes",
                "{path} has changed, but this scene is from a game that was not saved under `dev`; open it anew"
            );
        }
        let users = self.stack.all().flat_map(Scene::drafts).filter(|draft| draft.files.contains(path));
        let mut is_used = false;
        for draft in users {
            is_used = true;
            outdated.extend(draft.path());
        }
        if is_used || may_be_scene(path) {
            outdated.extend(watch.refused.keys().cloned());
        }
        if is_used {
            self.stack.restart_loads();
        }
        may_be_scene(path) && !is_used
    }

    fn patch_everywhere(&mut self, path: &PackagePath, draft: &Arc<Draft>, is_news: bool) -> Result<bool, String> {
        let (mut changed, mut refusal) = (false, None);
        for scene in self.stack.all_mut() {
            match scene.patch(&self.services, &self.factory, path, draft) {
                Ok(Some(_)) if !is_news => {}
                Ok(Some(Patched { added, removed, changed: edited })) => {
                    info!("scenes", "reloaded {path}: entities: {added} added, {removed} removed, {edited} changed");
                    changed = true;
                }
                Ok(None) => {}
                Err(problem) => refusal = Some(problem.to_string()),
            }
        }
        refusal.map_or(Ok(changed), Err)
    }
}

fn may_be_scene(path: &PackagePath) -> bool {
    ["json", "jsonc", "caf"].iter().any(|own| path.extension().is_some_and(|its| its.eq_ignore_ascii_case(own)))
}

/// Whether a file of a mod is its manifest, or one that replaces or patches and has just come or gone.
fn is_outdated_by(own: &Mod, path: &PackagePath) -> bool {
    let in_library = path.within(own.name()).composed();
    let has_come_or_gone = |change: Change| {
        let is_known = own.changes(change).values().any(|file| *file == in_library);
        path.parts().next() == Some(change.folder()) && is_known != own.package().has(path)
    };
    path.as_str() == Manifest::FILE_NAME || [Change::Replace, Change::Patch].into_iter().any(has_come_or_gone)
}

/// Whether a file may be what mends a mod.
fn is_of_note(path: &PackagePath) -> bool {
    let is_change = [Change::Replace, Change::Patch].iter().any(|change| path.parts().next() == Some(change.folder()));
    is_change || path.as_str() == Manifest::FILE_NAME || matches!(path.extension(), Some("wasm" | "json"))
}
