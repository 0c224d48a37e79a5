//! The components of one entity, while it is being made.

use super::referent;
use caffeine_ecs::{Referent, Shape, TypeId};
use std::ops::Range;

#[derive(Clone, Default)]
pub(in crate::file) struct Row {
    pub(super) parts: Vec<(TypeId, Range<usize>)>,
    pub(super) bytes: Vec<u8>,
}

impl Row {
    pub(in crate::file) fn clear(&mut self) {
        self.parts.clear();
        self.bytes.clear();
    }

    /// Makes it a copy of an entity. `index` tells what has become of each entity that it refers to.
    pub(in crate::file) fn fill<'a>(
        &mut self,
        values: impl Iterator<Item = (TypeId, &'a Shape, &'a [u8])>,
        index: impl Fn(usize) -> Option<usize>,
    ) {
        self.clear();
        values.for_each(|(id, shape, value)| renumber(shape, self.add(id, value), &index));
    }

    pub(in crate::file) fn ids(&self) -> impl Iterator<Item = TypeId> {
        self.parts.iter().map(|&(id, _)| id)
    }

    pub(in crate::file) fn sorted_ids(&self) -> Vec<TypeId> {
        let mut ids: Vec<_> = self.ids().collect();
        ids.sort_unstable();
        ids
    }

    pub(in crate::file) fn get(&self, id: TypeId) -> Option<&[u8]> {
        Some(&self.bytes[self.range(id)?])
    }

    pub(in crate::file) fn get_mut(&mut self, id: TypeId) -> Option<&mut [u8]> {
        self.range(id).map(|range| &mut self.bytes[range])
    }

    pub(in crate::file) fn get_or_add(&mut self, id: TypeId, default: &[u8]) -> &mut [u8] {
        match self.range(id) {
            Some(range) => &mut self.bytes[range],
            None => self.add(id, default),
        }
    }

    pub(in crate::file) fn set(&mut self, id: TypeId, value: &[u8]) {
        self.get_or_add(id, value).copy_from_slice(value);
    }

    pub(in crate::file) fn retain(&mut self, keep: impl Fn(TypeId) -> bool) {
        self.parts.retain(|&(id, _)| keep(id));
    }

    pub(in crate::file) fn parent(&self) -> Option<usize> {
        self.get(TypeId::PARENT).filter(|link| *link != [0; 8]).map(referent)
    }

    pub(in crate::file) fn set_parent(&mut self, parent: Option<usize>) {
        match parent {
            Some(parent) => self.set(TypeId::PARENT, &(parent as u64 + 1).to_le_bytes()),
            None => self.retain(|id| id != TypeId::PARENT),
        }
    }

    fn range(&self, id: TypeId) -> Option<Range<usize>> {
        self.parts.iter().find(|(own, _)| *own == id).map(|(_, range)| range.clone())
    }

    fn add(&mut self, id: TypeId, value: &[u8]) -> &mut [u8] {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(value);
        self.parts.push((id, start..self.bytes.len()));
        &mut self.bytes[start..]
    }
}

pub(super) fn renumber(shape: &Shape, value: &mut [u8], index: impl Fn(usize) -> Option<usize>) {
    shape.map_references(Referent::Entity, value, |number| index(number as usize - 1).map_or(0, |new| new as u64 + 1));
}
