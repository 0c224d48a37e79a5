//! Carries an edit of a scene or prefab file over to the entities that were made from it.

use super::{Factory, Scene};
use crate::services::Services;
use caffeine_diagnostics::{Problem, warn};
use caffeine_ecs::World;
use caffeine_package::PackagePath;
use caffeine_sandbox::Spawned;
use caffeine_scene::{Blueprint, Draft, Patch, Patched};
use std::sync::Arc;

/// Which file each entity came from. It stays empty unless files are watched.
#[derive(Default)]
pub(super) struct Origins {
    pub(super) own: Option<Spawned>,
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
}

impl Scene {
    /// The files that its entities came from, and that its guests have spawned. There may be repeats.
    pub(crate) fn drafts(&self) -> impl Iterator<Item = Arc<Draft>> {
        let spawned = self.origins.own.iter().chain(&self.origins.prefabs);
        spawned.map(|spawned| spawned.blueprint.draft.clone()).chain(self.setting.prefabs.drafts())
    }

    /// Whether it was loaded from a saved game that does not say which of its entities are which in its file.
    pub(crate) fn has_lost_origin(&self) -> bool {
        self.origins.own.is_none()
    }

    /// Takes a new version of a file, and tells what that did, if it had an older one.
    pub(crate) fn patch(
        &mut self,
        services: &Services,
        factory: &Factory,
        path: &PackagePath,
        draft: &Arc<Draft>,
    ) -> Result<Option<Patched>, Problem> {
        let is_outdated = |old: &Draft| old.name == draft.name && old.fingerprint != draft.fingerprint;
        if !self.drafts().any(|old| is_outdated(&old)) {
            return Ok(None);
        }
        if let Some(old) = self.origins.own.as_ref().map(|own| &own.blueprint.draft).filter(|old| is_outdated(old))
            && factory.guests_of(old)? != factory.guests_of(draft)?
        {
            warn!("scenes", "{path} names other guests now, which run from the next time that it is opened");
        }
        let new = Arc::new(draft.bake(self.world.types(), &services.assets)?);
        self.named_assets.extend(new.assets.values().cloned());
        self.setting.prefabs.replace(path, &new);
        self.origins.forget_destroyed(&self.world);

        let (mut patches, mut sum): (Vec<(Arc<Blueprint>, Patch)>, _) = (Vec::new(), Patched::default());
        let own = self.origins.own.iter_mut().map(|spawned| (spawned, true));
        for (spawned, is_own) in own.chain(self.origins.prefabs.iter_mut().map(|spawned| (spawned, false))) {
            if !is_outdated(&spawned.blueprint.draft) {
                continue;
            }
            let old = std::mem::replace(&mut spawned.blueprint, new.clone());
            let index = patches.iter().position(|(from, _)| Arc::ptr_eq(from, &old)).unwrap_or_else(|| {
                patches.push((old.clone(), Patch::between(&old.template, &new.template, self.world.types())));
                patches.len() - 1
            });
            let Patched { added, removed, changed } =
                patches[index].1.apply(&mut self.world, &mut spawned.entities, is_own);
            sum = Patched { added: sum.added + added, removed: sum.removed + removed, changed: sum.changed + changed };
        }
        self.request_assets(&services.assets);
        self.picture.history.clear();
        *self.world.resource_mut() = services.screen;
        self.settle(services);
        Ok(Some(sum))
    }
}
