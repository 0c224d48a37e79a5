//! The prefabs of one world.

use super::{Blueprint, Draft, Use};
use crate::Terms;
use crate::file::ENTITY_BYTES;
use caffeine_assets::Assets;
use caffeine_diagnostics::{Problem, error};
use caffeine_ecs::Types;
use caffeine_package::{Library, ModLimits, PackagePath};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The terms that one prefab is kept ready for.
const MAX_VERSIONS: usize = 64;
/// The lines that are logged about one mod's patches in one world.
const MAX_COMPLAINTS: usize = 64;

/// The prefabs that one world's guests have spawned, ready for the next time. What is kept for a mod stays within its
/// `file_mb` and `data_mb` together, and one prefab more.
#[derive(Default)]
pub struct Prefabs(Mutex<Known>);

#[derive(Default)]
struct Known {
    prefabs: BTreeMap<PackagePath, Prefab>,
    /// By mod.
    complaints: BTreeMap<String, BTreeSet<String>>,
}

struct Prefab {
    draft: Arc<Draft>,
    /// Oldest first, and never empty.
    versions: Vec<Version>,
}

struct Version {
    blueprint: Arc<Blueprint>,
    is_outdated: bool,
}

impl Prefabs {
    /// A prefab, which is read if this is its first use. The patches that are left out are logged once.
    pub fn get(
        &self,
        path: &PackagePath,
        terms: &Terms,
        library: &Library,
        types: &Types,
        assets: &Assets,
    ) -> Result<Arc<Blueprint>, Problem> {
        let mut known = self.known();
        let prefab = known.prefabs.get(path);
        let is_it = |version: &&Version| !version.is_outdated && version.blueprint.terms == *terms;
        if let Some(version) = prefab.and_then(|prefab| prefab.versions.iter().find(is_it)) {
            return Ok(version.blueprint.clone());
        }
        let bake = |draft: Arc<Draft>| draft.bake_on(terms.clone(), Use::Prefab, types, assets);
        let mut blueprint = match prefab {
            Some(prefab) => {
                bake(prefab.draft.clone()).inspect_err(|_| known.forget(path, |old| old.terms == *terms))?
            }
            None => bake(Arc::new(Draft::read(library, path)?))?,
        };
        known.forget(path, |old| old.terms == *terms);

        let ModLimits { file_mb, data_mb, .. } = library.game().manifest().limits.mods;
        let room = (file_mb as usize + data_mb as usize) << 20;
        if let Some(name) = holder(path, &blueprint) {
            known.make_room(name, room);
        } else {
            // Reading the game's own prefabs again and again would let a mod slow the game's guests.
            let is_full = |name: &&str| blueprint.weight_of(name) > 0 && known.weight_of_patches(name) > room;
            let full: Vec<_> = library.mods().map(|of| of.name()).filter(is_full).collect();
            let lighter =
                (!full.is_empty()).then(|| full.iter().fold(library.clone(), |rest, name| rest.without(name)));
            if let Some(Ok(lighter)) = lighter.map(|library| bake(Arc::new(Draft::read(&library, path)?))) {
                blueprint = lighter;
                let cause =
                    format!("its patches of prefabs take more than {} MiB{}", room >> 20, ModLimits::cure("data_mb"));
                full.iter()
                    .for_each(|name| known.complain(name, format!("`{path}` is spawned without its patches: {cause}")));
            }
        }
        for (name, problem) in &blueprint.left_out {
            known.complain(name, format!("{problem}; the prefab is spawned without this patch"));
        }
        let (draft, blueprint) = (blueprint.draft.clone(), Arc::new(blueprint));
        let prefab = known.prefabs.entry(path.clone()).or_insert(Prefab { draft, versions: Vec::new() });
        prefab.versions.drain(..prefab.versions.len().saturating_sub(MAX_VERSIONS - 1));
        prefab.versions.push(Version { blueprint: blueprint.clone(), is_outdated: false });
        Ok(blueprint)
    }

    /// Logs an error of a mod's, unless that has been done.
    pub fn complain(&self, name: &str, message: String) {
        self.known().complain(name, message);
    }

    /// What they were read from.
    pub fn drafts(&self) -> Vec<Arc<Draft>> {
        self.known().prefabs.values().map(|prefab| prefab.draft.clone()).collect()
    }

    /// Takes a newer version of a prefab, if it is one of these. The caller has logged what it leaves out.
    pub fn replace(&self, path: &PackagePath, blueprint: &Arc<Blueprint>) {
        if let Some(prefab) = self.known().prefabs.get_mut(path) {
            let versions = vec![Version { blueprint: blueprint.clone(), is_outdated: false }];
            *prefab = Prefab { draft: blueprint.draft.clone(), versions };
        }
    }

    /// The world's types have changed, so each is baked again on its next use.
    pub fn outdate(&self) {
        let mut known = self.known();
        known.prefabs.values_mut().flat_map(|prefab| &mut prefab.versions).for_each(|old| old.is_outdated = true);
    }

    /// Other mods are on now, so each is read again on its next use.
    pub fn clear(&self) {
        self.known().prefabs.clear();
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Known {
    fn complain(&mut self, name: &str, message: String) {
        let told = self.complaints.entry(name.into()).or_default();
        if told.len() < MAX_COMPLAINTS && !told.contains(&message) {
            error!(name, "{message}");
            told.insert(message);
        }
    }

    fn forget(&mut self, path: &PackagePath, goes: impl Fn(&Blueprint) -> bool) {
        let Some(prefab) = self.prefabs.get_mut(path) else { return };
        prefab.versions.retain(|version| !goes(&version.blueprint));
        if prefab.versions.is_empty() {
            self.prefabs.remove(path);
        }
    }

    fn held_by<'a>(&'a self, name: Option<&'a str>) -> impl Iterator<Item = &'a Blueprint> {
        let all = self.prefabs.iter().flat_map(|(path, prefab)| prefab.versions.iter().map(move |one| (path, one)));
        all.filter(move |(path, one)| holder(path, &one.blueprint) == name).map(|(_, one)| &*one.blueprint)
    }

    /// Forgets all that is kept for a mod, if that is too much.
    fn make_room(&mut self, name: &str, room: usize) {
        if self.held_by(Some(name)).map(Blueprint::weight).sum::<usize>() > room {
            self.prefabs.retain(|path, prefab| {
                prefab.versions.retain(|version| holder(path, &version.blueprint) != Some(name));
                !prefab.versions.is_empty()
            });
        }
    }

    fn weight_of_patches(&self, name: &str) -> usize {
        self.held_by(None).map(|blueprint| blueprint.weight_of(name)).sum()
    }
}

/// The mod for whose sake a prefab is kept.
fn holder<'a>(path: &'a PackagePath, blueprint: &'a Blueprint) -> Option<&'a str> {
    blueprint.terms.spawner.as_deref().or(path.package())
}

impl Blueprint {
    /// About how much memory it takes, with its draft.
    fn weight(&self) -> usize {
        self.draft.file.bytes() + self.template.bytes() + ENTITY_BYTES * self.template.len()
    }

    /// How much of that is one mod's doing.
    pub fn weight_of(&self, name: &str) -> usize {
        let shares = self.shares.iter().filter(|share| share.name == name);
        self.draft.file.bytes_of(name) + shares.map(|share| share.bytes + ENTITY_BYTES * share.entities).sum::<usize>()
    }
}
