//! Spawns many entities by copying whole columns.

use super::World;
use crate::builtin::Parent;
use crate::packed::Table;
use crate::registry::TypeId;
use crate::schema::Referent;
use caffeine_schema::Entity;

impl World {
    /// Spawns an entity for each row, and returns them in `order`, which gives the table of each. `types` has the id
    /// that each of the tables' type indices stands for.
    ///
    /// An entity field holds 1 for the first of these entities, 2 for the next, and so on. The caller sees to it that
    /// every `Parent` is such a one, and that they make no cycle.
    ///
    /// # Panics
    /// If the tables, the types and the order do not agree.
    #[doc(hidden)]
    pub fn spawn_tables(
        &mut self,
        types: &[TypeId],
        tables: &[Table],
        order: impl ExactSizeIterator<Item = u32>,
    ) -> Vec<Entity> {
        assert_eq!(order.len(), tables.iter().map(|table| table.rows).sum::<usize>());
        let spawned: Vec<_> = (0..order.len()).map(|_| self.entities.reserve()).collect();
        let mut vacant: Vec<_> = tables.iter().map(|table| self.append_table(types, table, &spawned)).collect();
        for (&entity, table) in spawned.iter().zip(order) {
            let (archetype, rows) = &mut vacant[table as usize];
            let row = rows.next().expect("a table has a row for each of its entities");
            let archetype = &mut self.archetypes.all[*archetype as usize];
            archetype.entities[row] = entity;
            self.entities.place(entity, archetype.place(row));
        }
        self.events.announce(TypeId::CREATED, &spawned);
        if types.contains(&TypeId::PARENT) {
            self.link_all(&spawned);
        }
        spawned
    }

    /// Returns the archetype, and its rows that now wait for their entities.
    fn append_table(&mut self, types: &[TypeId], table: &Table, spawned: &[Entity]) -> (u32, std::ops::Range<usize>) {
        assert_eq!(table.types.len(), table.columns.len());
        let ids = table.types.iter().map(|&of| types[of as usize]);
        let index = self.archetype_of(|_, set| set.extend(ids.clone()));
        let archetype = &mut self.archetypes.all[index as usize];
        let used = archetype.entities.len();
        archetype.make_room(used + table.rows, &mut self.columns);
        for (id, source) in ids.zip(&table.columns) {
            let shape = &self.types[id].shape;
            for (first, rows) in archetype.spans(used..used + table.rows) {
                let values = self.columns[id].values_mut(first, rows.len());
                values.copy_from_slice(&source[(rows.start - used) * shape.size()..][..values.len()]);
                shape.sanitize(values);
                shape.map_references(Referent::Entity, values, |number| spawned[number as usize - 1].to_bits());
            }
        }
        archetype.entities.resize(used + table.rows, Entity::NONE);
        (index, used..used + table.rows)
    }

    /// Follows the `Parent` of each, which is alive and makes no cycle.
    pub(super) fn link_all(&mut self, entities: &[Entity]) {
        for &entity in entities {
            if let Some(&Parent { parent }) = self.get(entity) {
                self.links.attach(entity, parent);
            }
        }
    }
}
