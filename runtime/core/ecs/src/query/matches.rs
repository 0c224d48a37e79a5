//! Queries over types that are only known at run time.

use crate::registry::TypeId;
use crate::storage::Batch;
use crate::world::World;

/// The batches that match a query, in one world.
pub struct Matches {
    with: Vec<TypeId>,
    without: Vec<TypeId>,
    archetypes: Vec<u32>,
    /// How many of the world's archetypes have been tried.
    tried: usize,
    batches: Vec<Batch>,
}

impl Matches {
    /// Entities with `Disabled` are left out unless `with` or `optional` has that tag.
    pub fn new(with: Vec<TypeId>, optional: &[TypeId], mut without: Vec<TypeId>) -> Self {
        if !with.contains(&TypeId::DISABLED) && !optional.contains(&TypeId::DISABLED) {
            without.push(TypeId::DISABLED);
        }
        Self { with, without, archetypes: Vec::new(), tried: 0, batches: Vec::new() }
    }

    /// Catches up with the world. Each archetype is tried only once.
    pub fn refresh(&mut self, world: &World) {
        let all = &world.archetypes.all;
        for (index, archetype) in all.iter().enumerate().skip(self.tried) {
            if self.with.iter().all(|&id| archetype.has(id)) && !self.without.iter().any(|&id| archetype.has(id)) {
                self.archetypes.push(index as u32);
            }
        }
        self.tried = all.len();
        self.batches.clear();
        for &archetype in &self.archetypes {
            self.batches.extend((0..all[archetype as usize].pages() as u32).map(|page| Batch { archetype, page }));
        }
    }

    /// The batches at the last [`refresh`](Self::refresh). None is empty.
    pub fn batches(&self) -> &[Batch] {
        &self.batches
    }
}
