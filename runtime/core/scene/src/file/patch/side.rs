//! One version of a file, with what matching its entities needs.

use crate::file::Template;
use caffeine_ecs::{Referent, Shape, TypeId, parents_first};
use std::hash::{DefaultHasher, Hash, Hasher};

pub(super) struct Side<'a> {
    pub(super) template: &'a Template,
    pub(super) names: Vec<&'a str>,
    pub(super) parents: Vec<Option<u32>>,
    pub(super) parents_first: Vec<u32>,
    /// Every entity, ordered by its parent.
    by_parent: Vec<u32>,
    /// Hashes of each entity's components, and of those with all that is below it. Which entity a field names does not
    /// count, since indices shift.
    pub(super) contents: Vec<u64>,
    pub(super) subtrees: Vec<u64>,
}

impl<'a> Side<'a> {
    pub(super) fn new(template: &'a Template) -> Self {
        let parents = template.parent_of_each();
        let parents_first = parents_first(&parents).expect("a template has no cycle");
        let mut by_parent: Vec<_> = (0..parents.len() as u32).collect();
        by_parent.sort_by_key(|&entity| parents[entity as usize]);
        let (names, contents, subtrees) = (template.names().collect(), Vec::new(), Vec::new());
        let mut side = Self { template, names, parents, parents_first, by_parent, contents, subtrees };
        let mut scratch = Vec::new();
        side.contents = (0..template.len() as u32).map(|entity| side.hash(entity, &mut scratch)).collect();
        side.subtrees = side.contents.clone();
        for &entity in side.parents_first.iter().rev() {
            if let Some(parent) = side.parents[entity as usize] {
                let mut hasher = DefaultHasher::new();
                side.subtrees[entity as usize].hash(&mut hasher);
                side.subtrees[parent as usize] = side.subtrees[parent as usize].wrapping_add(hasher.finish());
            }
        }
        side
    }

    fn hash(&self, entity: u32, scratch: &mut Vec<u8>) -> u64 {
        let mut hasher = DefaultHasher::new();
        for (id, shape, value) in self.values(entity) {
            value.clone_into(scratch);
            shape.map_references(Referent::Entity, scratch, |_| 1);
            (id, &scratch).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// The components of an entity, but for `Parent`.
    pub(super) fn values(&self, entity: u32) -> impl Iterator<Item = (TypeId, &'a Shape, &'a [u8])> + Clone + use<'a> {
        self.template.values(entity as usize).filter(|&(id, ..)| id != TypeId::PARENT)
    }

    pub(super) fn key(&self, entity: u32) -> &'a str {
        self.template.keys.get(entity as usize)
    }

    /// In the order of the file. Without a parent, those at the top.
    pub(super) fn children(&self, parent: Option<u32>) -> &[u32] {
        let start = self.by_parent.partition_point(|&entity| self.parents[entity as usize] < parent);
        let rest = &self.by_parent[start..];
        &rest[..rest.partition_point(|&entity| self.parents[entity as usize] == parent)]
    }
}
