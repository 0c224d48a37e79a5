//! Remembers which file each entity came from, also through a saved game.

use super::{Factory, Scene};
use crate::saves::{Part, PartReader, Parts};
use caffeine_ecs::World;
use caffeine_package::PackagePath;
use caffeine_sandbox::Spawned;
use caffeine_scene::{Blueprint, Draft, Terms, Use};
use caffeine_schema::Entity;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One version of one file, and all that was made from it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SavedOrigin {
    path: String,
    fingerprint: u64,
    is_own: bool,
    terms: Terms,
    /// That version, as a `.caf` scene.
    scene: Part,
    instances: Vec<Vec<Entity>>,
}

impl SavedOrigin {
    pub(super) fn weight(&self) -> usize {
        self.instances.iter().map(|entities| size_of_val(entities) + size_of_val(&entities[..])).sum()
    }
}

/// It stays empty unless files are watched.
#[derive(Default)]
pub(super) struct Origins {
    pub(super) own: Option<Spawned>,
    /// A saved game does not keep this.
    pub(super) theme: Option<Spawned>,
    pub(super) prefabs: Vec<Spawned>,
    /// How many prefabs there were after the last tidying.
    kept: usize,
}

impl Origins {
    /// Forgets the prefabs that were destroyed, seldom enough to cost a constant for each.
    pub(super) fn tidy(&mut self, world: &World) {
        if self.prefabs.len() > 2 * self.kept + 256 {
            self.forget_destroyed(world);
        }
    }

    pub(super) fn forget_destroyed(&mut self, world: &World) {
        self.prefabs.retain(|spawned| spawned.entities.first().is_some_and(|&root| world.contains(root)));
        self.kept = self.prefabs.len();
    }

    pub(super) fn save(&mut self, world: &World, parts: &mut Parts) -> Vec<SavedOrigin> {
        self.forget_destroyed(world);
        let (mut blueprints, mut saved): (Vec<&Arc<Blueprint>>, Vec<SavedOrigin>) = (Vec::new(), Vec::new());
        for (index, Spawned { blueprint, entities }) in self.own.iter().chain(&self.prefabs).enumerate() {
            if let Some(known) = blueprints.iter().position(|known| Arc::ptr_eq(known, blueprint)) {
                saved[known].instances.push(entities.clone());
                continue;
            }
            let (Draft { name, fingerprint, .. }, shared) = (&*blueprint.draft, blueprint.clone());
            blueprints.push(blueprint);
            saved.push(SavedOrigin {
                path: name.clone(),
                fingerprint: *fingerprint,
                is_own: index == 0 && self.own.is_some(),
                terms: blueprint.terms.clone(),
                scene: parts.add(move || shared.template.to_caf()),
                instances: vec![entities.clone()],
            });
        }
        saved
    }
}

impl Factory {
    /// Where a file has changed since, its entities go by the saved version until they are patched. One that no longer
    /// fits the types is left out, which costs only its reloading.
    pub(super) fn find_origins(&self, scene: &mut Scene, origins: Vec<SavedOrigin>, parts: &mut PartReader<'_>) {
        for SavedOrigin { path, fingerprint, is_own, terms, scene: saved, instances } in origins {
            let mut as_saved = || {
                let draft = Draft::parse(scene.library(), &path, &parts.take(saved).ok()?).ok()?;
                Some(Draft { files: [PackagePath::qualified(&path).ok()?].into(), fingerprint, ..draft })
            };
            let same = Self::draft(scene.library(), &path).filter(|draft| draft.fingerprint == fingerprint);
            // The saved version has its owners and its patches in it.
            let draft = same.map(|draft| (draft, terms.clone())).or_else(|| Some((as_saved()?, Terms::default())));
            let used = if is_own { Use::Scene } else { Use::Prefab };
            let baked =
                draft.and_then(|(draft, on)| Arc::new(draft).bake_on(on, used, scene.world.types(), &self.assets).ok());
            let Some(blueprint) = baked.map(|baked| Arc::new(Blueprint { terms, ..baked })) else { continue };
            let whole = instances.into_iter().filter(|entities| entities.len() == blueprint.template.len());
            let mut spawned = whole.map(|entities| Spawned { blueprint: blueprint.clone(), entities });
            if is_own { scene.origins.own = spawned.next() } else { scene.origins.prefabs.extend(spawned) }
        }
    }
}
