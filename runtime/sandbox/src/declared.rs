//! A guest's declaration, checked and with its own types named after its package.

use crate::error::LoadError;
use crate::program::short;
use crate::settings::GuestSettings;
use caffeine_diagnostics::excerpt;
use caffeine_ecs::{SchemaError, Shape};
use caffeine_package::ModLimits;
use caffeine_schema::{Declaration, Role, Schema, SystemDeclaration};
use std::sync::Arc;

const MAX_TYPES: usize = 1024;
const MAX_SYSTEMS: usize = 1024;
/// Of a system's queries, inboxes and orderings, and of a query's terms and filters.
const MAX_PARTS: usize = 64;
/// Over the defaults of all its types.
const MAX_TYPE_BYTES: usize = 32 << 20;

/// What a guest's `declare` gave.
#[derive(Default)]
pub struct Declared {
    /// Its own types, and its views of others'.
    pub shapes: Vec<Arc<Shape>>,
    /// [`Guest::run`](crate::Guest::run) takes an index into these.
    pub systems: Vec<SystemDeclaration>,
}

impl Declared {
    pub(crate) fn parse(json: &str, settings: &GuestSettings) -> Result<Self, LoadError> {
        let invalid = |error: serde_json::Error| LoadError::Declaration(short(&error.to_string()));
        let value: serde_json::Value = serde_json::from_str(json).map_err(invalid)?;
        if let Some(version) = value["version"].as_u64().filter(|&version| version != u64::from(Declaration::VERSION)) {
            let cause = format!("its format has version {version}, and this engine reads {}", Declaration::VERSION);
            return Err(LoadError::Declaration(format!("{cause}; update Caffeine")));
        }
        // From the text again, so that an error has a line and a column.
        let Declaration { types, systems, .. } = serde_json::from_str(json).map_err(invalid)?;
        let bytes =
            types.iter().fold(0_usize, |sum, schema| sum.saturating_add(schema.layout.size.min(MAX_TYPE_BYTES / 4)));
        if types.len() > MAX_TYPES || systems.len() > MAX_SYSTEMS || bytes > MAX_TYPE_BYTES {
            let limits = format!("{MAX_TYPES} types of {} MiB in all, and {MAX_SYSTEMS} systems", MAX_TYPE_BYTES >> 20);
            return Err(LoadError::Declaration(format!("the limits are {limits}")));
        }

        if let Some(quotas) = settings.quotas() {
            let own = types.iter().filter(|schema| !schema.view).count();
            for (count, most, key) in [(own, quotas.types, "types"), (systems.len(), quotas.systems, "systems")] {
                if count > most as usize {
                    let cause = format!("it has {count} {key}, and the limit is {most}{}", ModLimits::cure(key));
                    return Err(LoadError::Declaration(cause));
                }
            }
        }

        let mut shapes: Vec<Arc<Shape>> = Vec::new();
        for schema in types {
            let shape = Shape::new(qualified(schema, &settings.package)?)?;
            if !shape.schema().view && shapes.iter().any(|other| !other.schema().view && other.name() == shape.name()) {
                return Err(SchemaError::new(shape.name(), "the guest has two types of this name").into());
            }
            shapes.push(Arc::new(shape));
        }
        for system in &systems {
            check_system(system, &shapes)
                .map_err(|cause| LoadError::Declaration(format!("system `{}` {cause}", excerpt(&system.name))))?;
        }
        Ok(Self { shapes, systems })
    }
}

fn qualified(mut schema: Schema, package: &str) -> Result<Schema, SchemaError> {
    if !schema.view {
        for name in schema.renamed_from.iter_mut().chain([&mut schema.name]) {
            if name.is_empty() || name.contains('.') {
                return Err(SchemaError::new(&excerpt(name), "a guest's own type is named without its package"));
            }
            *name = format!("{package}.{name}");
        }
    }
    Ok(schema)
}

fn check_system(system: &SystemDeclaration, shapes: &[Arc<Shape>]) -> Result<(), String> {
    let is_word = |name: &str| name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
    if !(1..=64).contains(&system.name.len()) || !is_word(&system.name) {
        return Err("needs a name of 1 to 64 letters, digits, `_` and `-`".into());
    }
    let queries = system.queries.iter().flat_map(|query| [query.terms.len(), query.with.len(), query.without.len()]);
    let lists = [system.queries.len(), system.events.len(), system.before.len(), system.after.len()];
    if queries.chain(lists).any(|count| count > MAX_PARTS) {
        return Err(format!("has a list of more than {MAX_PARTS} items"));
    }
    if system.before.iter().chain(&system.after).chain(&system.replaces).any(|other| other.len() > 256) {
        return Err("is ordered against a name that no system can have".into());
    }
    let name = |index: u32, role: Role| match shapes.get(index as usize) {
        Some(shape) if shape.schema().role == role => Ok(shape.name()),
        Some(shape) => Err(format!("uses `{}`, which is no {role}", shape.name())),
        None => Err(format!("uses type {index}, and only {} are declared", shapes.len())),
    };
    system.events.iter().try_for_each(|&event| name(event, Role::Event).map(drop))?;
    if system.parallel && system.queries.is_empty() {
        return Err("is `parallel`, and so needs a query to split into batches".into());
    }
    for (index, query) in system.queries.iter().enumerate() {
        query.with.iter().chain(&query.without).try_for_each(|&filter| name(filter, Role::Component).map(drop))?;
        let names: Vec<_> =
            query.terms.iter().map(|term| name(term.component, Role::Component)).collect::<Result<_, _>>()?;
        for (_, written) in query.terms.iter().zip(&names).filter(|(term, _)| term.write) {
            if system.parallel && index > 0 {
                return Err(format!("is `parallel`, so only its first query may write; another writes `{written}`"));
            }
            if names.iter().filter(|&name| name == written).count() > 1 {
                return Err(format!("has a query that writes `{written}` and also names it again"));
            }
        }
    }
    Ok(())
}

/// The types that a set of guests defines, for [`World::migrate`](caffeine_ecs::World::migrate).
///
/// Values are stored as their first definer lays them out, so that its columns cross the boundary with one copy.
/// Guests of one package may define the same type, which then has the fields of them all.
pub fn definitions<'a>(guests: impl IntoIterator<Item = &'a Declared>) -> Result<Vec<Arc<Shape>>, SchemaError> {
    let mut defined: Vec<Arc<Shape>> = Vec::new();
    for shape in guests.into_iter().flat_map(|guest| &guest.shapes).filter(|shape| !shape.schema().view) {
        let Some(first) = defined.iter_mut().find(|first| first.name() == shape.name()) else {
            defined.push(shape.clone());
            continue;
        };
        let mut schema = first.schema().clone();
        for field in &shape.schema().layout.fields {
            let is_it = |known: &caffeine_schema::Field| {
                known.name == field.name
                    || known.renamed_from.contains(&field.name)
                    || field.renamed_from.contains(&known.name)
            };
            if !schema.layout.fields.iter().any(is_it) {
                schema.layout.push(field.clone());
            }
        }
        if schema != *first.schema() {
            *first = Arc::new(Shape::new(schema)?);
        }
    }
    Ok(defined)
}
