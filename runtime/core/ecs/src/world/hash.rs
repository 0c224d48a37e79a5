//! One number for the state of a world.

use super::World;
use crate::registry::TypeId;
use caffeine_schema::Role;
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
            let mut columns: Vec<_> = archetype.types.iter().zip(&archetype.columns).collect();
            columns.sort_by_key(|&(&id, _)| self.types[id].shape.name());
            for page in 0..archetype.pages() {
                let entities = archetype.page_entities(page);
                entities.iter().for_each(|entity| hasher.update(&entity.to_bits().to_le_bytes()));
                for &(&id, column) in &columns {
                    feed(&mut hasher, id, &column.pages[page][..entities.len() * column.size]);
                }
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
}
