//! From an object's properties to the fields of its entity.

use super::sponsors::Sponsors;
use caffeine_assets::Assets;
use caffeine_diagnostics::excerpt;
use caffeine_ecs::{References, TypeId, World};
use caffeine_graphics::tiles::{Instance, Map};
use caffeine_scene::ownership;
use caffeine_schema::{Asset, Entity, Kind, Layout, Role};
use serde_json::{Value, json};
use std::cell::Cell;
use std::collections::BTreeMap;

/// How far a property's name may lead into records.
const MAX_STEPS: usize = 16;

pub(super) struct Fields<'a> {
    pub(super) assets: &'a Assets,
    pub(super) map: &'a Map,
    pub(super) objects: &'a BTreeMap<u32, Instance>,
    /// Whether the entity has lived a while, and is only to learn of objects that have been spawned again.
    pub(super) only_links: bool,
}

impl Fields<'_> {
    /// Sets what a property names. One that names nothing of the entity is only for guests to read.
    pub(super) fn set(
        &self,
        world: &mut World,
        sponsors: &mut Sponsors<'_>,
        entity: Entity,
        name: &str,
        value: &Value,
    ) -> Result<(), String> {
        let Some((id, steps)) = target(world, entity, name)? else { return Ok(()) };
        sponsors.admit(id, world)?;
        let (shape, archetypes) = (world.types()[id].shape.clone(), world.archetype_count());
        let old = world.get_bytes(entity, id);
        sponsors.charge(world, 0, if old.is_none() { shape.size() } else { 0 })?;
        let references = Linker { fields: self, has_linked: Cell::new(false) };
        let read = |value: &Value| {
            let mut nested = steps.rsplit_terminator('.').fold(value.clone(), |inner, key| json!({ key: inner }));
            name_objects(&mut nested, &shape.schema().layout);
            let mut bytes = old.unwrap_or(shape.default_value()).to_vec();
            let read = shape.read_json(&nested, &mut bytes, &references);
            read.map(|()| bytes).map_err(|error| format!("`{}`: {}", error.place(shape.name()), error.cause))
        };
        let new = match value {
            Value::Bool(is_there) if steps.is_empty() => is_there.then(|| read(&json!({}))).transpose()?,
            // Tiled has no vectors and no lists, so those are written as text.
            Value::String(text) => Some(read(value).or_else(|cause| match serde_json::from_str(text) {
                Ok(parsed) => read(&parsed),
                Err(_) => Err(cause),
            })?),
            _ => Some(read(value)?),
        };
        match new {
            _ if self.only_links && !references.has_linked.get() => {}
            Some(bytes) => _ = world.insert_bytes(entity, id, &bytes),
            None => _ = world.remove_id(entity, id),
        }
        sponsors.count_archetypes(world, archetypes);
        Ok(())
    }
}

/// In a class, Tiled's JSON has an object as a plain number.
fn name_objects(value: &mut Value, layout: &Layout) {
    for field in &layout.fields {
        match (&field.kind, value.get_mut(&*field.name)) {
            (Kind::Record(inner), Some(member)) => name_objects(member, inner),
            (Kind::Entity, Some(member)) if let Some(id) = member.as_u64() => {
                *member = if id == 0 { Value::Null } else { id.to_string().into() };
            }
            _ => {}
        }
    }
}

/// The component that a property is about, and the way to the field in it.
fn target<'a>(world: &World, entity: Entity, name: &'a str) -> Result<Option<(TypeId, &'a str)>, String> {
    let types = world.types();
    let component = |name| types.find(name).filter(|&id| types[id].shape.schema().role == Role::Component);
    let dots = || name.match_indices('.').map(|(at, _)| at);
    if dots().count() > MAX_STEPS {
        return Err("its name has too many dots".into());
    }
    let mut splits = dots().take(2).map(|at| (&name[..at], &name[at + 1..])).chain([(name, "")]);
    if let Some(found) = splits.find_map(|(head, steps)| Some((component(head)?, steps))) {
        return Ok(Some(found));
    }
    if let Some((head, field)) = name.rsplit_once('.') {
        let (head, field) = if field.starts_with(char::is_uppercase) { (name, "") } else { (head, field) };
        return types.resolve(head, Role::Component).map(|id| Some((id, field)));
    }
    // The engine's own fields, such as `layer` and `size`, are too likely to be meant otherwise.
    let mut holders = world.components(entity).iter().copied().filter(|&id| {
        let shape = &types[id].shape;
        let has_field = shape.schema().layout.fields.iter().any(|field| field.name == name);
        has_field && shape.name().contains('.') && !ownership::is_tag(shape.name())
    });
    match (holders.next(), holders.next()) {
        (Some(one), Some(other)) => {
            let [one, other] = [one, other].map(|id| types[id].shape.name());
            Err(format!("both `{one}` and `{other}` have such a field; call it `{one}.{name}`"))
        }
        (found, _) => Ok(found.map(|id| (id, name))),
    }
}

struct Linker<'a> {
    fields: &'a Fields<'a>,
    has_linked: Cell<bool>,
}

impl References for Linker<'_> {
    fn entity(&self, id: &str) -> Result<Entity, String> {
        self.has_linked.set(true);
        let found = id.parse().ok().and_then(|id| self.fields.objects.get(&id));
        found
            .map(|object| object.entity)
            .ok_or_else(|| format!("no object with the ID \"{}\" is an entity", excerpt(id)))
    }

    /// A property of the type `file` has become a path of the library by now.
    fn asset(&self, path: &str) -> Result<Asset, String> {
        let Fields { assets, map, .. } = self.fields;
        let game = &assets.package().manifest().name;
        let whole = if path.contains(':') { path.into() } else { format!("{game}:{path}") };
        let handle = |from: &String| assets.handle_for(from, &whole).map_err(|error| error.to_string());
        map.authors.iter().try_for_each(|author| handle(author).map(drop))?;
        let (asset, new) = handle(game)?;
        new.map_or(Ok(asset), |path| assets.know(path.as_str()).map_err(|error| error.to_string()))
    }
}
