//! Spawning the entities of a file.

use super::changes::Changes;
use super::{Call, ITEM_BYTES, Scope, scope};
use crate::stage::Spawned;
use crate::usage::{OVERHEAD_BYTES, Usage, too_much_data};
use caffeine_ecs::TypeId;
use caffeine_package::{ModLimits, PackagePath};
use caffeine_scene::{Blueprint, Deed, Share, Terms, Whose, ownership};
use caffeine_schema::Entity;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;
use wasmtime::Result;

/// What a call's prefabs bring for other mods than the caller. That counts against their quotas and not its own, so
/// none of them can make the call fail.
#[derive(Default)]
pub(super) struct Others {
    /// By mod: what it had before the call, and what has been added.
    usage: FxHashMap<String, (Usage, Usage)>,
    /// The sets of components that their entities are the first to have.
    pub(super) new_archetypes: FxHashSet<Box<[TypeId]>>,
    /// The mods' prefabs that the game has failed to spawn, which are not read again in this call.
    broken: FxHashMap<PackagePath, String>,
}

impl Others {
    pub(super) fn clear(&mut self) {
        self.usage.clear();
        self.new_archetypes.clear();
        self.broken.clear();
    }

    /// Says why there is no room for a share. `spawns` is how many the call would have made with it.
    fn objection(&mut self, scope: &Scope, share: &Share, spawns: usize) -> Option<String> {
        let (world, library) = (scope.world(), &scope.setting.library);
        let quotas = &library.game().manifest().limits.mods;
        if !self.usage.contains_key(&share.name) {
            let before = library.installed(&share.name).map(|of| Usage::of(of, world)).unwrap_or_default();
            self.usage.insert(share.name.clone(), (before, Usage::default()));
        }
        let (before, added) = self.usage[&share.name];
        let fits = |more: usize, added: usize, before: usize, most: usize| {
            more == 0 || added + more <= scope.share(most.saturating_sub(before))
        };
        if !fits(share.entities, added.entities, before.entities, quotas.entities as usize) {
            return Some(format!(
                "it would have more than {} entities{}",
                quotas.entities,
                ModLimits::cure("entities")
            ));
        }
        if !fits(bytes(share), added.bytes, before.bytes, (quotas.data_mb as usize) << 20) {
            return Some(too_much_data(quotas));
        }
        // Half of the room for spawns, and of the queues of their events, is kept for the caller.
        let is_unread = |id| world.events().pending(id) > world.events().room(id);
        if share.entities > 0
            && (spawns > scope.room_for_spawns() / 2 || is_unread(TypeId::CREATED) || is_unread(TypeId::DESTROYED))
        {
            return Some("too many entities are being spawned".into());
        }
        let new = self.new_sets(scope, share).count();
        let tag = ownership::tag(world.types(), &share.name).filter(|_| new > 0)?;
        let known = world.archetype_sets().chain(self.new_archetypes.iter().map(|set| &**set));
        // Its files have as many as each of its guests.
        let guests = library.installed(&share.name).map_or(0, |of| of.manifest().guests.len());
        let most = quotas.archetypes as usize * (1 + guests);
        (known.filter(|set| set.contains(&tag)).count() + new > most).then(|| {
            format!("it would use more than {most} different sets of components{}", ModLimits::cure("archetypes"))
        })
    }

    fn new_sets<'a>(&self, scope: &Scope, share: &'a Share) -> impl Iterator<Item = &'a [TypeId]> {
        let sets = share.sets.iter().map(Vec::as_slice);
        sets.filter(|&set| !scope.world().has_archetype(set) && !self.new_archetypes.contains(set))
    }

    /// Takes a share that has met no objection.
    fn add(&mut self, scope: &Scope, share: &Share) {
        if let Some((_, added)) = self.usage.get_mut(&share.name) {
            added.entities += share.entities;
            added.bytes += bytes(share);
        }
        let new: Vec<_> = self.new_sets(scope, share).map(Box::from).collect();
        self.new_archetypes.extend(new);
    }
}

fn bytes(share: &Share) -> usize {
    share.bytes + OVERHEAD_BYTES * share.entities
}

impl Changes {
    /// The prefab as this caller gets it: with the patches of the mods that have room for what those add.
    fn choose(&mut self, scope: &Scope, path: &PackagePath) -> Result<Arc<Blueprint>, String> {
        let (setting, others) = (&scope.setting, &mut self.growth.others);
        let mut terms = Terms { spawner: scope.links.permit.of().map(|of| of.name().into()), without: Vec::new() };
        if let Some(cause) = others.broken.get(path) {
            return Err(cause.clone());
        }
        loop {
            let found = setting.prefabs.get(path, &terms, &setting.library, scope.world().types(), &scope.assets);
            let blueprint = found.map_err(|problem| problem.to_string()).inspect_err(|cause| {
                let is_for_game = terms.spawner.is_none() && path.package().is_some();
                others.broken.extend(is_for_game.then(|| (path.clone(), cause.clone())));
            })?;
            let (spawns, before) = (self.spawns + blueprint.template.len(), terms.without.len());
            let mut refusal = None;
            for share in &blueprint.shares {
                let Some(cause) = others.objection(scope, share, spawns) else { continue };
                if share.is_patched {
                    setting.prefabs.complain(&share.name, format!("`{path}` is spawned without its patches: {cause}"));
                    terms.without.push(share.name.clone());
                } else {
                    refusal = Some(format!("`{path}` has entities of the mod `{}`, and {cause}", share.name));
                }
            }
            if terms.without.len() == before {
                return refusal.map_or(Ok(blueprint), Err);
            }
        }
    }
}

impl Call {
    pub(crate) fn check_prefab(&self, path: &PackagePath) -> Result<Result<(), String>> {
        let scope = self.looking()?;
        let terms = Terms { spawner: scope.links.permit.of().map(|of| of.name().into()), without: Vec::new() };
        let found =
            scope.setting.prefabs.get(path, &terms, &scope.setting.library, scope.world().types(), &scope.assets);
        Ok(found.map(drop).map_err(|problem| problem.to_string()))
    }

    /// A mod needs the permissions and the quotas that spawning the entities one by one would, but for what others'
    /// patches add.
    pub(crate) fn spawn_prefab(&mut self, path: &PackagePath) -> Result<Result<Entity, String>> {
        let (scope, changes) = (scope(&self.scope)?, &mut self.changes);
        let blueprint = match changes.choose(scope, path) {
            Ok(blueprint) => blueprint,
            Err(cause) => return Ok(Err(cause)),
        };
        let Blueprint { template, needs, shares, assets, .. } = &*blueprint;
        needs.iter().try_for_each(|&id| scope.admit(Deed::Attach(id, Whose::Own)))?;
        let of_others: usize = shares.iter().map(|share| share.bytes + ITEM_BYTES * share.entities).sum();
        changes.charge(scope, (template.bytes() + ITEM_BYTES * (template.len() - 1)).saturating_sub(of_others))?;
        shares.iter().for_each(|share| changes.growth.others.add(scope, share));

        let entities = (0..template.len()).map(|_| changes.next_id(scope)).collect::<Result<Vec<_>>>()?;
        if let Some(tag) = scope.links.permit.tag() {
            for (index, &entity) in entities.iter().enumerate() {
                if template.components_of(index).any(|id| id == tag) {
                    changes.charge_birth(scope, entity, template.components_of(index))?;
                } else {
                    changes.growth.note_birth(entity, template.components_of(index));
                }
            }
        }
        template.queue(&mut changes.commands, &entities);
        template.parents().for_each(|(child, parent)| changes.family.adopt(entities[child], entities[parent]));
        for (&asset, path) in assets {
            if blueprint.lent_assets.contains(&asset) {
                changes.assets.entry(asset).or_insert_with(|| path.clone());
            } else {
                changes.want_asset(scope, asset, || path.clone())?;
            }
        }
        let root = entities[0];
        changes.prefabs.push(Spawned { blueprint, entities });
        Ok(Ok(root))
    }
}
