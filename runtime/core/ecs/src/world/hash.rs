//! One number for the state of a world.

use super::World;
use crate::registry::TypeId;
use caffeine_schema::Role;
use std::collections::BTreeMap;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64, xxh3_64_with_seed};

impl World {
    /// A hash of every entity's id, row and components, of every resource, and of all host data. Padding, the bits of a NaN, and the
    /// order in which types and archetypes were made do not count.
    pub fn hash(&self) -> u64 {
        let mut scratch = Vec::new();
        let mut feed = |hasher: &mut Xxh3Default, id: TypeId, values: &[u8]| {
            let shape = &self.types[id].shape;
            scratch.clear();
            scratch.extend_from_slice(values);
            shape.canonicalize(&mut scratch);
            hasher.update(shape.name().as_bytes());
            hasher.update(&scratch);
        };
        let mut sum = 0_u64;
        for archetype in self.archetypes.all.iter().filter(|archetype| !archetype.entities.is_empty()) {
            let mut hasher = Xxh3Default::new();
            let mut types = archetype.types.to_vec();
            types.sort_by_key(|&id| self.types[id].shape.name());
            for (first, rows) in archetype.all_spans() {
                let entities = &archetype.entities[rows];
                entities.iter().for_each(|entity| hasher.update(&entity.to_bits().to_le_bytes()));
                types.iter().for_each(|&id| feed(&mut hasher, id, self.columns[id].values(first, entities.len())));
            }
            sum = sum.wrapping_add(hasher.digest());
        }
        for (id, _) in self.types.with_role(Role::Resource) {
            let mut hasher = Xxh3Default::new();
            feed(&mut hasher, id, self.resource_bytes(id));
            sum = sum.wrapping_add(hasher.digest());
        }
        for section in self.hosted.save() {
            sum = sum.wrapping_add(xxh3_64_with_seed(&(section.encode)(), xxh3_64(section.name.as_bytes())));
        }
        sum
    }

    /// A hash for each component, resource and kind of host data, and for each type's waiting events, by name. Between
    /// two worlds that differ, it tells in what.
    pub fn hashes(&self) -> BTreeMap<String, u64> {
        let mut hashes = BTreeMap::<String, u64>::new();
        let mut add = |id: TypeId, mut values: Vec<u8>, seed| {
            let shape = &self.types[id].shape;
            shape.canonicalize(&mut values);
            let sum = hashes.entry(shape.name().into()).or_default();
            *sum = sum.wrapping_add(xxh3_64_with_seed(&values, seed));
        };
        for archetype in self.archetypes.all.iter().filter(|archetype| !archetype.entities.is_empty()) {
            let ids = xxh3_64(&Vec::from_iter(archetype.entities.iter().flat_map(|it| it.to_bits().to_le_bytes())));
            archetype.types.iter().for_each(|&id| add(id, archetype.copy_values(&self.columns[id], Vec::new()), ids));
        }
        self.types.with_role(Role::Resource).for_each(|(id, _)| add(id, self.resource_bytes(id).into(), 0));
        for (id, _) in self.types.with_role(Role::Event) {
            let (headers, values) = self.events.waiting(id);
            if !headers.is_empty() {
                add(id, values.into(), headers.iter().filter(|header| !header.cancelled).count() as u64);
            }
        }
        hashes.extend(self.hosted.save().into_iter().map(|section| (section.name, xxh3_64(&(section.encode)()))));
        hashes
    }
}
