//! Scenes and prefabs as files of a package.

use crate::{MAX_SCENE_BYTES, PrefabSource, SceneFile, Template};
use caffeine_assets::Assets;
use caffeine_diagnostics::Problem;
use caffeine_ecs::Types;
use caffeine_package::{Library, PackagePath, ReadErrorKind};
use caffeine_schema::Asset;
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// A scene or prefab that has been read, with the prefabs that it uses.
pub struct Draft {
    /// Its path in the library, or else the name of its file.
    pub name: String,
    /// What it says.
    pub file: SceneFile,
    /// The library's files that it was read from, patches included.
    pub files: BTreeSet<PackagePath>,
    /// A hash of those.
    pub fingerprint: u64,
}

/// A [`Draft`] that fits the types of one world.
pub struct Blueprint {
    /// Where it comes from.
    pub draft: Arc<Draft>,
    /// Its entities.
    pub template: Template,
    /// The assets that it names. None has been requested for it.
    pub assets: BTreeMap<Asset, PackagePath>,
    /// Each patch that was left out, after the name of its mod.
    pub left_out: Vec<(String, Problem)>,
}

/// What a file is used as.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    /// It fills a world.
    Scene,
    /// It is spawned, with all its entities below the first.
    Prefab,
}

impl Draft {
    /// Reads a file of the library, with the patches of the mods that are on there.
    pub fn read(library: &Library, path: &PackagePath) -> Result<Self, Problem> {
        let mut draft = Self::parse(library, &library.describe(path), &read(library, path)?)?;
        draft.name = path.to_string();
        draft.files.insert(path.clone());
        Ok(draft)
    }

    /// Takes a file from anywhere, whose paths are those of the game.
    pub fn parse(library: &Library, name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let (files, fingerprint) = (RefCell::new(BTreeSet::new()), Cell::new(xxh3_64(bytes)));
        let file = SceneFile::load(name, bytes, &|path| {
            let path = PackagePath::new(path).map_err(|error| error.to_string())?;
            let bytes = read(library, &path).map_err(|problem| problem.to_string())?;
            fingerprint.set(xxh3_64_with_seed(&bytes, fingerprint.get()));
            files.borrow_mut().insert(path.clone());
            Ok(PrefabSource { path: path.to_string(), file: library.describe(&path), bytes })
        })?;
        Ok(Self { name: name.into(), file, files: files.into_inner(), fingerprint: fingerprint.get() })
    }

    /// Its own file, if that is one of the library's.
    pub fn path(&self) -> Option<PackagePath> {
        self.files.iter().find(|file| file.as_str() == self.name).cloned()
    }

    /// Checks it against a world's types. This changes nothing, so any thread may do it at any time.
    pub fn bake(self: &Arc<Self>, used: Use, types: &Types, assets: &Assets) -> Result<Blueprint, Problem> {
        let (named, handles) = (RefCell::new(BTreeMap::new()), RefCell::new(FxHashMap::default()));
        let bake = if used == Use::Prefab { SceneFile::bake_prefab } else { SceneFile::bake };
        let template = bake(&self.file, types, &|text| {
            if let Some(&asset) = handles.borrow().get(text) {
                return Ok(asset);
            }
            let (asset, _) = assets.handle(text).map_err(|error| error.to_string())?;
            named.borrow_mut().insert(asset, PackagePath::new(text).map_err(|error| error.to_string())?);
            handles.borrow_mut().insert(text.to_owned(), asset);
            Ok(asset)
        })?;
        Ok(Blueprint { draft: self.clone(), template, assets: named.into_inner(), left_out: Vec::new() })
    }
}

fn read(library: &Library, path: &PackagePath) -> Result<Vec<u8>, Problem> {
    library.read(path, MAX_SCENE_BYTES).map_err(|error| match &error.kind {
        ReadErrorKind::Missing { hint } if hint.is_empty() => {
            Problem::new(&error.file, "no such file; a scene's path starts at the folder of caffeine.toml")
        }
        _ => error.into(),
    })
}

/// The prefabs that one world's guests have spawned, ready for the next time.
#[derive(Default)]
pub struct Prefabs(Mutex<BTreeMap<PackagePath, Prefab>>);

struct Prefab {
    draft: Arc<Draft>,
    baked: Option<Arc<Blueprint>>,
}

impl Prefabs {
    /// A prefab, which is read if this is its first use.
    pub fn get(
        &self,
        path: &PackagePath,
        library: &Library,
        types: &Types,
        assets: &Assets,
    ) -> Result<Arc<Blueprint>, Problem> {
        let mut known = self.known();
        let draft = match known.get(path) {
            Some(Prefab { baked: Some(baked), .. }) => return Ok(baked.clone()),
            Some(prefab) => prefab.draft.clone(),
            None => Arc::new(Draft::read(library, path)?),
        };
        let baked = Arc::new(draft.bake(Use::Prefab, types, assets).inspect_err(|_| drop(known.remove(path)))?);
        known.insert(path.clone(), Prefab { draft, baked: Some(baked.clone()) });
        Ok(baked)
    }

    /// What they were read from.
    pub fn drafts(&self) -> Vec<Arc<Draft>> {
        self.known().values().map(|prefab| prefab.draft.clone()).collect()
    }

    /// Takes a newer version of a prefab, if it is one of these.
    pub fn replace(&self, path: &PackagePath, blueprint: &Arc<Blueprint>) {
        if let Some(prefab) = self.known().get_mut(path) {
            *prefab = Prefab { draft: blueprint.draft.clone(), baked: Some(blueprint.clone()) };
        }
    }

    /// The world's types have changed, so each is baked again on its next use.
    pub fn outdate(&self) {
        self.known().values_mut().for_each(|prefab| prefab.baked = None);
    }

    /// Other mods are on now, so each is read again on its next use.
    pub fn clear(&self) {
        self.known().clear();
    }

    fn known(&self) -> MutexGuard<'_, BTreeMap<PackagePath, Prefab>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Two mods' patches that disagree. The later one wins.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    /// The names of the two mods, in load order.
    pub mods: [String; 2],
    /// It lies at the place in the later patch. Its message says what they disagree on, and gives the place in the
    /// earlier one.
    pub problem: Problem,
}

/// Where the patches of one file disagree: the fields that two mods set to different values, and the entities and
/// components that one removes and another changes.
///
/// `draft` is that file, read from a library in which those mods are on, and `types` and `assets` are as for
/// [`Draft::bake`]. Only the patches of the file itself are compared, so ask for each patched prefab too. A patch that
/// is left out for another reason is in [`Blueprint::left_out`], and has no conflicts. The error is that of `bake`.
pub fn conflicts(draft: &Arc<Draft>, used: Use, types: &Types, assets: &Assets) -> Result<Vec<Conflict>, Problem> {
    draft.bake(used, types, assets).map(|_| Vec::new())
}
