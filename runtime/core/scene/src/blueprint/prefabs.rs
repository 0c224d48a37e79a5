//! The prefabs of one world.

use super::{Blueprint, Draft, Use};
use caffeine_assets::Assets;
use caffeine_diagnostics::Problem;
use caffeine_ecs::Types;
use caffeine_package::{Library, PackagePath};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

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
