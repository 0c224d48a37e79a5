//! Holds a call to its quotas. A game's own guests have only the one on queued bytes.

use super::changes::Changes;
use super::prefabs::Others;
use super::{ITEM_BYTES, MAX_QUEUED_BYTES, Scope, Used};
use crate::usage::{OVERHEAD_BYTES, Usage, is_of, too_much_data};
use caffeine_ecs::{TypeId, World};
use caffeine_package::ModLimits;
use caffeine_scene::Whose;
use caffeine_schema::Entity;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;
use wasmtime::{Result, ensure};

/// What a mod's call adds to the world. What it takes away makes room only once it has committed.
#[derive(Default)]
pub(super) struct Growth {
    pub(super) queued: usize,
    pub(super) events: usize,
    /// Worked out when it is first needed.
    before: Option<Usage>,
    added: Usage,
    /// The components of the entities that it has spawned or changed, as places in `types`.
    sets: FxHashMap<Entity, Range<usize>>,
    types: Vec<TypeId>,
    new_archetypes: FxHashSet<Box<[TypeId]>>,
    /// In a batch of a `parallel` call, each component that it gives to or takes from an entity of the world.
    toggles: Vec<(Entity, TypeId, bool)>,
    pub(super) others: Others,
}

impl Growth {
    pub(super) fn clear(&mut self) {
        (self.queued, self.events, self.before, self.added) = (0, 0, None, Usage::default());
        self.sets.clear();
        self.types.clear();
        self.new_archetypes.clear();
        self.toggles.clear();
        self.others.clear();
    }

    /// The sorted components of an entity that a mod's call has spawned or changed.
    pub(super) fn components(&self, entity: Entity) -> Option<&[TypeId]> {
        Some(&self.types[self.sets.get(&entity)?.clone()])
    }

    /// Takes a new entity that another mod's patch has brought, and pays for.
    pub(super) fn note_birth(&mut self, entity: Entity, types: impl Iterator<Item = TypeId>) {
        let start = self.types.len();
        self.types.extend(types);
        self.types[start..].sort_unstable();
        self.sets.insert(entity, start..self.types.len());
    }

    fn add(&mut self, scope: &Scope, quotas: &ModLimits, entities: usize, bytes: usize) -> Result<()> {
        let before = *self
            .before
            .get_or_insert_with(|| scope.links.permit.of().map(|of| Usage::of(of, scope.world())).unwrap_or_default());
        self.added.entities += entities;
        self.added.bytes += bytes;
        ensure!(
            self.added.entities <= scope.share((quotas.entities as usize).saturating_sub(before.entities)),
            "it would have more than {} entities{}",
            quotas.entities,
            ModLimits::cure("entities")
        );
        let room = ((quotas.data_mb as usize) << 20).saturating_sub(before.bytes);
        ensure!(self.added.bytes <= scope.share(room), "{}", too_much_data(quotas));
        Ok(())
    }

    /// Takes the end of `types` as the entity's components, and returns what it costs to move the entity there.
    fn settle(&mut self, world: &World, entity: Entity, start: usize) -> usize {
        self.types[start..].sort_unstable();
        self.sets.insert(entity, start..self.types.len());
        let set = &self.types[start..];
        if !world.has_archetype(set) && !self.new_archetypes.contains(set) {
            self.new_archetypes.insert(set.into());
        }
        size_of_val(set) + set.iter().map(|&id| world.types()[id].shape.size()).sum::<usize>()
    }

    /// As `settle`, with one component more or less. Nothing if the entity is so already.
    fn toggle(&mut self, world: &World, entity: Entity, id: TypeId, gives: bool) -> Option<usize> {
        let start = self.types.len();
        match self.sets.get(&entity) {
            Some(set) => self.types.extend_from_within(set.clone()),
            None => self.types.extend(world.components(entity)),
        }
        match (self.types[start..].binary_search(&id), gives) {
            (Ok(at), false) => _ = self.types.remove(start + at),
            (Err(_), true) => self.types.push(id),
            _ => {
                self.types.truncate(start);
                return None;
            }
        }
        Some(self.settle(world, entity, start))
    }

    fn check_archetypes(&self, quotas: &ModLimits, used: Used) -> Result<()> {
        ensure!(
            self.new_archetypes.is_empty() || used.archetypes + self.new_archetypes.len() <= quotas.archetypes as usize,
            "it would use more than {} different sets of components{}",
            quotas.archetypes,
            ModLimits::cure("archetypes")
        );
        Ok(())
    }
}

fn check_queued(queued: usize, room: usize, ModLimits { data_mb, .. }: &ModLimits) -> Result<()> {
    let cure = || ModLimits::cure("data_mb");
    ensure!(
        queued <= room,
        "it queued more than {data_mb} MiB of spawns, changes, events and requests in one tick{}",
        cure()
    );
    Ok(())
}

/// Batches that change one entity leave it with components that none of them has seen together, so their changes are
/// counted again in the order in which they will land.
pub(crate) fn check_batches<'a>(
    batches: impl Iterator<Item = &'a Changes>,
    world: &World,
    quotas: &ModLimits,
    used: Used,
) -> Result<()> {
    let mut all = Growth::default();
    for Changes { growth, .. } in batches {
        all.new_archetypes.extend(growth.new_archetypes.iter().cloned());
        all.check_archetypes(quotas, used)?;
        for &(entity, id, gives) in &growth.toggles {
            all.queued += all.toggle(world, entity, id, gives).unwrap_or(0);
            all.check_archetypes(quotas, used)?;
            check_queued(all.queued, (quotas.data_mb as usize) << 20, quotas)?;
        }
    }
    Ok(())
}

/// How many more events of a type a mod may cause. Half of each queue is kept for the game.
fn room_for_mods(world: &World, id: TypeId) -> usize {
    world.events().room(id).saturating_sub(world.events().pending(id)) / 2
}

impl Changes {
    /// Counts one queued item.
    pub(super) fn charge(&mut self, scope: &Scope, bytes: usize) -> Result<()> {
        self.growth.queued += bytes + ITEM_BYTES;
        if let Some(quotas) = &scope.links.quotas {
            let room = ((quotas.data_mb as usize) << 20).saturating_sub(scope.used.queued);
            check_queued(self.growth.queued, scope.share(room), quotas)?;
        }
        ensure!(
            self.growth.queued <= scope.share(MAX_QUEUED_BYTES),
            "it queued more than {} MiB of spawns, changes and events in one call",
            MAX_QUEUED_BYTES >> 20
        );
        Ok(())
    }

    /// Counts data that the call leaves in the world, and the entities that will come of it.
    pub(super) fn charge_data(&mut self, scope: &Scope, entities: usize, bytes: usize) -> Result<()> {
        scope.links.quotas.iter().try_for_each(|quotas| self.growth.add(scope, quotas, entities, bytes))?;
        self.charge(scope, bytes)
    }

    /// Counts a new entity, with all its components and the mod's tag.
    pub(super) fn charge_birth(
        &mut self,
        scope: &Scope,
        entity: Entity,
        types: impl Iterator<Item = TypeId>,
    ) -> Result<()> {
        let (Some(quotas), growth) = (&scope.links.quotas, &mut self.growth) else { return Ok(()) };
        let start = growth.types.len();
        for id in types {
            if !growth.types[start..].contains(&id) {
                growth.types.push(id);
            }
        }
        let listed = size_of_val(&growth.types[start..]);
        let row = growth.settle(scope.world(), entity, start) - listed;
        growth.check_archetypes(quotas, scope.used)?;
        growth.add(scope, quotas, 1, row + OVERHEAD_BYTES)?;
        // A reader that does not run, because time stands still, would let these pile up without end.
        let is_unread = |id| scope.world().events().pending(id) > scope.world().events().room(id);
        ensure!(
            !is_unread(TypeId::CREATED) && !is_unread(TypeId::DESTROYED),
            "too many of the events about entities are unread"
        );
        self.charge(scope, listed)
    }

    /// Counts giving a component to a live entity, or taking it away. Either moves the whole row.
    pub(super) fn charge_toggle(&mut self, scope: &Scope, entity: Entity, id: TypeId, gives: bool) -> Result<()> {
        let Some(quotas) = &scope.links.quotas else { return Ok(()) };
        let (whose, growth, world) = (self.whose(scope, entity), &mut self.growth, scope.world());
        if scope.part.is_some() && world.contains(entity) {
            growth.toggles.push((entity, id, gives));
        }
        let Some(cost) = growth.toggle(world, entity, id, gives) else { return Ok(()) };
        growth.check_archetypes(quotas, scope.used)?;
        let shape = &world.types()[id].shape;
        if gives && (whose == Whose::Own || is_of(&scope.package, shape.name())) {
            growth.add(scope, quotas, 0, shape.size())?;
        }
        self.charge(scope, cost)
    }

    /// Counts an event, which is the call's `count`th of its type.
    pub(super) fn charge_event(&mut self, scope: &Scope, id: TypeId, count: usize) -> Result<()> {
        let (Some(quotas), growth) = (&scope.links.quotas, &mut self.growth) else { return Ok(()) };
        growth.events += 1;
        ensure!(
            growth.events <= scope.share((quotas.events as usize).saturating_sub(scope.used.events)),
            "it published more than {} events in one tick{}",
            quotas.events,
            ModLimits::cure("events")
        );
        let shape = &scope.world().types()[id].shape;
        ensure!(count <= scope.share(room_for_mods(scope.world(), id)), "too many `{}` are unread", shape.name());
        if is_of(&scope.package, shape.name()) {
            growth.add(scope, quotas, 0, shape.size() + OVERHEAD_BYTES)
        } else {
            Ok(())
        }
    }
}
