//! Tables of the entities that have the same components.

use super::{Column, PAGE_ROWS};
use crate::registry::{TypeId, Types};
use caffeine_schema::Entity;
use rustc_hash::FxHashMap;

const ABSENT: u32 = u32::MAX;

pub struct Archetype {
    /// Sorted. `columns` is in the same order.
    pub(crate) types: Box<[TypeId]>,
    pub(crate) columns: Box<[Column]>,
    pub(crate) entities: Vec<Entity>,
    /// From a type's index to its column.
    column_of: Box<[u32]>,
    /// The archetype that differs from this by one type.
    edges: FxHashMap<TypeId, u32>,
}

impl Archetype {
    fn new(types: &[TypeId], registry: &Types) -> Self {
        let mut column_of = vec![ABSENT; types.last().map_or(0, |last| last.index() + 1)];
        (0..).zip(types).for_each(|(column, id)| column_of[id.index()] = column);
        Self {
            types: types.into(),
            columns: types.iter().map(|&id| Column::new(registry[id].shape.size())).collect(),
            entities: Vec::new(),
            column_of: column_of.into(),
            edges: FxHashMap::default(),
        }
    }

    #[inline]
    pub(crate) fn column(&self, id: TypeId) -> Option<&Column> {
        self.columns.get(*self.column_of.get(id.index())? as usize)
    }

    #[inline]
    pub(crate) fn column_mut(&mut self, id: TypeId) -> Option<&mut Column> {
        self.columns.get_mut(*self.column_of.get(id.index())? as usize)
    }

    #[inline]
    pub(crate) fn has(&self, id: TypeId) -> bool {
        self.column(id).is_some()
    }

    pub(crate) fn pages(&self) -> usize {
        self.entities.len().div_ceil(PAGE_ROWS)
    }

    #[inline]
    pub(crate) fn page_entities(&self, page: usize) -> &[Entity] {
        let rest = &self.entities[page * PAGE_ROWS..];
        &rest[..rest.len().min(PAGE_ROWS)]
    }

    /// Adds a row. The caller fills every column of it.
    #[inline]
    pub(crate) fn push(&mut self, entity: Entity) -> usize {
        let row = self.entities.len();
        self.columns.iter_mut().for_each(|column| column.make_room(row));
        self.entities.push(entity);
        row
    }

    /// Removes a row by moving the last into it, and returns the entity that moved.
    #[inline]
    pub(crate) fn swap_remove(&mut self, row: usize) -> Option<Entity> {
        self.entities.swap_remove(row);
        let last = self.entities.len();
        if row != last {
            self.columns.iter_mut().for_each(|column| column.copy_row(last, row));
        }
        if last.is_multiple_of(PAGE_ROWS) {
            self.columns.iter_mut().for_each(|column| column.shrink(last));
        }
        self.entities.get(row).copied()
    }
}

/// Archetypes are never removed, so an index is good for ever.
#[derive(Default)]
pub(crate) struct Archetypes {
    pub(crate) all: Vec<Archetype>,
    by_types: FxHashMap<Box<[TypeId]>, u32>,
}

impl Archetypes {
    /// The archetype of these types, which are sorted and distinct.
    pub(crate) fn intern(&mut self, types: &[TypeId], registry: &Types) -> u32 {
        if let Some(&index) = self.by_types.get(types) {
            return index;
        }
        self.all.push(Archetype::new(types, registry));
        self.by_types.insert(types.into(), self.all.len() as u32 - 1);
        self.all.len() as u32 - 1
    }

    pub(crate) fn has(&self, types: &[TypeId]) -> bool {
        self.by_types.contains_key(types)
    }

    /// Gives no more rows to the archetypes that there are, so that those made next come in a chosen order. They are
    /// empty, and stay, because queries hold their indices.
    pub(crate) fn retire_all(&mut self) {
        self.by_types.clear();
    }

    /// Those that are not retired, oldest first.
    pub(crate) fn in_service(&self) -> impl Iterator<Item = &Archetype> {
        let indexed = (0..).zip(&self.all);
        indexed.filter(|(index, archetype)| self.by_types.get(&archetype.types) == Some(index)).map(|(_, kept)| kept)
    }

    /// The archetype with `id` added if `from` lacks it, and otherwise removed.
    #[inline]
    pub(crate) fn toggle(&mut self, from: u32, id: TypeId, registry: &Types) -> u32 {
        if let Some(&to) = self.all[from as usize].edges.get(&id) {
            return to;
        }
        let mut types = self.all[from as usize].types.to_vec();
        match types.binary_search(&id) {
            Ok(index) => drop(types.remove(index)),
            Err(index) => types.insert(index, id),
        }
        let to = self.intern(&types, registry);
        self.all[from as usize].edges.insert(id, to);
        to
    }
}
