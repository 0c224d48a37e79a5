//! Brings a saved world to the present types, and back to life.

use super::WorldImage;
use crate::packed::{MAX_FOOTPRINT, Table};
use crate::registry::{TypeId, Types};
use crate::schema::{Conversion, Plan, SchemaError, Shape};
use crate::storage::{Entities, Page, SparePages, page_rows};
use crate::world::{World, parents_first};
use caffeine_diagnostics::Problem;
use caffeine_schema::{Entity, Role};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// What becomes of a saved type.
struct Heir {
    /// Absent until it is defined, where nobody has.
    id: Option<TypeId>,
    shape: Arc<Shape>,
    /// Absent where there are no values, and so any change is allowed.
    plan: Option<Plan>,
}

impl Heir {
    fn convert(&self, saved: &[u8], target: &mut [u8]) {
        if let Some(plan) = &self.plan {
            plan.convert(saved, &self.shape, target);
            self.shape.sanitize(target);
        }
    }

    fn converted(&self, saved: &[u8], count: usize) -> Vec<u8> {
        let mut values = vec![0; count * self.shape.size()];
        self.convert(saved, &mut values);
        values
    }

    fn id(&self) -> TypeId {
        self.id.expect("every type has been defined")
    }
}

impl WorldImage {
    /// Fills a world that has the present types and no entities. After an error it is unchanged.
    ///
    /// Saved types are migrated as in [`World::migrate`], and one that the world lacks is defined as it was. No event
    /// is published, and readers have nothing unread until their [cursors](crate::EventBus::set_cursor) are set.
    pub fn restore(&self, file: &str, world: &mut World) -> Result<(), Problem> {
        self.restore_with(file, world, &mut SparePages::default())
    }

    /// The same in pages that are at hand, as far as they fit.
    pub fn restore_with(&self, file: &str, world: &mut World, spare: &mut SparePages) -> Result<(), Problem> {
        if world.entity_count() > 0 {
            return Err(Problem::new(file, "a saved world can only be restored into an empty one"));
        }
        let unfit = |error| Problem::new(file, format!("it does not fit this version of the game: {error}"));
        let mut heirs = self.heirs(&world.types).map_err(unfit)?;
        self.check_size(&heirs).map_err(|cause| Problem::new(file, cause))?;
        if !self.is_trusted {
            self.check_parents(&heirs).map_err(|cause| Problem::new(file, cause))?;
        }
        let hosted = world.hosted.load(&self.hosted).map_err(|cause| Problem::new(file, cause))?;

        world.hosted.take(hosted);
        for heir in heirs.iter_mut().filter(|heir| heir.id.is_none()) {
            let id = world.define(heir.shape.clone()).expect("no type has the name");
            world.types.set_unclaimed(id, true);
            heir.id = Some(id);
        }
        world.entities = Entities::from_ledger(&self.ledger);
        world.archetypes.retire_all();
        for (table, entities) in self.packed.tables.iter().zip(&self.entities) {
            self.restore_table(table, entities, &heirs, world, spare);
        }
        let is_parent = |&of: &u32| heirs[of as usize].id() == TypeId::PARENT;
        let children = self.packed.tables.iter().zip(&self.entities).filter(|(it, _)| it.types.iter().any(is_parent));
        children.for_each(|(_, entities)| world.link_all(entities));
        for (of, value) in &self.packed.resources {
            let heir = &heirs[*of as usize];
            world.resources[heir.id().index()] = Page::from_bytes(&heir.converted(value, 1));
        }
        world.events.restart_at(self.next_serial);
        for queue in self.queues.iter().filter(|queue| !queue.headers.is_empty()) {
            let heir = &heirs[queue.of as usize];
            let values = heir.converted(&queue.values, queue.headers.len());
            world.events.set_waiting(heir.id(), queue.headers.clone(), values);
        }
        Ok(())
    }

    fn heirs(&self, types: &Types) -> Result<Vec<Heir>, SchemaError> {
        let shapes = &self.packed.shapes;
        let mut has_values = vec![false; shapes.len()];
        let in_tables = self.packed.tables.iter().filter(|table| table.rows > 0).flat_map(|table| &table.types);
        let in_queues = self.queues.iter().filter(|queue| !queue.headers.is_empty()).map(|queue| &queue.of);
        let in_resources = self.packed.resources.iter().map(|(of, _)| of);
        in_tables.chain(in_queues).chain(in_resources).for_each(|&of| has_values[of as usize] = true);

        // The same name wins over an earlier one, and a type has one heir at most.
        let mut ids: Vec<_> = shapes.iter().map(|shape| types.find(shape.name())).collect();
        let saved: FxHashMap<_, _> = shapes.iter().map(|shape| shape.name()).zip(0..).collect();
        for (id, info) in types.iter().filter(|(_, info)| !saved.contains_key(info.shape.name())) {
            let mut earlier = info.shape.schema().renamed_from.iter().filter_map(|name| saved.get(name.as_str()));
            if let Some(&index) = earlier.find(|&&index: &&usize| ids[index].is_none()) {
                ids[index] = Some(id);
            }
        }
        let heir = |((old, id), has_values): ((&Arc<Shape>, Option<TypeId>), bool)| {
            let shape = id.map_or(old, |id| &types[id].shape).clone();
            let (was, is) = (old.schema().role, shape.schema().role);
            if has_values && was != is {
                let cause = format!("its role changed from {was} to {is}; give it a new name");
                return Err(SchemaError::new(shape.name(), cause));
            }
            let plan = has_values.then(|| Plan::new(old, &shape, Conversion::Migrate)).transpose()?;
            Ok(Heir { id, shape, plan })
        };
        shapes.iter().zip(ids).zip(has_values).map(heir).collect()
    }

    /// A large world may be saved, but a small file must not become one because its types have grown.
    fn check_size(&self, heirs: &[Heir]) -> Result<(), String> {
        let queued = self.queues.iter().map(|queue| queue.headers.len() * heirs[queue.of as usize].shape.size());
        let needed = queued.fold(self.packed.footprint(|of| heirs[of].shape.size()), usize::saturating_add);
        let limit = MAX_FOOTPRINT + 2 * self.packed.encoded_len();
        if needed > limit {
            return Err(format!("a saved world would take {} MiB, and the limit is {} MiB", needed >> 20, limit >> 20));
        }
        Ok(())
    }

    fn check_parents(&self, heirs: &[Heir]) -> Result<(), String> {
        let Some(of) = heirs.iter().position(|heir| heir.id == Some(TypeId::PARENT)) else { return Ok(()) };
        let mut living = vec![Entity::NONE; self.ledger.generations.len()];
        self.entities.iter().flatten().for_each(|&entity| living[entity.index() as usize] = entity);
        let mut parents = vec![None; living.len()];
        for (table, entities) in self.packed.tables.iter().zip(&self.entities) {
            let Ok(column) = table.types.binary_search(&(of as u32)) else { continue };
            let links = heirs[of].converted(&table.columns[column], table.rows);
            for (child, &link) in entities.iter().zip(links.as_chunks().0) {
                let parent = Entity::from_bits(u64::from_le_bytes(link));
                if parent.is_none() || living.get(parent.index() as usize) != Some(&parent) {
                    return Err(format!("a saved world is damaged: the parent of entity {child} is not alive"));
                }
                parents[child.index() as usize] = Some(parent.index());
            }
        }
        let cycle = |index| format!("a saved world is damaged: entity {} is its own ancestor", living[index]);
        parents_first(&parents).map(drop).map_err(cycle)
    }

    fn restore_table(
        &self,
        table: &Table,
        entities: &[Entity],
        heirs: &[Heir],
        world: &mut World,
        spare: &mut SparePages,
    ) {
        let heirs = table.types.iter().map(|&of| &heirs[of as usize]);
        if heirs.clone().any(|heir| heir.shape.schema().role != Role::Component) {
            // It is empty, or the change of role would have been refused.
            return;
        }
        let index = world.archetype_of(|_, set| set.extend(heirs.clone().map(Heir::id)));
        let archetype = &mut world.archetypes.all[index as usize];
        archetype.open_batches(table.rows, &mut world.columns);
        for (heir, (&of, saved)) in heirs.zip(table.types.iter().zip(&table.columns)) {
            let old = &self.packed.shapes[of as usize];
            let is_copy =
                self.is_trusted && (Arc::ptr_eq(old, &heir.shape) || old.schema().layout == heir.shape.schema().layout);
            for (first, rows) in archetype.spans(0..table.rows) {
                let saved = &saved[rows.start * old.size()..rows.end * old.size()];
                let len = page_rows(rows.end - 1) * heir.shape.size();
                let page = if is_copy {
                    spare.page(saved, len)
                } else {
                    let mut page = Page::new(len);
                    heir.convert(saved, &mut page[..rows.len() * heir.shape.size()]);
                    page
                };
                world.columns[heir.id()].replace(first, Some(page));
            }
        }
        archetype.entities = entities.to_vec();
        for (row, &entity) in entities.iter().enumerate() {
            world.entities.relocate(entity, archetype.place(row));
        }
        world.entities.alive += entities.len();
    }
}
