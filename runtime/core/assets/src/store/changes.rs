//! Files and mods that change while the game runs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use caffeine_diagnostics::Problem;
use caffeine_package::{Change, Library, Mod, Package, PackagePath};
use caffeine_schema::Asset;

use super::table::Table;
use super::{Assets, Status};

const CHANGES: [Change; 2] = [Change::Replace, Change::Patch];

#[derive(Default)]
pub(super) struct Changes {
    /// With the number of the load that brings the change, or 0 if none does.
    coming: BTreeMap<PackagePath, (Asset, u64)>,
    done: BTreeMap<PackagePath, Asset>,
    /// For each asset that is made of several files, the others.
    links: BTreeMap<Asset, BTreeSet<PackagePath>>,
    /// The assets that have been reloaded for an edit, each with what was wrong the last time.
    edited: BTreeMap<Asset, Option<Problem>>,
}

impl Changes {
    pub(super) fn link(&mut self, asset: Asset, files: BTreeSet<PackagePath>) {
        self.links.remove(&asset);
        self.links.extend((!files.is_empty()).then_some((asset, files)));
    }

    /// Notes how a load has ended.
    pub(super) fn judge(&mut self, asset: Asset, problem: Option<Problem>) {
        if let Some(verdict) = self.edited.get_mut(&asset) {
            *verdict = problem;
        }
    }
}

impl Assets {
    /// Notes that a file has changed, loads it again unless it is [`Status::Unloaded`], and tells whether it does.
    /// `path` is the library's, or absolute. For a mod's replacement or patch, the same happens to its target. The old
    /// value stays until a new one lands.
    pub fn reload(&self, path: impl AsRef<Path>) -> bool {
        let library = self.library();
        let Some(path) = locate(&library, path.as_ref()).map(|path| self.normal(path)) else { return false };
        let of = path.package().and_then(|name| library.enabled(name));
        of.inspect(|of| self.0.complaints.forget(of.name()));
        let composed = path.composed();
        let changes = of.into_iter().flat_map(|of| CHANGES.map(|change| of.changes(change))).flatten();
        let target = changes.filter(|(_, file)| **file == composed).map(|(target, _)| target.clone()).next();
        // The disk may spell an accent in two characters where the game has one.
        let path = if self.table().find(path.as_str()).is_some() { path } else { composed };
        let paths: Vec<_> = target.into_iter().chain([path]).map(|path| (self.hash(&path), path)).collect();
        self.change(|table| {
            let is_linked = table.reload_users(&paths.iter().map(|(_, path)| path.composed()).collect());
            let reloads = paths.into_iter().fold(is_linked, |any, (asset, path)| table.reload(asset, path) | any);
            for &(asset, _) in &table.to_load {
                table.changes.edited.entry(asset).or_default();
            }
            reloads
        })
    }

    /// The files whose last [reload](Self::reload) has failed or has left out a mod's change, each with the cause. One
    /// that is gone, and that nothing uses any more, is not among them.
    #[doc(hidden)]
    pub fn failed_reloads(&self) -> Vec<(PackagePath, Problem)> {
        let table = self.table();
        let failure = |(asset, problem): (&Asset, &Option<Problem>)| {
            let entry = table.entries.get(asset).filter(|it| it.status() != Status::Unloaded && !table.is_away(it))?;
            Some((entry.path.clone(), problem.clone()?, table.memory.is_in_use(*asset)))
        };
        let (failures, library) =
            (Vec::from_iter(table.changes.edited.iter().filter_map(failure)), table.library.clone());
        drop(table);
        let missed = failures.into_iter().filter(|(path, _, is_in_use)| *is_in_use || library.has(path));
        missed.map(|(path, problem, _)| (path, problem)).collect()
    }

    /// Takes other mods of the same game. Each file whose source differs is [reloaded](Self::reload), and loses its old
    /// value if that fails.
    #[doc(hidden)]
    pub fn set_library(&self, library: Library) {
        let before = self.library();
        let is_in = |library: &Library, of: &Arc<Mod>| library.enabled(of.name()).is_some_and(|it| Arc::ptr_eq(it, of));
        library.mods().filter(|of| !is_in(&before, of)).for_each(|of| self.0.complaints.forget(of.name()));
        let kept = |from: &Library, to| from.mods().filter(|of| is_in(to, of)).map(Arc::as_ptr).collect::<Vec<_>>();
        let is_reordered = kept(&before, &library) != kept(&library, &before);
        let moved = before
            .mods()
            .chain(library.mods())
            .filter(|of| is_reordered || !is_in(&before, of) || !is_in(&library, of));
        // A file that only `read` has seen is not known, and its reader must hear of the change too.
        let changes = moved.flat_map(|of| CHANGES.map(|change| of.changes(change)));
        let targets: BTreeSet<_> = changes.flat_map(|changes| changes.keys().cloned()).collect();
        self.change(|table| {
            let known = table.entries.values().map(|entry| &entry.path);
            let known =
                known.filter(|path| home(&before, path) != home(&library, path) || targets.contains(&path.composed()));
            let paths: BTreeSet<_> = known.chain(&targets).cloned().collect();
            let linked = table.changes.links.values().flatten().chain(&targets);
            let differs =
                |path: &&PackagePath| sources(&before, path, usize::MAX) != sources(&library, path, usize::MAX);
            table.reload_users(&linked.filter(differs).cloned().collect());
            for path in paths {
                let asset = self.hash(&path);
                let entry = table.entries.get_mut(&asset).filter(|entry| entry.status() != Status::Unloaded);
                let landed = entry.as_ref().filter(|entry| entry.settled == entry.started);
                let tried = landed.map_or(usize::MAX, |entry| entry.passed_over + 1);
                if sources(&before, &path, tried) != sources(&library, &path, tried) {
                    entry.into_iter().for_each(|entry| (entry.settled, entry.is_outdated) = (entry.started, true));
                    table.reload(asset, path);
                }
            }
            (table.library, table.edition) = (library, table.edition + 1);
        });
    }

    /// Whether a landing now would change anything.
    #[doc(hidden)]
    pub fn has_news(&self) -> bool {
        self.has_loads() || !self.table().changes.coming.is_empty()
    }

    /// The files whose change has taken effect since the last call, sorted by path: one that is in memory once its
    /// reload has landed, whole or broken, and any other at the next landing. A file that nothing has requested has its
    /// handle here, without that becoming known.
    #[doc(hidden)]
    pub fn take_changes(&self) -> Vec<(Asset, PackagePath)> {
        let done = self.change(|table| std::mem::take(&mut table.changes.done));
        done.into_iter().map(|(path, asset)| (asset, path)).collect()
    }
}

/// The first `tried` packages that can give the file, and the mods that patch it.
fn sources(library: &Library, path: &PackagePath, tried: usize) -> [Vec<*const Mod>; 2] {
    let mods = |change| library.changes(change, path).map(|(of, _)| Arc::as_ptr(of));
    [mods(Change::Replace).rev().chain([home(library, path)]).take(tried).collect(), mods(Change::Patch).collect()]
}

/// Null for the game, and for a mod that is absent.
fn home(library: &Library, path: &PackagePath) -> *const Mod {
    path.package().and_then(|name| library.installed(name)).map_or(std::ptr::null(), Arc::as_ptr)
}

fn locate(library: &Library, path: &Path) -> Option<PackagePath> {
    if !path.is_absolute() {
        return PackagePath::qualified(path.to_str()?).ok();
    }
    let inside = |package: &Package| PackagePath::new(path.strip_prefix(package.folder()?.root()).ok()?.to_str()?).ok();
    // Mods come first, since they may lie in the game's folder.
    library.mods().find_map(|of| Some(inside(of.package())?.within(of.name()))).or_else(|| inside(library.game()))
}

impl Table {
    fn reload(&mut self, asset: Asset, path: PackagePath) -> bool {
        let number = if self.status(asset) == Status::Unloaded { 0 } else { self.load(asset) };
        self.changes.coming.insert(path, (asset, number));
        number > 0
    }

    /// Reloads the assets that are made of any of these files. One whose load is under way may turn out to be.
    fn reload_users(&mut self, files: &BTreeSet<PackagePath>) -> bool {
        let may_use = |asset: &Asset| {
            let path =
                self.entries.get(asset).map(|entry| &entry.path).filter(|path| !files.contains(&path.composed()));
            let loader = path.and_then(|path| self.loaders.get(&path.extension()?.to_ascii_lowercase()));
            !files.is_empty() && loader.is_some_and(|loader| loader.has_links())
        };
        let known = self.changes.links.iter().filter(|(_, links)| !links.is_disjoint(files)).map(|(&asset, _)| asset);
        let users: BTreeSet<_> = known.chain(self.loads.iter().map(|load| load.asset).filter(may_use)).collect();
        let users = users.into_iter().filter(|&asset| self.status(asset) != Status::Unloaded);
        let users: Vec<_> = users.map(|asset| (asset, self.entries[&asset].path.clone())).collect();
        users.into_iter().fold(false, |any, (asset, path)| self.reload(asset, path) | any)
    }

    pub(super) fn settle_changes(&mut self) {
        let Changes { coming, done, .. } = &mut self.changes;
        let is_settled = |asset: &Asset, number| self.entries.get(asset).is_none_or(|entry| entry.settled >= number);
        let settled = coming.extract_if(.., |_, (asset, number)| is_settled(asset, *number));
        done.extend(settled.map(|(path, (asset, _))| (path, asset)));
    }
}
