//! Parents and children, as they will be once the call has committed.

use super::changes::Changes;
use super::entities::Found;
use super::{Call, Scope, scope};
use crate::links::View;
use caffeine_ecs::{ParentError, TypeId};
use caffeine_scene::{Deed, LocalTransform, Position2D, Rotation2D, Scale2D, WorldTransform, compose};
use caffeine_schema::{Component, Entity, bytes_of};
use glam::Affine2;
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

    fn value<T: Component>(&mut self, scope: &Scope, entity: Entity) -> Result<T, String> {
        let Some(id) = scope.world().types().of::<T>() else { return Ok(T::default()) };
        Ok(self.look(scope, entity, id, |bytes| scope.world().decode(bytes))?.flatten().unwrap_or_default())
    }

    fn place_in_world(&mut self, scope: &Scope, entity: Entity) -> Result<Affine2, String> {
        let (mut line, mut next) = (Vec::new(), Some(entity));
        while let Some(entity) = next {
            let (position, rotation) = (self.value(scope, entity)?, self.value(scope, entity)?);
            line.push(LocalTransform { position, rotation, scale: self.value(scope, entity)? });
            next = self.parent(scope, entity);
        }
        Ok(compose(line.into_iter()))
    }

    fn place_under(&mut self, scope: &Scope, child: Entity, parent: Entity) -> Result<LocalTransform, String> {
        if scope.part.is_some() {
            return Err("a `parallel` system cannot keep an entity in its place when it changes the parent".into());
        }
        LocalTransform::between(self.place_in_world(scope, parent)?, self.place_in_world(scope, child)?)
            .ok_or_else(|| format!("entity {child} cannot keep its place under {parent}, whose scale is zero"))
    }

    /// An entity's place in the world tells of the places of all above it.
    fn admit_reading_place(&mut self, scope: &Scope, entity: Entity) -> Result<()> {
        let mut next = scope.links.permit.of().map(|_| entity);
        while let Some(entity) = next {
            let local = [
                scope.engine_type::<Position2D>()?,
                scope.engine_type::<Rotation2D>()?,
                scope.engine_type::<Scale2D>()?,
            ];
            local.into_iter().try_for_each(|id| self.admit_read(scope, entity, id))?;
            next = self.parent(scope, entity);
        }
        Ok(())
    }

    /// Writes a component that is not out. One that the entity lacks is added only if it would make a difference.
    fn put<T: Component + PartialEq>(&mut self, scope: &Scope, entity: Entity, value: T) -> Result<()> {
        let id = scope.engine_type::<T>()?;
        scope.admit(Deed::Write(id, self.whose(scope, entity)))?;
        self.charge(scope, size_of::<T>())?;
        match self.find(scope, entity, id) {
            Found::Queued(target) => target.copy_from_slice(bytes_of(&value)),
            Found::Stored(batch, row) => {
                self.values.row_mut(&scope.shared, batch, id, row).copy_from_slice(bytes_of(&value));
            }
            Found::Nowhere if value != T::default() => {
                self.admit_toggle(scope, entity, id, true)?;
                self.commands.insert_bytes(entity, id, bytes_of(&value));
            }
            Found::Nowhere | Found::Out => {}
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
        if keep_place {
            [child, parent].into_iter().try_for_each(|entity| changes.admit_reading_place(scope, entity))?;
            let LocalTransform { position, rotation, scale } = match changes.place_under(scope, child, parent) {
                Ok(local) => local,
                Err(error) => return Ok(Err(error)),
            };
            changes.put(scope, child, position)?;
            changes.put(scope, child, rotation)?;
            changes.put(scope, child, scale)?;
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
