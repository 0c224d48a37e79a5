//! Makes a patch's changes in a world.

use super::{Change, Edit, Patch, Patched};
use caffeine_diagnostics::warn;
use caffeine_ecs::{Commands, MAX_ENTITIES, Referent, Shape, World};
use caffeine_schema::Entity;

impl Patch {
    /// Patches one instance. `entities` are the ids that the old version was spawned under, dead or alive, and become
    /// those of the new version.
    ///
    /// What the game has destroyed or taken away stays so, and nothing is added below a destroyed entity.
    pub fn apply(&self, world: &mut World, entities: &mut Vec<Entity>, with_resources: bool) -> Patched {
        let old = std::mem::take(entities);
        let old_id = |index: u32| old.get(index as usize).copied().unwrap_or(Entity::NONE);
        entities.extend(self.origins.iter().map(|origin| origin.map_or(Entity::NONE, old_id)));
        let mut patched = Patched { added: self.add(world, entities), ..Patched::default() };
        let reparented = self.reparent(world, entities);
        for (edit, reparented) in self.edited.iter().zip(reparented) {
            patched.changed += usize::from(edit.apply(world, entities) | reparented);
        }
        for change in self.resources.iter().filter(|_| with_resources) {
            let value = change.over(world.resource_bytes(change.id), &world.types()[change.id].shape, entities);
            world.set_resource_bytes(change.id, &value);
            patched.changed += 1;
        }
        let before = world.entity_count();
        self.removed.iter().for_each(|&index| _ = world.despawn(old_id(index)));
        Patched { removed: before - world.entity_count(), ..patched }
    }

    fn add(&self, world: &mut World, entities: &mut [Entity]) -> usize {
        if world.entity_count() + self.added.len() > MAX_ENTITIES {
            warn!("scene", "a reloaded file adds no entities, since a world holds at most {MAX_ENTITIES}");
            return 0;
        }
        for addition in &self.added {
            if addition.anchor.is_none_or(|anchor| world.contains(entities[anchor as usize])) {
                entities[addition.entity as usize] = world.reserve();
            }
        }
        let (mut commands, before) = (Commands::default(), world.entity_count());
        for addition in self.added.iter().filter(|addition| !entities[addition.entity as usize].is_none()) {
            commands.spawn_bytes(entities[addition.entity as usize]);
            for (id, value) in &addition.components {
                fill_in(&world.types()[*id].shape, commands.add_bytes(*id, value), entities);
            }
        }
        commands.apply(world);
        world.entity_count() - before
    }

    /// Tells for each edit whether it has moved its entity.
    fn reparent(&self, world: &mut World, entities: &[Entity]) -> Vec<bool> {
        let id = |index: Option<u32>| index.map_or(Entity::NONE, |index| entities[index as usize]);
        let is_possible = |edit: &Edit| {
            let is_there = |index: Option<u32>| index.is_none() || world.contains(id(index));
            is_there(Some(edit.entity)) && edit.parent.is_some_and(is_there)
        };
        let moves: Vec<_> = self.edited.iter().map(is_possible).collect();
        let moving = || self.edited.iter().zip(&moves).filter(|(_, moves)| **moves).map(|(edit, _)| edit);
        // All let go first, so that a parent and its child can change places.
        moving().for_each(|edit| _ = world.set_parent(id(Some(edit.entity)), Entity::NONE));
        let links = moving().map(|edit| (edit.entity, edit.parent.flatten()));
        for (child, parent) in links.chain(self.added.iter().map(|addition| (addition.entity, addition.parent))) {
            if world.contains(id(Some(child)))
                && let Err(error) = world.set_parent(id(Some(child)), id(parent))
            {
                warn!("scene", "a reloaded file's parent clashes with one that the game has set: {error}");
            }
        }
        moves
    }
}

impl Edit {
    /// Tells whether it has changed any component.
    fn apply(&self, world: &mut World, entities: &[Entity]) -> bool {
        let (entity, mut is_changed) = (entities[self.entity as usize], false);
        for &id in &self.lost {
            is_changed |= world.remove_id(entity, id);
        }
        for (id, value) in &self.gained {
            let mut value = value.clone();
            fill_in(&world.types()[*id].shape, &mut value, entities);
            is_changed |= world.insert_bytes(entity, *id, &value);
        }
        for change in &self.changed {
            if let Some(live) = world.get_bytes(entity, change.id) {
                let value = change.over(live, &world.types()[change.id].shape, entities);
                is_changed |= world.insert_bytes(entity, change.id, &value);
            }
        }
        is_changed
    }
}

impl Change {
    fn over(&self, live: &[u8], shape: &Shape, entities: &[Entity]) -> Vec<u8> {
        let (mut new, mut merged) = (self.value.clone(), live.to_vec());
        fill_in(shape, &mut new, entities);
        self.spans.iter().for_each(|span| merged[span.clone()].copy_from_slice(&new[span.clone()]));
        merged
    }
}

fn fill_in(shape: &Shape, value: &mut [u8], entities: &[Entity]) {
    shape.map_references(Referent::Entity, value, |number| entities[number as usize - 1].to_bits());
}
