//! Parents and children, as they will be once the call has committed.

use super::changes::Changes;
use super::{Call, Scope, scope};
use crate::links::View;
use caffeine_ecs::{ParentError, TypeId};
use caffeine_scene::WorldTransform;
use caffeine_schema::{Component, Entity};
use rustc_hash::{FxHashMap, FxHashSet};
use wasmtime::{Result, format_err};

/// What the queued commands do to the hierarchy, beyond the `Parent` values in them.
#[derive(Default)]
pub(super) struct Family {
    /// The children that each entity was given. Some may have moved on since.
    adopted: FxHashMap<Entity, Vec<Entity>>,
    /// Those that will go with an ancestor.
    doomed: FxHashSet<Entity>,
}

impl Family {
    pub(super) fn clear(&mut self) {
        self.adopted.clear();
        self.doomed.clear();
    }

    pub(super) fn adopt(&mut self, child: Entity, parent: Entity) {
        self.adopted.entry(parent).or_default().push(child);
    }
}

fn entity_in(bytes: &[u8]) -> Entity {
    Entity::from_bits(u64::from_le_bytes(std::array::from_fn(|index| bytes[index])))
}

impl Changes {
    pub(super) fn is_alive(&mut self, scope: &Scope, entity: Entity) -> bool {
        self.commands.leaves_alive(scope.world(), entity) && !self.family.doomed.contains(&entity)
    }

    pub(super) fn parent(&mut self, scope: &Scope, entity: Entity) -> Option<Entity> {
        self.look(scope, entity, TypeId::PARENT, entity_in).ok().flatten()
    }

    fn may_have_children(&self, scope: &Scope, entity: Entity) -> bool {
        scope.world().unordered_children(entity).next().is_some() || self.family.adopted.contains_key(&entity)
    }

    fn children(&mut self, scope: &Scope, entity: Entity) -> Vec<Entity> {
        let world = scope.world();
        let mut children: Vec<_> = world.unordered_children(entity).collect();
        if let Some(adopted) = self.family.adopted.get(&entity) {
            let mut seen: FxHashSet<_> = children.iter().copied().collect();
            children.extend(adopted.iter().filter(|&&child| seen.insert(child)));
        }
        children.retain(|&child| self.parent(scope, child) == Some(entity));
        children.sort_by_key(|&child| if world.contains(child) { world.birth(child) } else { u64::MAX });
        children
    }

    pub(super) fn descendants(&mut self, scope: &Scope, entity: Entity) -> Vec<Entity> {
        let mut below = if self.may_have_children(scope, entity) { self.children(scope, entity) } else { Vec::new() };
        let mut visited = 0;
        while let Some(&next) = below.get(visited) {
            below.extend(self.children(scope, next));
            visited += 1;
        }
        below
    }

    pub(super) fn despawn(&mut self, scope: &Scope, entity: Entity) {
        let below = self.descendants(scope, entity);
        self.family.doomed.extend(below);
        self.commands.despawn(entity);
    }

    /// Follows the `Parent` in a spawn that has just been queued.
    pub(super) fn adopt_newborn(&mut self, scope: &Scope, entity: Entity) -> Result<()> {
        match self.parent(scope, entity).unwrap_or_default() {
            Entity::NONE => return self.link(scope, entity, Entity::NONE),
            parent if parent != entity && self.is_alive(scope, parent) => {
                self.admit_link(scope, entity, parent)?;
                self.family.adopt(entity, parent);
            }
            _ => {
                // The world takes the dead parent away first.
                self.charge_toggle(scope, entity, TypeId::PARENT, false)?;
                self.commands.despawn(entity);
            }
        }
        Ok(())
    }

    /// A `Parent` that comes as a component. One that is not alive changes nothing.
    pub(super) fn write_parent(
        &mut self,
        scope: &Scope,
        child: Entity,
        view: &View,
        value: &[u8],
    ) -> Result<Result<(), String>> {
        let mut parent = self.parent(scope, child).unwrap_or_default().to_bits().to_le_bytes();
        view.write.apply(value, &mut parent);
        Ok(match self.check_link(scope, child, entity_in(&parent)) {
            Ok(()) => Ok(self.link(scope, child, entity_in(&parent))?),
            Err(ParentError::Dead(_)) => Ok(()),
            Err(cycle) => Err(cycle.to_string()),
        })
    }

    fn check_link(&mut self, scope: &Scope, child: Entity, parent: Entity) -> Result<(), ParentError> {
        if !self.is_alive(scope, child) {
            return Err(ParentError::Dead(child));
        }
        if !parent.is_none() && !self.is_alive(scope, parent) {
            return Err(ParentError::Dead(parent));
        }
        let may_be_above = self.may_have_children(scope, child);
        let mut line = std::iter::successors(Some(parent), |&above| self.parent(scope, above).filter(|_| may_be_above));
        if line.any(|above| above == child) { Err(ParentError::Cycle { child, parent }) } else { Ok(()) }
    }

    /// It is always a new command: changing an earlier one could name a parent that is spawned after it.
    pub(super) fn link(&mut self, scope: &Scope, child: Entity, parent: Entity) -> Result<()> {
        self.admit_link(scope, child, parent)?;
        self.charge_toggle(scope, child, TypeId::PARENT, !parent.is_none())?;
        self.charge(scope, size_of::<Entity>())?;
        if parent.is_none() {
            self.commands.remove_id(child, TypeId::PARENT);
        } else {
            self.commands.insert_bytes(child, TypeId::PARENT, &parent.to_bits().to_le_bytes());
            self.family.adopt(child, parent);
        }
        Ok(())
    }
}

impl Scope {
    pub(super) fn engine_type<T: Component>(&self) -> Result<TypeId> {
        self.world().types().of::<T>().ok_or_else(|| format_err!("this world has no `{}`", T::schema().name))
    }
}

impl Call {
    pub(crate) fn set_parent(&mut self, child: Entity, parent: Entity, keep_place: bool) -> Result<Result<(), String>> {
        let (scope, changes) = (scope(&self.scope)?, &mut self.changes);
        if let Err(error) = changes.check_link(scope, child, parent) {
            return Ok(Err(error.to_string()));
        }
        if keep_place && let Err(error) = changes.keep_place(scope, child, parent)? {
            return Ok(Err(error));
        }
        changes.link(scope, child, parent).map(Ok)
    }

    pub(crate) fn parent(&mut self, entity: Entity) -> Result<Entity> {
        let scope = scope(&self.scope)?;
        self.changes.admit_read(scope, entity, TypeId::PARENT)?;
        Ok(self.changes.parent(scope, entity).unwrap_or_default())
    }

    pub(crate) fn children(&mut self, entity: Entity) -> Result<Vec<Entity>> {
        let scope = scope(&self.scope)?;
        let children = self.changes.children(scope, entity);
        children.iter().try_for_each(|&child| self.changes.admit_read(scope, child, TypeId::PARENT))?;
        Ok(children)
    }

    pub(crate) fn world_transform(&mut self, entity: Entity) -> Result<Result<WorldTransform, String>> {
        let scope = scope(&self.scope)?;
        self.changes.admit_reading_place(scope, entity)?;
        if !self.changes.is_alive(scope, entity) {
            return Ok(Err(ParentError::Dead(entity).to_string()));
        }
        Ok(self.changes.place_in_world(scope, entity).map(Into::into))
    }
}
