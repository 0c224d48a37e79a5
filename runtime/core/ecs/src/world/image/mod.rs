//! A whole world, exactly, for saved games and snapshots.

mod codec;
mod restore;

use super::World;
use super::host::Section;
use crate::events::Header;
use crate::packed::{Packed, Table};
use crate::registry::TypeId;
use crate::storage::{Archetype, Ledger};
use caffeine_schema::{Entity, Role};
use rustc_hash::{FxHashMap, FxHashSet};

/// All of a world that decides what happens next: ids, births, the order of rows and archetypes, resources, host data and
/// waiting events. It lacks the readers of those events, and asset handles are only bits to it.
#[derive(Default)]
pub struct WorldImage {
    packed: Packed,
    /// For each table, the entity of each row.
    entities: Vec<Vec<Entity>>,
    ledger: Ledger,
    /// By ascending type.
    queues: Vec<Queue>,
    next_serial: u64,
    hosted: Vec<Section>,
    /// It was captured and not decoded, so nothing in it needs checking.
    is_trusted: bool,
}

/// The waiting events of one type.
struct Queue {
    of: u32,
    headers: Vec<Header>,
    values: Vec<u8>,
}

impl WorldImage {
    /// Copies the world. All other work is left to [`encode`](Self::encode), which may run on another thread.
    pub fn capture(world: &World) -> Self {
        Self::default().recapture(world)
    }

    /// The same in this image's memory.
    pub fn recapture(self, world: &World) -> Self {
        let mut spare_columns = self.packed.tables.into_iter().flat_map(|table| table.columns);
        let mut spare_ids = self.entities.into_iter();
        let known: FxHashSet<_> = world.types.iter().map(|(id, _)| id).collect();
        // An archetype with a type that a swap took back will never have a row again.
        let archetypes: Vec<_> = world
            .archetypes
            .in_service()
            .filter(|archetype| archetype.types.iter().all(|id| known.contains(id)))
            .collect();
        let in_archetypes: FxHashSet<_> = archetypes.iter().flat_map(|archetype| &archetype.types).collect();

        let (mut packed, mut queues, mut indices) =
            (Packed::default(), Vec::new(), FxHashMap::<TypeId, u32>::default());
        for (id, info) in world.types.iter() {
            let (of, (headers, values)) = (packed.shapes.len() as u32, world.events.waiting(id));
            match info.shape.schema().role {
                Role::Component if in_archetypes.contains(&id) => drop(indices.insert(id, of)),
                Role::Resource => packed.resources.push((of, world.resource_bytes(id).to_vec())),
                Role::Event if !headers.is_empty() => {
                    queues.push(Queue { of, headers: headers.to_vec(), values: values.to_vec() });
                }
                _ => continue,
            }
            packed.shapes.push(info.shape.clone());
        }
        let table = |archetype: &&Archetype| {
            let (types, rows) = (archetype.types.iter().map(|id| indices[id]).collect(), archetype.entities.len());
            let values = |&id| archetype.copy_values(&world.columns[id], spare_columns.next().unwrap_or_default());
            let columns = archetype.types.iter().map(values);
            Table { types, rows, columns: columns.collect() }
        };
        packed.tables = archetypes.iter().map(table).collect();
        let ids = |archetype: &&Archetype| {
            let mut ids = spare_ids.next().unwrap_or_default();
            ids.clone_from(&archetype.entities);
            ids
        };
        Self {
            packed,
            entities: archetypes.iter().map(ids).collect(),
            ledger: world.entities.ledger(self.ledger),
            is_trusted: true,
            queues,
            next_serial: world.events.next_serial,
            hosted: world.hosted.save(),
        }
    }

    /// Encodes its host data, whose size is not known before, and gives the bytes of memory that it then holds.
    pub fn weigh(&mut self) -> usize {
        let columns = self.packed.tables.iter().flat_map(|table| &table.columns).map(Vec::capacity);
        let resources = self.packed.resources.iter().map(|(_, value)| value.len());
        let ids = self.entities.iter().map(|ids| ids.capacity() * size_of::<Entity>());
        let queues = self.queues.iter().map(|queue| size_of_val(&queue.headers[..]) + queue.values.len());
        let Ledger { generations, births, free, .. } = &self.ledger;
        let ledger = 4 * (generations.capacity() + free.capacity()) + 8 * births.capacity();
        let hosted = self.hosted.iter_mut().map(Section::settle);
        columns.chain(resources).chain(ids).chain(queues).chain(hosted).sum::<usize>() + ledger
    }
}
