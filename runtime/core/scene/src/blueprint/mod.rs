//! Scenes and prefabs as files of a library.

mod prefabs;

pub use prefabs::Prefabs;

use crate::file::{Files, Job, Outcome};
use crate::{Conflict, SceneFile, Share, Template, Terms};
use caffeine_assets::Assets;
use caffeine_diagnostics::Problem;
use caffeine_ecs::{TypeId, Types};
use caffeine_package::{Library, PackagePath};
use caffeine_schema::Asset;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A scene or prefab that has been read, with the prefabs that it uses and mods' patches of those.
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
    /// What it was baked on.
    pub terms: Terms,
    /// The components that the spawner in those terms must be free to give its own entities.
    pub needs: Vec<TypeId>,
    /// What the other mods have in it, if it is a prefab.
    pub shares: Vec<Share>,
    /// The assets that their files name.
    pub lent_assets: BTreeSet<Asset>,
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
        let mut files = Files::of(library);
        let file = SceneFile::read(&mut files, path)?;
        Ok(Self { name: path.to_string(), file, files: files.paths, fingerprint: files.fingerprint })
    }

    /// Takes a file from anywhere, whose paths are those of the game. Only its prefabs are patched.
    pub fn parse(library: &Library, name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let mut files = Files::of(library);
        let file = SceneFile::load(&mut files, name, bytes)?;
        Ok(Self { name: name.into(), file, files: files.paths, fingerprint: files.fingerprint })
    }

    /// Its own file, if that is one of the library's.
    pub fn path(&self) -> Option<PackagePath> {
        self.files.iter().find(|file| file.as_str() == self.name).cloned()
    }

    /// Checks it against a world's types, which include those of the mods that are on and their
    /// [tags](crate::ownership). This changes nothing, so any thread may do it at any time. No patch makes it fail.
    pub fn bake(self: &Arc<Self>, used: Use, types: &Types, assets: &Assets) -> Result<Blueprint, Problem> {
        self.bake_on(Terms::default(), used, types, assets)
    }

    /// The same on other terms.
    pub fn bake_on(
        self: &Arc<Self>,
        terms: Terms,
        used: Use,
        types: &Types,
        assets: &Assets,
    ) -> Result<Blueprint, Problem> {
        let Outcome { template, left_out, needs, shares, lent_assets, .. } =
            self.outcome(&terms, used, types, assets, false)?;
        let named = template.assets().filter_map(|(asset, path)| Some((asset, PackagePath::qualified(path).ok()?)));
        Ok(Blueprint {
            draft: self.clone(),
            assets: named.collect(),
            template,
            left_out,
            terms,
            needs,
            shares,
            lent_assets,
        })
    }

    fn outcome(
        &self,
        terms: &Terms,
        used: Use,
        types: &Types,
        assets: &Assets,
        wants_conflicts: bool,
    ) -> Result<Outcome, Problem> {
        let find = &|path: &str, must_be_there| {
            let found = match PackagePath::qualified(path) {
                Ok(path) if must_be_there => assets.handle_if_there(&path),
                _ => assets.handle(path),
            };
            Ok(found.map_err(|error| error.to_string())?.0)
        };
        self.file.bake_for(&Job { is_prefab: used == Use::Prefab, terms, types, find, wants_conflicts })
    }
}

impl Blueprint {
    /// The template as a file of the draft's own package would have it, to be written out. Leave mods' patches out of
    /// the library for that.
    pub fn into_file(self, types: &Types) -> Template {
        self.draft.file.unbake(self.template, types)
    }
}

/// Where the patches of one file disagree: the fields that two mods set to different values, and the entities and
/// components that one removes and another changes. It gives the first 256.
///
/// `draft` is that file, read from a library in which those mods are on, and `types` and `assets` are as for
/// [`Draft::bake`]. Only the patches of the file itself are compared, so ask for each patched prefab too. A patch that
/// changes a removed entity is also in [`Blueprint::left_out`], and one that is left out for another reason has no
/// conflicts. The error is that of `bake`.
pub fn conflicts(draft: &Arc<Draft>, used: Use, types: &Types, assets: &Assets) -> Result<Vec<Conflict>, Problem> {
    Ok(draft.outcome(&Terms::default(), used, types, assets, true)?.conflicts)
}
