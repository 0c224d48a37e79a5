//! Checks a scene against a world's types, fills in its prefabs, and applies mods' patches.
//!
//! A file's own entities, with those of its prefabs, keep the indices that [`SceneFile::resolve`] gives, whatever
//! patches do. Those that patches add come after them all, and those that they remove are only marked until the end.

mod attempts;
mod baker;
mod entities;
mod finish;
mod marks;
mod owners;
mod patching;
mod paths;
mod quotas;
mod reader;
mod shares;
mod size;

pub use patching::Conflict;
pub use shares::Share;
pub(crate) use size::ENTITY_BYTES;

use super::Template;
use super::load::SceneFile;
use crate::ownership;
use caffeine_diagnostics::Problem;
use caffeine_ecs::{TypeId, Types, World};
use caffeine_package::PackagePath;
use caffeine_schema::Asset;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::convert::Infallible;

type FindAsset<'a> = &'a dyn Fn(&str) -> Result<Asset, String>;

/// How one use of a prefab differs from the plain one.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Terms {
    /// The mod that spawns it, and so owns the entities that no patch has added.
    pub spawner: Option<String>,
    /// The mods whose patches are not applied.
    pub without: Vec<String>,
}

/// What a file is baked for.
pub(crate) struct Job<'a> {
    pub(crate) is_prefab: bool,
    pub(crate) terms: &'a Terms,
    pub(crate) types: &'a Types,
    /// Gives the handle for a path of the library. With `true`, the file must be there.
    pub(crate) find: &'a dyn Fn(&str, bool) -> Result<Asset, String>,
    pub(crate) wants_conflicts: bool,
}

/// See [`Blueprint`](crate::Blueprint).
#[derive(Default)]
pub(crate) struct Outcome {
    pub(crate) template: Template,
    pub(crate) left_out: Vec<(String, Problem)>,
    pub(crate) conflicts: Vec<Conflict>,
    pub(crate) needs: Vec<TypeId>,
    pub(crate) shares: Vec<Share>,
    pub(crate) lent_assets: BTreeSet<Asset>,
}

impl SceneFile {
    /// Checks every value against the types, and converts those that a `.caf` has in older ones. `asset` gives the
    /// handle for a path.
    pub fn bake(&self, types: &Types, asset: FindAsset<'_>) -> Result<Template, Problem> {
        self.bake_plainly(false, types, asset)
    }

    /// The same for a file that is to be spawned as a prefab: its first entity is the root, and the parent of all others
    /// that have none.
    pub fn bake_prefab(&self, types: &Types, asset: FindAsset<'_>) -> Result<Template, Problem> {
        self.bake_plainly(true, types, asset)
    }

    /// Bakes the scene and spawns it. After an error the world is unchanged.
    pub fn spawn(&self, world: &mut World, asset: FindAsset<'_>) -> Result<(), Problem> {
        self.bake(world.types(), asset)?.spawn(world).map(drop)
    }

    /// Takes from a mod's template what loading it gives anew: the tags, and the package in each path.
    pub(crate) fn unbake(&self, mut template: Template, types: &Types) -> Template {
        let (Some(library), Some(author)) = (&self.library, &self.units[self.top].author) else { return template };
        for text in template.assets.values_mut() {
            if let Ok(path) = PackagePath::qualified(text) {
                *text = library.spell(author.name(), &path);
            }
        }
        let Ok(template) = template.rebuilt(types, |_, row| {
            row.retain(|id| !ownership::is_tag(types[id].shape.name()));
            Ok::<_, Infallible>(())
        });
        template
    }

    fn bake_plainly(&self, is_prefab: bool, types: &Types, find: FindAsset<'_>) -> Result<Template, Problem> {
        let find = &|path: &str, _| find(path);
        let job = Job { is_prefab, terms: &Terms::default(), types, find, wants_conflicts: false };
        self.bake_for(&job).map(|outcome| outcome.template)
    }
}
