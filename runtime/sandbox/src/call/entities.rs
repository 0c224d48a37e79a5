//! Entities one at a time.

use super::changes::{Changes, LateWrite};
use super::{Call, Part, Scope, scope, viewed};
use crate::links::View;
use caffeine_ecs::{Batch, MAX_ENTITIES, TypeId};
use caffeine_scene::{Deed, Whose};
use caffeine_schema::{Entity, Role};
use wasmtime::{Result, ensure};

const MAX_SPAWNS: usize = 1 << 21;

/// Where the present value of an entity's component is.
pub(super) enum Found<'a> {
    Nowhere,
    Queued(&'a mut [u8]),
    Stored(Batch, usize),
    /// In a writable column that the guest holds.
    Out,
}

impl Changes {
    pub(super) fn find(&mut self, scope: &Scope, entity: Entity, id: TypeId) -> Found<'_> {
        let world = scope.world();
        if !self.is_alive(scope, entity) {
            return Found::Nowhere;
        }
        if let Some(queued) = self.commands.pending(entity, id) {
            return queued.map_or(Found::Nowhere, Found::Queued);
        }
        match world.batch_of(entity).filter(|&(batch, _)| world.batch_column(batch, id).is_some()) {
            Some((batch, _)) if scope.part.is_none() && self.values.is_out(batch, id) => Found::Out,
            Some((batch, row)) => Found::Stored(batch, row),
            None => Found::Nowhere,
        }
    }

    /// Gives `look` the present value of a component, as it is stored. It is an error while the row is out.
    pub(super) fn look<R>(
        &mut self,
        scope: &Scope,
        entity: Entity,
        id: TypeId,
        look: impl FnOnce(&[u8]) -> R,
    ) -> Result<Option<R>, String> {
        let stored = match self.find(scope, entity, id) {
            Found::Nowhere => None,
            Found::Out => return Err(scope.busy(entity, id)),
            Found::Queued(value) => Some(&*value),
            Found::Stored(batch, row) => (self.values.row(batch, id, row))
                .filter(|_| scope.part.is_none())
                .or_else(|| scope.world().get_bytes(entity, id)),
        };
        Ok(stored.map(look))
    }

    fn component_to_change<'a>(&self, scope: &'a Scope, entity: Entity, component: u32) -> Result<&'a View> {
        let view = scope.view(component, Role::Component)?;
        scope.admit(Deed::Write(view.id, self.whose(scope, entity)))?;
        Ok(view)
    }

    /// Batches take ids in turns, so that an id follows from the batch and not from which worker came first.
    pub(super) fn next_id(&mut self, scope: &Scope) -> Result<Entity> {
        ensure!(
            self.spawns < scope.room_for_spawns(),
            "too many spawns: the limits are {MAX_SPAWNS} in a call, shared among its batches, and {MAX_ENTITIES} in a world"
        );
        let Part { index, count } = scope.part.unwrap_or(Part { index: 0, count: 1 });
        let entity = scope.world().peek_id(self.spawns * count + index);
        self.spawns += 1;
        Ok(entity)
    }
}

impl Scope {
    pub(super) fn room_for_spawns(&self) -> usize {
        self.share(MAX_ENTITIES.saturating_sub(self.world().entity_count()).min(MAX_SPAWNS))
    }

    fn busy(&self, entity: Entity, id: TypeId) -> String {
        format!(
            "`{}` of entity {entity} is being written by a walk over a query; \
             use the value that the walk gives, or get and set it before or after the walk",
            self.world().types()[id].shape.name()
        )
    }
}

impl Call {
    pub(crate) fn spawn(&mut self, components: &[u32], mut values: &[u8]) -> Result<Entity> {
        let (scope, changes) = (scope(&self.scope)?, &mut self.changes);
        let entity = changes.next_id(scope)?;
        changes.charge(scope, 0)?;
        changes.commands.spawn_bytes(entity);
        let mut has_parent = false;
        for &component in components {
            let view = scope.view(u32::from_le(component), Role::Component)?;
            scope.admit(Deed::Attach(view.id, Whose::Own))?;
            changes.charge(scope, view.write.target_size())?;
            let value = values.split_off(..view.write.source_size().min(values.len())).unwrap_or_default();
            scope.check_length(view, value, 1)?;
            view.write.apply(value, changes.commands.add_bytes(view.id, scope.default_value(view)));
            has_parent |= view.id == TypeId::PARENT;
        }
        if let Some(tag) = scope.links.permit.tag() {
            changes.commands.add_bytes(tag, scope.world().types()[tag].shape.default_value());
            let given = components.iter().map(|&component| scope.links.views[u32::from_le(component) as usize].id);
            changes.charge_birth(scope, entity, given.chain([tag]))?;
        }
        if has_parent {
            changes.adopt_newborn(scope, entity)?;
        }
        ensure!(values.is_empty(), "a spawn has {} bytes more than its components take", values.len());
        Ok(entity)
    }

    pub(crate) fn despawn(&mut self, entity: Entity) -> Result<()> {
        let scope = scope(&self.scope)?;
        if self.changes.is_alive(scope, entity) {
            self.changes.admit_despawn(scope, entity)?;
            self.changes.charge(scope, 0)?;
            self.changes.despawn(scope, entity);
        }
        Ok(())
    }

    pub(crate) fn is_alive(&mut self, entity: Entity) -> Result<bool> {
        Ok(self.changes.is_alive(scope(&self.scope)?, entity))
    }

    pub(crate) fn has(&mut self, entity: Entity, component: u32) -> Result<bool> {
        let scope = scope(&self.scope)?;
        let view = scope.view(component, Role::Component)?;
        self.changes.admit_read(scope, entity, view.id)?;
        Ok(!matches!(self.changes.find(scope, entity, view.id), Found::Nowhere))
    }

    pub(crate) fn get(&mut self, entity: Entity, component: u32) -> Result<Result<Option<Vec<u8>>, String>> {
        let scope = scope(&self.scope)?;
        let view = scope.view(component, Role::Component)?;
        self.changes.admit_read(scope, entity, view.id)?;
        Ok(self.changes.look(scope, entity, view.id, |stored| viewed(&view.read, stored, 1, &mut self.bytes).to_vec()))
    }

    pub(crate) fn set(&mut self, entity: Entity, component: u32, value: &[u8]) -> Result<Result<bool, String>> {
        let scope = scope(&self.scope)?;
        let view = self.changes.component_to_change(scope, entity, component)?;
        scope.check_length(view, value, 1)?;
        if scope.part.is_some() {
            return Ok(Err(
                "a `parallel` system cannot `set`; `insert` changes a component once all batches have run".into()
            ));
        }
        if view.id == TypeId::PARENT {
            let has_one = self.changes.parent(scope, entity).is_some();
            return Ok(if has_one {
                self.changes.write_parent(scope, entity, view, value)?.map(|()| true)
            } else {
                Ok(false)
            });
        }
        let target = match self.changes.find(scope, entity, view.id) {
            Found::Nowhere => return Ok(Ok(false)),
            Found::Out => return Ok(Err(scope.busy(entity, view.id))),
            Found::Queued(target) => target,
            Found::Stored(batch, row) => self.changes.values.row_mut(&scope.shared, batch, view.id, row),
        };
        view.write.apply(value, target);
        Ok(Ok(true))
    }

    pub(crate) fn insert(&mut self, entity: Entity, component: u32, value: &[u8]) -> Result<()> {
        // Replacing a component is no structural change, so where `set` can do it, later walks see it.
        if scope(&self.scope)?.part.is_none() && self.set(entity, component, value)? == Ok(true) {
            return Ok(());
        }
        let (scope, changes) = (scope(&self.scope)?, &mut self.changes);
        let view = changes.component_to_change(scope, entity, component)?;
        scope.check_length(view, value, 1)?;
        if !changes.is_alive(scope, entity) {
            return Ok(());
        }
        if view.id == TypeId::PARENT {
            return changes.write_parent(scope, entity, view, value)?.map_err(wasmtime::Error::msg);
        }
        changes.charge(scope, view.write.target_size().max(value.len()))?;
        match changes.find(scope, entity, view.id) {
            Found::Queued(target) => view.write.apply(value, target),
            Found::Nowhere => {
                changes.admit_toggle(scope, entity, view.id, true)?;
                view.write.apply(value, changes.commands.insert_bytes(entity, view.id, scope.default_value(view)))
            }
            Found::Out | Found::Stored(..) => {
                let value = changes.keep(value);
                changes.late.push(LateWrite { entity, view: component, value });
            }
        }
        Ok(())
    }

    pub(crate) fn remove(&mut self, entity: Entity, component: u32) -> Result<()> {
        let scope = scope(&self.scope)?;
        let view = self.changes.component_to_change(scope, entity, component)?;
        if !self.changes.is_alive(scope, entity) {
            return Ok(());
        }
        if view.id == TypeId::PARENT {
            return self.changes.link(scope, entity, Entity::NONE);
        }
        self.changes.admit_toggle(scope, entity, view.id, false)?;
        self.changes.charge(scope, 0)?;
        self.changes.commands.remove_id(entity, view.id);
        Ok(())
    }

    pub(crate) fn find(&self, name: &str) -> Result<Option<Entity>> {
        let scope = scope(&self.scope)?;
        let found = scope.world().find(name);
        self.changes.admit_read(scope, found.unwrap_or_default(), TypeId::NAME)?;
        Ok(found)
    }

    pub(crate) fn entity_count(&self) -> Result<usize> {
        Ok(scope(&self.scope)?.world().entity_count())
    }
}
