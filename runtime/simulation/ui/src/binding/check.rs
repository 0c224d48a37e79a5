//! Mistakes in bindings, for the log and for `caffeine check`.

use std::fmt;

use caffeine_diagnostics::excerpt;
use caffeine_ecs::{TypeId, Types, World};
use caffeine_package::Library;
use caffeine_schema::{Entity, Kind as FieldKind};

use super::format::{holes, name_of};
use super::path::Place;
use super::{Bound, Failure};
use crate::owner::{self, Owner};
use crate::tree::Kind;
use crate::types::UIBinding;

/// Says what is wrong with the binding of an entity with these components, if anything is. Its names may leave out
/// those of `packages`.
pub fn check_binding(
    binding: &UIBinding,
    components: &[TypeId],
    types: &Types,
    packages: &[&str],
) -> Result<(), String> {
    if binding.field.is_empty() {
        return Ok(());
    }
    let field = Place::find(types, packages, &binding.field).map_err(|miss| miss.describe(&binding.field, types))?;
    if !binding.max.is_empty() {
        field.find_beside(types, packages, &binding.max).map_err(|miss| miss.describe(&binding.max, types))?;
    }
    let misfit = Kind::among(components, types).and_then(|widget| Misfit::of(widget, field.kind, binding));
    misfit.map_or(Ok(()), |misfit| Err(misfit.to_string()))
}

/// Tells of each binding that finds no entity with its component, in a scene as its file makes it.
pub fn check_targets(world: &World, library: &Library) -> Vec<String> {
    let (owners, game, mut causes) = (Vec::from_iter(Owner::all(library)), &library.game().manifest().name, Vec::new());
    world.read::<Entity>().with::<UIBinding>().for_each(|widget| {
        let owner = owners.iter().find(|owner| owner.name() == owner::name_of(widget, world));
        if let Some(owner) = owner.filter(|_| Kind::of(widget, world).is_some_and(|kind| !kind.is_container()))
            && let Some(Err(failure @ Failure::Lacking(..))) = Bound::of(widget, owner, game, world)
        {
            causes.push(failure.describe(owner, world) + " (unless a guest sees to that)");
        }
    });
    causes
}

/// A binding that finds its field, and cannot show it as was meant.
#[derive(Clone, Copy, Hash)]
pub(crate) struct Misfit<'a> {
    path: &'a str,
    /// The part of the format that is at fault, if any.
    hole: Option<&'a str>,
    cause: &'static str,
}

impl<'a> Misfit<'a> {
    pub(crate) fn of(widget: Kind, field: &FieldKind, binding: &'a UIBinding) -> Option<Self> {
        let is_number = !matches!(field, FieldKind::Text(_) | FieldKind::Entity | FieldKind::Asset)
            && !matches!(field, FieldKind::Record(_) | FieldKind::Array { .. })
            && field.floats().is_none_or(|count| count == 1);
        let is_gauge = matches!(widget, Kind::Slider | Kind::ProgressBar);
        let of_field = match widget {
            _ if is_gauge && !is_number => Some("a slider or a bar shows only a number"),
            Kind::Checkbox if !is_number => Some("a checkbox changes only a flag or a number"),
            Kind::UIImage if *field != FieldKind::Asset && !is_number => {
                Some("an image shows only an asset or a count")
            }
            _ => None,
        };
        let of_hole = |hole| match name_of(hole) {
            None => Some("is no hole; those are `{}`, `{max}`, `{percent}` and `{time}`, with digits as in `{:05.1}`"),
            Some("percent" | "time") if !is_number => Some("needs a number"),
            Some("max") if !is_gauge && binding.max.is_empty() => Some("needs the binding's `max`"),
            Some(_) => None,
        };
        let in_format = || holes(&binding.format).find_map(|hole| Some((Some(hole), of_hole(hole)?)));
        let (hole, cause) = of_field.map(|cause| (None, cause)).or_else(in_format)?;
        Some(Self { path: &binding.field, hole, cause })
    }
}

impl fmt::Display for Misfit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (path, cause) = (excerpt(self.path), self.cause);
        match self.hole {
            Some(hole) => write!(f, "in the format for `{path}`, `{{{}}}` {cause}", excerpt(hole)),
            None => write!(f, "cannot bind to `{path}`: {cause}"),
        }
    }
}
