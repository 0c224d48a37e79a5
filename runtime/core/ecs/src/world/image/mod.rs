//! A whole world, exactly, for saved games.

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
pub struct WorldImage {
    packed: Packed,
    /// For each table, the entity of each row.
    entities: Vec<Vec<Entity>>,
    ledger: Ledger,
    /// By ascending type.
    queues: Vec<Queue>,
    next_serial: u64,
    hosted: Vec<Section>,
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
            Table { types, rows, columns: archetype.columns.iter().map(|column| column.to_vec(rows)).collect() }
        };
        packed.tables = archetypes.iter().map(table).collect();
        let entities = archetypes.iter().map(|archetype| archetype.entities.clone()).collect();
        Self {
            packed,
            entities,
            ledger: world.entities.ledger(),
            queues,
            next_serial: world.events.next_serial,
            hosted: world.hosted.save(),
        }
    }
}
