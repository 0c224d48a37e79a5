//! What a world's memory goes to.

use super::World;
use crate::registry::TypeId;
use crate::storage::Batch;

#[doc(hidden)]
impl World {
    /// Each set of components that some entities have, sorted, and how many those are.
    pub fn populations(&self) -> impl Iterator<Item = (&[TypeId], usize)> {
        let all = self.archetypes.all.iter().map(|archetype| (&*archetype.types, archetype.entities.len()));
        all.filter(|&(_, rows)| rows > 0)
    }

    /// The sorted components of each archetype, with entities or not.
    pub fn archetype_sets(&self) -> impl Iterator<Item = &[TypeId]> {
        self.archetypes.all.iter().map(|archetype| &*archetype.types)
    }

    /// Whether an entity could get these sorted components without a new archetype.
    pub fn has_archetype(&self, types: &[TypeId]) -> bool {
        self.archetypes.has(types)
    }

    /// The sorted components of every entity in a batch.
    #[inline]
    pub fn batch_components(&self, batch: Batch) -> &[TypeId] {
        &self.archetypes.all[batch.archetype as usize].types
    }

    /// Frees the room that was kept for entities and events to come.
    pub fn shrink_to_fit(&mut self) {
        self.archetypes.all.iter_mut().for_each(|archetype| archetype.shrink_to_fit(&mut self.columns));
        self.events.shrink_to_fit();
    }
}
