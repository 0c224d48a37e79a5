//! Finds mods on the disk. Any thread may do it.

use super::Failure;
use crate::report::ModReport;
use crate::scene::{Factory, Source};
use caffeine_package::{Change, LoadOrder, Manifest, Mod, mods_in};
use caffeine_sandbox::ModStatus;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

/// The files in one folder of a mod that are looked at for changes.
const MAX_STAMPED: usize = 1 << 16;

/// Where a game looks for mods.
#[derive(Clone, Default)]
pub(crate) struct Places {
    /// Each is a folder of mods or one mod, and need not exist.
    pub(crate) folders: Vec<PathBuf>,
    /// The mod whose author is there.
    pub(crate) developed: Option<PathBuf>,
    /// The names of those that are off in this run, whatever the player has chosen.
    pub(crate) left_out: BTreeSet<String>,
    /// In a replay, the names of the only mods that count, and of the one that was developed.
    pub(crate) recorded: Option<(BTreeSet<String>, Option<String>)>,
    /// The [`identity`] of each mod that is passed over.
    pub(super) removed: BTreeSet<PathBuf>,
}

#[derive(Default)]
pub(crate) struct Found {
    pub(crate) ordered: Vec<Arc<Installed>>,
    pub(super) skipped: Vec<ModReport>,
}

/// One version of one mod.
pub(crate) struct Installed {
    pub(crate) package: Arc<Mod>,
    /// In its manifest's order.
    pub(crate) sources: Vec<Arc<Source>>,
    pub(crate) is_developed: bool,
    path: PathBuf,
    stamp: Stamp,
}

/// The sizes and times of the files whose change makes a mod another version.
type Stamp = Vec<Option<(u64, SystemTime)>>;

/// The same for all the ways to write one path.
pub(super) fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

impl Installed {
    fn open(factory: &Factory, path: PathBuf, is_developed: bool) -> Result<Self, Box<ModReport>> {
        let package = Mod::open(&path, factory.package().manifest()).map(Arc::new);
        let package = package.map_err(|problem| Box::new(unreadable(&path, problem.to_string())))?;
        let sources = package.manifest().guests.iter().map(|guest| factory.new_source(&package, guest, is_developed));
        Ok(Self { sources: sources.collect(), stamp: stamp(&path, &package), package, is_developed, path })
    }

    /// Compiles its guests, unless that is done, and calls their `declare`.
    pub(super) fn compile(&self) -> Result<(), Failure> {
        let compiled = self.sources.iter().try_for_each(|source| source.declared().map(drop));
        compiled.map_err(|problem| (self.package.clone(), problem.to_string()))
    }

    pub(super) fn report(&self, status: ModStatus, reason: String) -> ModReport {
        let Manifest { name, version, description, .. } = self.package.manifest();
        let (version, path) = (version.to_string(), self.path.display().to_string());
        ModReport { name: name.clone(), version, description: description.clone(), path, status, reason }
    }
}

fn stamp(path: &Path, package: &Mod) -> Stamp {
    let of = |path: PathBuf| path.metadata().ok().and_then(|file| Some((file.len(), file.modified().ok()?)));
    let Some(folder) = package.package().folder() else { return vec![of(path.to_owned())] };
    let components = package.manifest().guests.iter().map(|guest| folder.locate(&guest.file));
    let changes = [Change::Replace, Change::Patch].into_iter().flat_map(|change| below(path.join(change.folder())));
    components.chain([path.join(Manifest::FILE_NAME)]).chain(changes).map(of).collect()
}

/// A folder and what is in it at any depth, without following links.
fn below(folder: PathBuf) -> Vec<PathBuf> {
    let (mut found, mut next) = (vec![folder], 0);
    while let Some(place) = found.get(next).filter(|_| found.len() < MAX_STAMPED) {
        let entries = place.read_dir().ok().filter(|_| !place.is_symlink()).into_iter().flatten().flatten();
        found.extend(entries.map(|entry| entry.path()).take(MAX_STAMPED));
        next += 1;
    }
    found.sort();
    found
}

fn unreadable(path: &Path, reason: String) -> ModReport {
    let name =
        if path.is_dir() { path.file_name() } else { path.file_stem() }.unwrap_or_default().to_string_lossy().into();
    let (version, description, path) = (String::new(), String::new(), path.display().to_string());
    ModReport { name, version, description, path, status: ModStatus::Skipped, reason }
}

impl Found {
    /// Mods that are as they were in `before` stay the same mods. With `reopen`, the one that is developed does not.
    pub(super) fn scan(factory: &Factory, places: &Places, before: &Self, reopen: bool) -> Self {
        let (mut paths, mut skipped) = (Vec::from_iter(places.developed.clone()), Vec::new());
        for folder in places.folders.iter().filter(|folder| folder.exists()) {
            match mods_in(folder) {
                Ok(found) => paths.extend(found),
                Err(problem) => skipped.push(unreadable(folder, problem.to_string())),
            }
        }
        let (mut seen, mut all) = (places.removed.clone(), Vec::<Arc<Installed>>::new());
        for path in paths.into_iter().filter(|path| seen.insert(identity(path))) {
            let mut is_developed = places.developed.as_ref() == Some(&path);
            if let Some((names, developed)) = &places.recorded {
                let name = Mod::open(&path, factory.package().manifest()).map(|found| found.name().to_owned());
                let name = name.unwrap_or_else(|_| unreadable(&path, String::new()).name);
                if !names.contains(&name) && !is_developed {
                    continue;
                }
                is_developed |= *developed == Some(name);
            }
            let known = before.ordered.iter().find(|known| known.path == path && !(reopen && is_developed));
            // The code of the one that is developed is swapped as it changes.
            let known = known.filter(|known| is_developed || known.stamp == stamp(&path, &known.package)).cloned();
            match known.map_or_else(|| Installed::open(factory, path, is_developed).map(Arc::new), Ok) {
                Ok(copy)
                    if all
                        .first()
                        .is_some_and(|first| first.is_developed && first.package.name() == copy.package.name()) => {}
                Ok(installed) => all.push(installed),
                Err(report) => skipped.push(*report),
            }
        }
        let packages: Vec<_> = all.iter().map(|installed| installed.package.clone()).collect();
        let order = LoadOrder::new(factory.package().manifest(), &packages);
        let installed = |package: &Arc<Mod>| all.iter().find(|installed| Arc::ptr_eq(&installed.package, package));
        let report = |(package, reason)| Some(installed(&package)?.report(ModStatus::Skipped, reason));
        skipped.splice(..0, order.skipped.into_iter().filter_map(report));
        Self { ordered: order.mods.iter().filter_map(installed).cloned().collect(), skipped }
    }
}
