//! Carries an edit of a scene or prefab file over to the entities that were made from it.

use super::{Factory, Scene};
use crate::services::Services;
use caffeine_diagnostics::{Problem, error, warn};
use caffeine_ecs::World;
use caffeine_package::PackagePath;
use caffeine_sandbox::Spawned;
use caffeine_scene::{Blueprint, Draft, Patch, Patched, Terms, Use};
use std::collections::BTreeSet;
use std::sync::Arc;

impl Scene {
    /// The files that its entities came from, and that its guests have spawned. There may be repeats.
    pub(crate) fn drafts(&self) -> impl Iterator<Item = Arc<Draft>> {
        let whole = self.origins.own.iter().chain(&self.origins.theme);
        whole.map(|own| own.blueprint.draft.clone()).chain(self.prefab_drafts())
    }

    fn prefab_drafts(&self) -> impl Iterator<Item = Arc<Draft>> {
        self.origins.prefabs.iter().map(|spawned| spawned.blueprint.draft.clone()).chain(self.setting.prefabs.drafts())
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
        // With choices of its own, it has other patches than the draft was read with.
        let is_used = self.drafts().any(|old| old.name == draft.name);
        let own_draft =
            (is_used && !self.modding.choices.is_empty()).then(|| Draft::read(self.library(), path).map(Arc::new));
        let draft = &own_draft.transpose()?.unwrap_or_else(|| draft.clone());
        let is_outdated = |old: &Draft| old.name == draft.name && old.fingerprint != draft.fingerprint;
        if !self.drafts().any(|old| is_outdated(&old)) {
            return Ok(None);
        }
        let bake = |terms, used| draft.bake_on(terms, used, self.world.types(), &services.assets).map(Arc::new);
        let own = self.origins.own.as_ref().map(|own| &own.blueprint.draft).filter(|old| is_outdated(old));
        if own.map(|old| factory.guests_of(old)).transpose()?.is_some_and(|old| Ok(old) != factory.guests_of(draft)) {
            warn!("scenes", "{path} names other guests now, which run from the next time that it is opened");
        }
        let as_scene = own.map(|_| bake(Terms::default(), Use::Scene)).transpose()?;
        let theme = self.origins.theme.as_ref().filter(|theme| is_outdated(&theme.blueprint.draft));
        let as_theme = theme.map(|_| bake(Terms::default(), Use::Scene)).transpose()?;
        let spawned = self.origins.prefabs.iter().map(|spawned| &spawned.blueprint);
        let mut terms: BTreeSet<_> =
            spawned.filter(|old| is_outdated(&old.draft)).map(|old| old.terms.clone()).collect();
        terms.extend(self.prefab_drafts().any(|old| is_outdated(&old)).then(Terms::default));
        let as_prefab: Vec<_> = terms.into_iter().map(|terms| bake(terms, Use::Prefab)).collect::<Result<_, _>>()?;
        for (of, problem) in as_scene.iter().chain(&as_theme).chain(as_prefab.first()).flat_map(|new| &new.left_out) {
            error!(of, "{problem}; {path} is used without this patch");
        }
        let all_new = as_scene.iter().chain(&as_theme).chain(&as_prefab);
        self.named_assets.extend(all_new.flat_map(|new| new.assets.values().cloned()));

        let mut sum = Patched::default();
        if let Some(new) = as_theme {
            sum += update(self.origins.theme.iter_mut(), &new, Use::Scene, &mut self.world);
        }
        if let Some(new) = as_scene {
            sum += update(self.origins.own.iter_mut(), &new, Use::Scene, &mut self.world);
        }
        if let Some(plain) = as_prefab.first() {
            self.setting.prefabs.replace(path, plain);
            self.origins.forget_destroyed(&self.world);
        }
        for new in &as_prefab {
            let is_due = |old: &Blueprint| is_outdated(&old.draft) && old.terms == new.terms;
            let outdated = self.origins.prefabs.iter_mut().filter(|spawned| is_due(&spawned.blueprint));
            sum += update(outdated, new, Use::Prefab, &mut self.world);
        }
        self.request_assets(&services.assets);
        self.picture.history.clear();
        *self.world.resource_mut() = services.screen;
        self.settle(services);
        Ok(Some(sum))
    }
}

/// The difference is worked out once for all that were made from the same version.
fn update<'a>(
    all: impl Iterator<Item = &'a mut Spawned>,
    new: &Arc<Blueprint>,
    used: Use,
    world: &mut World,
) -> Patched {
    let (mut patches, mut sum): (Vec<(Arc<Blueprint>, Patch)>, _) = (Vec::new(), Patched::default());
    for spawned in all {
        let old = std::mem::replace(&mut spawned.blueprint, new.clone());
        let index = patches.iter().position(|(from, _)| Arc::ptr_eq(from, &old)).unwrap_or_else(|| {
            patches.push((old.clone(), Patch::between(&old.template, &new.template, world.types())));
            patches.len() - 1
        });
        sum += patches[index].1.apply(world, &mut spawned.entities, used == Use::Scene);
    }
    sum
}
