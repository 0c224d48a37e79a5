//! Changes the schemas of a living world, in a way that can be undone after it has run on.

use super::World;
use crate::events::OldEvents;
use crate::registry::TypeId;
use crate::schema::{Conversion, Plan, SchemaError, Shape};
use crate::storage::{Archetype, Column, Page, Place, page_rows};
use caffeine_diagnostics::warn;
use caffeine_schema::{Entity, Role};
use std::sync::Arc;

/// What [`World::migrate`] changed, with the old values. Dropping it makes the change final.
#[derive(Default)]
#[must_use]
pub struct Migration {
    added: Vec<TypeId>,
    claimed: Vec<TypeId>,
    changed: Vec<Change>,
}

struct Change {
    id: TypeId,
    old: Arc<Shape>,
    /// Absent where there were no values to convert, and so any change was allowed.
    back: Option<Plan>,
    column: Column,
    /// The entities of each batch of `column`, with its first place.
    holders: Vec<(Place, Vec<Entity>)>,
    loose: Loose,
}

/// The values of a type that are not in columns.
#[derive(Default)]
struct Loose {
    /// Empty for the default.
    resource: Page,
    events: OldEvents,
}

#[doc(hidden)]
impl World {
    /// Makes these the current versions of their types, matched by name or by an earlier name. New ones are added, and
    /// the values of the others are converted. If one cannot be, nothing changes.
    pub fn migrate(&mut self, shapes: &[Arc<Shape>]) -> Result<Migration, SchemaError> {
        let mut migration = Migration::default();
        for shape in shapes {
            if let Err(error) = self.migrate_type(shape, shapes, &mut migration) {
                self.revert(migration);
                return Err(error);
            }
        }
        for shape in shapes {
            if let Some(id) = self.types.find(shape.name()).filter(|&id| self.types[id].unclaimed) {
                self.types.set_unclaimed(id, false);
                migration.claimed.push(id);
            }
        }
        Ok(migration)
    }

    /// Adds a type, which takes over the values that a saved game has left under one of its names. Those that it
    /// cannot hold are kept under another, since the callers have no way to refuse.
    pub(super) fn claim_or_define(&mut self, shape: Arc<Shape>) -> Result<TypeId, SchemaError> {
        let earlier = || shape.schema().renamed_from.iter().find_map(|name| self.types.find(name));
        let saved = self.types.find(shape.name()).or_else(earlier).filter(|&id| self.types[id].unclaimed);
        let Some(id) = saved else { return self.define(shape) };
        let Err(error) = self.migrate(std::slice::from_ref(&shape)) else { return Ok(id) };
        let mut aside = self.types[id].shape.schema().clone();
        let stem = aside.name[..aside.name.floor_char_boundary(100)].to_owned();
        let mut spare = (1..).map(|number| format!("{stem}-saved-{number}"));
        aside.name = spare.find(|name| self.types.find(name).is_none()).expect("the types are finite");
        warn!("ecs", "the saved values are kept as `{}`, since they do not fit {error}", aside.name);
        self.types.replace(id, Arc::new(Shape::new(aside)?));
        self.define(shape)
    }

    fn migrate_type(&mut self, new: &Arc<Shape>, all: &[Arc<Shape>], done: &mut Migration) -> Result<(), SchemaError> {
        let abandoned = |name: &&String| all.iter().all(|shape| shape.name() != *name);
        let earlier = || new.schema().renamed_from.iter().filter(abandoned).find_map(|name| self.types.find(name));
        let Some(id) = self.types.find(new.name()).or_else(earlier) else {
            done.added.push(self.define(new.clone())?);
            return Ok(());
        };
        let old = self.types[id].shape.clone();
        if old.schema() == new.schema() {
            return Ok(());
        }
        if self.types[id].native {
            return Err(SchemaError::new(old.name(), "it belongs to the engine, and cannot change"));
        }
        let (was, is) = (old.schema().role, new.schema().role);
        if was != is {
            return Err(SchemaError::new(
                new.name(),
                format!("its role changed from {was} to {is}; give it a new name"),
            ));
        }
        let has_values = is == Role::Resource
            || self.events.pending(id) > 0
            || self.archetypes.all.iter().any(|archetype| archetype.has(id) && !archetype.entities.is_empty());
        let forward = match Plan::new(&old, new, Conversion::Migrate) {
            Err(error) if has_values => return Err(error),
            plan => plan.ok(),
        };
        let back = Plan::new(new, &old, Conversion::Revert).ok();
        // The way forward alone is a copy also when a dropped field has become padding.
        if [&forward, &back].iter().all(|plan| plan.as_ref().is_some_and(Plan::is_copy)) {
            // Only names or defaults differ, so the values stay where they are.
            self.types.replace(id, new.clone());
            let (column, holders) = (Column::new(old.size()), Vec::new());
            done.changed.push(Change { id, old, back, column, holders, loose: Loose::default() });
            return Ok(());
        }
        let mut holders = Vec::new();
        for archetype in self.archetypes_with(id) {
            holders.extend(archetype.all_spans().map(|(first, rows)| (first, archetype.entities[rows].to_vec())));
        }
        let column = self.convert_column(id, new, forward.as_ref(), self.defaults(id, new));
        let loose = self.retype(id, new, forward.as_ref(), Loose::default());
        done.changed.push(Change { id, old, back, column, holders, loose });
        Ok(())
    }

    /// Goes back to the old schemas. Fields that both versions have keep their present values, and dropped fields get
    /// back those that they had. Added types are removed.
    pub fn revert(&mut self, migration: Migration) {
        for Change { id, old, back, column, holders, loose } in migration.changed.into_iter().rev() {
            let mut restored = self.defaults(id, &old);
            for (first, entities) in &holders {
                for (row, &entity) in entities.iter().enumerate() {
                    if let Some(now) = self.entities.locate(entity).filter(|&now| restored.page(now).is_some()) {
                        restored.values_mut(now, 1).copy_from_slice(column.values(first.plus(row), 1));
                    }
                }
            }
            self.convert_column(id, &old, back.as_ref(), restored);
            self.retype(id, &old, back.as_ref(), loose);
        }
        migration.claimed.into_iter().for_each(|id| self.types.set_unclaimed(id, true));
        for id in migration.added {
            let holders: Vec<_> = self.entities().filter(|&entity| self.get_bytes(entity, id).is_some()).collect();
            for entity in holders {
                self.remove_id(entity, id);
            }
            self.events.discard(id);
            self.resources[id.index()] = Page::default();
            self.types.forget(id);
        }
    }

    /// Converts what is not in columns, and returns it as it was. The plan is applied over `base`.
    fn retype(&mut self, id: TypeId, shape: &Arc<Shape>, plan: Option<&Plan>, base: Loose) -> Loose {
        let events = self.events.convert(id, shape, plan, &base.events);
        self.types.replace(id, shape.clone());
        if shape.schema().role != Role::Resource {
            return Loose { resource: Page::default(), events };
        }
        let mut value = if base.resource.is_empty() { Page::from_bytes(shape.default_value()) } else { base.resource };
        if let Some(plan) = plan {
            plan.apply(&self.resources[id.index()], &mut value);
            shape.sanitize(&mut value);
        }
        Loose { resource: std::mem::replace(&mut self.resources[id.index()], value), events }
    }

    fn archetypes_with(&self, id: TypeId) -> impl Iterator<Item = &Archetype> {
        self.archetypes.all.iter().filter(move |archetype| archetype.has(id))
    }

    /// A column with the default of `shape` for every entity that has the type.
    fn defaults(&self, id: TypeId, shape: &Shape) -> Column {
        let mut column = Column::new(shape.size());
        let is_zero = shape.default_value().iter().all(|&byte| byte == 0);
        for (first, rows) in self.archetypes_with(id).flat_map(Archetype::all_spans) {
            let mut page = Page::new(page_rows(rows.end - 1) * shape.size());
            if !is_zero {
                let values = page.chunks_exact_mut(shape.size()).take(rows.len());
                values.for_each(|value| value.copy_from_slice(shape.default_value()));
            }
            column.replace(first, Some(page));
        }
        column
    }

    /// Converts a column, and returns it as it was. The plan is applied over `base`, which is from `defaults`.
    fn convert_column(&mut self, id: TypeId, shape: &Shape, plan: Option<&Plan>, mut base: Column) -> Column {
        if let Some(plan) = plan {
            for (first, rows) in self.archetypes_with(id).flat_map(Archetype::all_spans) {
                let values = base.values_mut(first, rows.len());
                plan.apply(self.columns[id].values(first, rows.len()), values);
                shape.sanitize(values);
            }
        }
        self.archetypes.all.iter_mut().filter(|archetype| archetype.has(id)).for_each(Archetype::forget_room);
        std::mem::replace(&mut self.columns[id], base)
    }
}
