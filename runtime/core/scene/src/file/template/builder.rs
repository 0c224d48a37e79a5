//! Makes a template an entity at a time.

use super::{Row, Setting, Template};
use crate::file::strings::Strings;
use caffeine_ecs::packed::{Packed, Table};
use caffeine_ecs::{TypeId, Types};
use rustc_hash::FxHashMap;

pub(in crate::file) struct Builder<'a> {
    types: &'a Types,
    tables: Vec<Columns>,
    by_types: FxHashMap<Vec<TypeId>, u32>,
    order: Vec<(u32, u32)>,
    keys: Strings,
    scratch: Vec<TypeId>,
}

/// A table whose types are still the world's.
pub(super) struct Columns {
    pub(super) rows: usize,
    pub(super) values: Vec<(TypeId, Vec<u8>)>,
}

impl<'a> Builder<'a> {
    pub(in crate::file) fn new(types: &'a Types) -> Self {
        let (by_types, keys) = (FxHashMap::default(), Strings::default());
        Self { types, tables: Vec::new(), by_types, order: Vec::new(), keys, scratch: Vec::new() }
    }

    /// Adds an entity, whose key is made of these parts.
    pub(in crate::file) fn push(&mut self, row: &mut Row, key: &[&str]) {
        let Row { parts, bytes } = row;
        parts.retain(|(id, range)| *id != TypeId::PARENT || bytes[range.clone()] != [0; 8]);
        parts.sort_unstable_by_key(|&(id, _)| id);
        self.scratch.clear();
        self.scratch.extend(parts.iter().map(|&(id, _)| id));
        let index = self.by_types.get(&self.scratch).copied().unwrap_or_else(|| {
            self.by_types.insert(self.scratch.clone(), self.tables.len() as u32);
            self.tables.push(Columns { rows: 0, values: self.scratch.iter().map(|&id| (id, Vec::new())).collect() });
            self.tables.len() as u32 - 1
        });
        let table = &mut self.tables[index as usize];
        for ((_, column), (_, range)) in table.values.iter_mut().zip(parts) {
            column.extend_from_slice(&bytes[range.clone()]);
        }
        self.order.push((index, table.rows as u32));
        self.keys.push(key);
        table.rows += 1;
    }

    pub(in crate::file) fn finish(self, settings: Vec<Setting>) -> Template {
        Template { order: self.order, keys: self.keys, ..Template::pack(self.types, self.tables, settings) }
    }
}

impl Template {
    /// One with values, and nothing else yet. Its types are in the order of their names, so that a file does not depend
    /// on the order in which a world got to know them.
    pub(super) fn pack(types: &Types, tables: Vec<Columns>, mut settings: Vec<Setting>) -> Self {
        let name = |id: TypeId| types[id].shape.name();
        let in_tables = tables.iter().flat_map(|table| &table.values).map(|&(id, _)| id);
        let mut ids: Vec<_> = in_tables.chain(settings.iter().map(|setting| setting.id)).collect();
        ids.sort_unstable_by_key(|&id| name(id));
        ids.dedup();
        let index = |id| ids.partition_point(|&other| name(other) < name(id)) as u32;

        let table = |Columns { rows, mut values }| {
            values.sort_unstable_by_key(|&(id, _)| name(id));
            let (types, columns) = values.into_iter().map(|(id, column)| (index(id), column)).unzip();
            Table { types, rows, columns }
        };
        let shapes: Vec<_> = ids.iter().map(|&id| types[id].shape.clone()).collect();
        let bound = ids.iter().copied().zip(shapes.iter().cloned()).collect();
        let mut packed = Packed { shapes, tables: tables.into_iter().map(table).collect(), resources: Vec::new() };
        settings.sort_unstable_by_key(|setting| index(setting.id));
        for Setting { id, view, value } in settings {
            packed.shapes[index(id) as usize] = view;
            packed.resources.push((index(id), value));
        }
        let mut template = Self { packed, bound: Some(bound), ..Self::default() };
        template.edit_values(|shape, values| shape.canonicalize(values));
        template
    }

    /// As a prefab: the first entity becomes the parent of all others that have none.
    pub(in crate::file) fn rooted(self, types: &Types) -> Result<Self, &'static str> {
        let parents = self.parent_of_each();
        match &parents[..] {
            [] => return Err("it has no entities, and a prefab needs a root"),
            [Some(_), ..] => return Err("a prefab's first entity is its root, and cannot have a parent"),
            [_, others @ ..] if others.iter().all(Option::is_some) => return Ok(self),
            _ => {}
        }
        self.rebuilt(types, |entity, row| {
            if entity > 0 {
                row.get_or_add(TypeId::PARENT, &1_u64.to_le_bytes());
            }
            Ok(())
        })
    }

    /// The same entities, each after an edit.
    pub(in crate::file) fn rebuilt<E>(
        self,
        types: &Types,
        mut edit: impl FnMut(usize, &mut Row) -> Result<(), E>,
    ) -> Result<Self, E> {
        let (mut builder, mut row) = (Builder::new(types), Row::default());
        for entity in 0..self.len() {
            row.fill(self.values(entity), Some);
            edit(entity, &mut row)?;
            builder.push(&mut row, &[self.keys.get(entity)]);
        }
        Ok(builder.finish(self.settings().collect()).in_place_of(self))
    }

    /// With all that another says beside its entities and resources.
    pub(in crate::file) fn in_place_of(self, old: Self) -> Self {
        Self { file: old.file, assets: old.assets, guests: old.guests, is_prefab: old.is_prefab, ..self }
    }
}
