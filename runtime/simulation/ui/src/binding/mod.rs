//! Widgets that show, and change, the fields of components and resources.
//!
//! A binding is looked up by its names each time that it is used, so it outlasts any swap or migration.

mod check;
mod format;
mod path;
mod value;

pub(crate) use check::Misfit;
pub use check::{check_binding, check_targets};
pub(crate) use format::{Shown, format};
pub(crate) use value::Value;

use caffeine_diagnostics::excerpt;
use caffeine_ecs::{TypeId, World};
use caffeine_package::Right;
use caffeine_scene::Deed;
use caffeine_schema::{Entity, Role};

use self::path::{Miss, Place};
use crate::owner::Owner;
use crate::types::UIBinding;

/// Why a binding has no value.
pub(crate) enum Failure<'a> {
    /// Its entity is gone, or its list is too short, which is no mistake.
    Absent,
    /// No entity has the component. With whether the binding has a target.
    Lacking(TypeId, bool),
    Name(&'a str, Miss<'a>),
    Forbidden(TypeId, Entity),
}

impl Failure<'_> {
    pub(crate) fn describe(&self, owner: &Owner, world: &World) -> String {
        match *self {
            Self::Absent => "what a binding names is not there".into(),
            Self::Lacking(id, has_target) => {
                let name = excerpt(world.types()[id].shape.name());
                match has_target {
                    true => format!("a binding shows nothing, as its `target` has no `{name}`"),
                    false => {
                        format!("a binding shows nothing, as it has no `target` and nothing above it has `{name}`")
                    }
                }
            }
            Self::Name(path, miss) => miss.describe(path, world.types()),
            Self::Forbidden(id, entity) => {
                let refusal = owner.permit.admit(Deed::Read(id, owner.whose(entity, world)), world.types());
                format!("a binding shows nothing, as {}", refusal.err().unwrap_or_default())
            }
        }
    }
}

/// A field of a resource, or of one entity's component.
#[derive(Clone, Copy)]
pub(crate) struct Source<'w> {
    place: Place<'w>,
    /// None for a resource.
    entity: Entity,
    pub(crate) value: Value<'w>,
}

/// What a binding leads to, all of which its widget's owner may read.
#[derive(Clone, Copy)]
pub(crate) struct Bound<'w> {
    pub(crate) field: Source<'w>,
    pub(crate) max: Option<Source<'w>>,
    pub(crate) format: &'w str,
}

impl<'w> Bound<'w> {
    /// Nothing if the widget has no binding.
    pub(crate) fn of(widget: Entity, owner: &Owner, game: &str, world: &'w World) -> Option<Result<Self, Failure<'w>>> {
        let binding = world.get::<UIBinding>(widget).filter(|binding| !binding.field.is_empty())?;
        let (types, packages) = (world.types(), [owner.name(), game]);
        let source = |path: &'w str, found: Result<Place<'w>, Miss<'w>>| {
            let place = found.map_err(|miss| Failure::Name(path, miss))?;
            Source::at(place, holder(place.id, binding.target, widget, owner, world)?, owner, world)
        };
        let bound = source(&binding.field, Place::find(types, &packages, &binding.field)).and_then(|field| {
            let max = Some(binding.max.as_str()).filter(|max| !max.is_empty());
            let max = max.map(|max| source(max, field.place.find_beside(types, &packages, max))).transpose()?;
            Ok(Self { field, max, format: &binding.format })
        });
        Some(bound)
    }

    /// Whether a copy in the widget's component, of type `copy`, would show a mod what it may not read.
    pub(crate) fn is_secret(&self, widget: Entity, copy: TypeId, owners: &[Owner], world: &World) -> bool {
        let may_read_all = |other: &Owner| {
            [Some(self.field), self.max].iter().flatten().all(|it| other.may_read(it.place.id, it.entity, world))
        };
        owners.iter().any(|other| other.may_read(copy, widget, world) && !may_read_all(other))
    }

    /// Says why the control `widget`, whose component is of type `control`, cannot change its field.
    pub(crate) fn check_writable(
        &self,
        (widget, control): (Entity, TypeId),
        owner: &Owner,
        owners: &[Owner],
        world: &World,
    ) -> Result<(), String> {
        let (Source { place, entity, .. }, types) = (self.field, world.types());
        owner.permit.admit(Deed::Write(place.id, owner.whose(entity, world)), types)?;
        // A mod that may write a slider decides its range, and so what the player's next touch writes.
        let name = types[place.id].shape.name();
        let is_denied =
            |other: &Owner| other.permit.of().is_some_and(|of| !of.grants().policy_allows(Right::Write, name));
        let meddles =
            |other: &&Owner| other.may_write(control, widget, world) && !other.may_write(place.id, entity, world);
        match owners.iter().filter(meddles).find(|other| is_denied(other)) {
            Some(other) => Err(format!(
                "the mod `{}` may write the control, and the game does not grant it `write:{}`",
                other.name(),
                excerpt(name)
            )),
            None => Ok(()),
        }
    }
}

/// The entity whose component a binding means.
fn holder<'w>(id: TypeId, target: Entity, widget: Entity, owner: &Owner, world: &World) -> Result<Entity, Failure<'w>> {
    if world.types()[id].shape.schema().role == Role::Resource {
        return Ok(Entity::NONE);
    }
    if !target.is_none() {
        return Some(target).filter(|&target| world.contains(target)).ok_or(Failure::Absent);
    }
    // Whether an entity has a component is itself something to read, so the search ends at the first that is closed.
    let line = std::iter::successors(Some(widget), |&entity| world.parent(entity));
    let ends_here = |&entity: &Entity| !owner.may_read(id, entity, world) || world.get_bytes(entity, id).is_some();
    line.take(2 * crate::tree::MAX_DEPTH).find(ends_here).ok_or(Failure::Lacking(id, false))
}

impl<'w> Source<'w> {
    fn at(place: Place<'w>, entity: Entity, owner: &Owner, world: &'w World) -> Result<Self, Failure<'w>> {
        if !owner.may_read(place.id, entity, world) {
            return Err(Failure::Forbidden(place.id, entity));
        }
        let whole = whole(place.id, entity, world).ok_or(Failure::Lacking(place.id, true))?;
        let value = place.value_in(whole).ok_or(Failure::Absent)?;
        Ok(Self { place, entity, value })
    }

    /// Works out a new value of the whole component or resource. Nothing if `change` finds the field unfit.
    pub(crate) fn changed(&self, world: &World, change: impl FnOnce(Value<'_>, &mut [u8]) -> bool) -> Option<Write> {
        let mut bytes = whole(self.place.id, self.entity, world)?.to_vec();
        let fits = !self.place.is_count && change(self.value, &mut bytes[self.place.range()]);
        fits.then_some(Write { id: self.place.id, entity: self.entity, bytes })
    }
}

fn whole(id: TypeId, entity: Entity, world: &World) -> Option<&[u8]> {
    if entity.is_none() { Some(world.resource_bytes(id)) } else { world.get_bytes(entity, id) }
}

/// A new value of a component or a resource.
pub(crate) struct Write {
    id: TypeId,
    entity: Entity,
    bytes: Vec<u8>,
}

impl Write {
    pub(crate) fn apply(self, world: &mut World) {
        match self.entity {
            Entity::NONE => world.set_resource_bytes(self.id, &self.bytes),
            entity => _ = world.insert_bytes(entity, self.id, &self.bytes),
        }
    }
}
