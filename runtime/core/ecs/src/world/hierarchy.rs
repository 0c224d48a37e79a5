//! Parents and children.
//!
//! The [`Parent`] component is the truth, and the links here are an index over it. Every way of writing that component
//! comes through this file, so there is never a cycle or a dead parent. Nothing here recurses.

use super::World;
use crate::builtin::Parent;
use crate::registry::TypeId;
use caffeine_diagnostics::warn;
use caffeine_schema::Entity;

/// Why an entity cannot become the child of another.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ParentError {
    /// One of the two is not alive.
    #[error("entity {0} is not alive")]
    Dead(Entity),
    /// The parent is the child, or below it.
    #[error("entity {child} cannot be a child of {parent}, because that would make it its own ancestor")]
    Cycle {
        /// The entity that was to move.
        child: Entity,
        /// The parent that it was to get.
        parent: Entity,
    },
}

#[derive(Default)]
pub(super) struct Links {
    /// By entity index, as far as the last entity that was ever linked.
    nodes: Vec<Node>,
    doomed: Vec<Entity>,
}

#[derive(Clone, Copy, Default, Debug, PartialEq)]
struct Node {
    parent: Entity,
    first_child: Entity,
    previous: Entity,
    next: Entity,
}

fn some(entity: Entity) -> Option<Entity> {
    (!entity.is_none()).then_some(entity)
}

impl Links {
    #[inline]
    fn node(&self, entity: Entity) -> Node {
        self.nodes.get(entity.index() as usize).copied().unwrap_or_default()
    }

    fn node_mut(&mut self, entity: Entity) -> &mut Node {
        let index = entity.index() as usize;
        self.nodes.resize(self.nodes.len().max(index + 1), Node::default());
        &mut self.nodes[index]
    }

    #[inline]
    pub(super) fn has_children(&self, entity: Entity) -> bool {
        !self.node(entity).first_child.is_none()
    }

    #[inline]
    pub(super) fn detach(&mut self, child: Entity) {
        let Node { parent, previous, next, first_child } = self.node(child);
        if parent.is_none() {
            return;
        }
        *self.node_mut(child) = Node { first_child, ..Node::default() };
        match some(previous) {
            Some(previous) => self.node_mut(previous).next = next,
            None => self.node_mut(parent).first_child = next,
        }
        if !next.is_none() {
            self.node_mut(next).previous = previous;
        }
    }

    pub(super) fn attach(&mut self, child: Entity, parent: Entity) {
        self.detach(child);
        let next = std::mem::replace(&mut self.node_mut(parent).first_child, child);
        if !next.is_none() {
            self.node_mut(next).previous = child;
        }
        let node = self.node_mut(child);
        (node.parent, node.next) = (parent, next);
    }
}

#[inline]
pub(crate) fn forbid_parent(id: TypeId) {
    assert!(id != TypeId::PARENT, "`Parent` cannot be changed in place; use `set_parent`");
}

impl World {
    /// The entity's parent, if it is alive and has one.
    #[inline]
    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        some(self.links.node(entity).parent).filter(|_| self.contains(entity))
    }

    /// The entity's children, oldest first.
    pub fn children(&self, entity: Entity) -> Vec<Entity> {
        let mut children: Vec<_> = self.unordered_children(entity).collect();
        children.sort_unstable_by_key(|&child| self.birth(child));
        children
    }

    /// The same without allocating. A saved game does not keep this order, so nothing may depend on it.
    #[inline]
    #[doc(hidden)]
    pub fn unordered_children(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        let first = some(self.links.node(entity).first_child).filter(|_| self.contains(entity));
        std::iter::successors(first, |&child| some(self.links.node(child).next))
    }

    /// Moves an entity under another, or with [`Entity::NONE`] to the top. Its position, rotation and scale keep their
    /// values. If it has children, this costs a step for each ancestor of the new parent.
    pub fn set_parent(&mut self, child: Entity, parent: Entity) -> Result<(), ParentError> {
        if !self.contains(child) {
            return Err(ParentError::Dead(child));
        }
        if parent.is_none() {
            self.remove_id(child, TypeId::PARENT);
            return Ok(());
        }
        if !self.contains(parent) {
            return Err(ParentError::Dead(parent));
        }
        let line = || std::iter::successors(Some(parent), |&above| self.parent(above));
        if parent == child || (self.links.has_children(child) && line().any(|above| above == child)) {
            return Err(ParentError::Cycle { child, parent });
        }
        self.links.attach(child, parent);
        let place = self.place_with(child, TypeId::PARENT).expect("the child is alive");
        self.columns[TypeId::PARENT].values_mut(place, 1).copy_from_slice(&parent.to_bits().to_le_bytes());
        Ok(())
    }

    /// `insert` has no way to refuse, so a bad parent is logged and changes nothing.
    pub(super) fn insert_parent(&mut self, child: Entity, value: &[u8]) -> bool {
        let parent = Entity::from_bits(u64::from_le_bytes(std::array::from_fn(|index| value[index])));
        if let Err(error @ ParentError::Cycle { .. }) = self.set_parent(child, parent) {
            warn!("ecs", "{error}");
        }
        self.contains(child)
    }

    /// Follows the `Parent` that an entity was spawned with, or takes it away if that is not alive.
    #[inline]
    pub(crate) fn link_newborn(&mut self, entity: Entity, archetype: u32) {
        if self.archetypes.all[archetype as usize].has(TypeId::PARENT) {
            self.link_to_parent(entity);
        }
    }

    fn link_to_parent(&mut self, entity: Entity) {
        let parent = self.get::<Parent>(entity).map_or(Entity::NONE, |link| link.parent);
        if parent != entity && self.contains(parent) {
            self.links.attach(entity, parent);
        } else {
            self.remove_id(entity, TypeId::PARENT);
        }
    }

    /// The deepest go first, and of siblings the youngest.
    #[cold]
    pub(super) fn despawn_descendants(&mut self, root: Entity) {
        let mut doomed = std::mem::take(&mut self.links.doomed);
        doomed.push(root);
        let mut visited = 0;
        while let Some(&entity) = doomed.get(visited) {
            let start = doomed.len();
            doomed.extend(self.unordered_children(entity));
            doomed[start..].sort_unstable_by_key(|&child| self.birth(child));
            visited += 1;
        }
        for entity in doomed.drain(..).skip(1).rev() {
            self.despawn_childless(entity);
        }
        self.links.doomed = doomed;
    }

    pub(super) fn validate_links(&self) {
        let mut reached: Vec<_> = self.entities().filter(|&entity| !self.has::<Parent>(entity)).collect();
        let mut count = 0;
        while let Some(entity) = reached.pop() {
            assert_eq!(self.parent(entity), self.get::<Parent>(entity).map(|link| link.parent));
            let mut previous = Entity::NONE;
            for child in self.unordered_children(entity) {
                assert_eq!((self.parent(child), self.links.node(child).previous), (Some(entity), previous));
                previous = child;
                reached.push(child);
            }
            count += 1;
        }
        assert_eq!(count, self.entity_count(), "every entity is below a root");
    }
}

/// The indices of `parents` in an order that has each after its parent, or else one that is its own ancestor.
pub fn parents_first(parents: &[Option<u32>]) -> Result<Vec<u32>, usize> {
    let mut order = Vec::with_capacity(parents.len());
    // The walk upwards that first reached each.
    let mut reached_by = vec![usize::MAX; parents.len()];
    for start in 0..parents.len() {
        let (first, mut next) = (order.len(), Some(start));
        while let Some(index) = next.filter(|&index| reached_by[index] >= start) {
            if std::mem::replace(&mut reached_by[index], start) == start {
                return Err(index);
            }
            order.push(index as u32);
            next = parents[index].map(|parent| parent as usize);
        }
        order[first..].reverse();
    }
    Ok(order)
}
