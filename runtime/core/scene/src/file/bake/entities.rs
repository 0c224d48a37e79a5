//! Reads the entities and resources of one JSON file, whose prefabs have been baked.

use super::Baker;
use crate::file::load::Document;
use crate::file::template::{Builder, Draft, Setting};
use crate::file::text::{Entry, Mistake, Parser, Place};
use crate::file::{MAX_ID_BYTES, Template};
use caffeine_diagnostics::excerpt;
use caffeine_ecs::{Name, References, TypeId};
use caffeine_schema::{Asset, Entity, Role, bytes_of};

pub(super) fn read(baker: &Baker<'_>, unit: usize, document: &Document) -> Result<Template, Mistake> {
    let (mut parser, mut builder) = (Parser::new(&document.text), Builder::new(baker.types));
    let (mut draft, mut given) = (Draft::default(), Vec::new());
    for (index, entry) in document.outline.entries.iter().enumerate() {
        let [name, _, parent, _, components, overrides] = parser.value_at(entry.offset)?.fields(Entry::KEYS)?;
        let (first, key) = (document.firsts[index] as usize, document.keys.get(index));
        let reader = Reader { baker, unit, first, prefab: document.prefab_of(index) };
        let prefab = reader.prefab.and_then(|prefab| baker.prefabs[prefab].get());
        let mut overrides = reader.overrides(overrides)?.into_iter().peekable();
        for inner in 0..prefab.map_or(1, Template::len) {
            draft.clear();
            given.clear();
            if let Some(prefab) = prefab {
                draft.copy(prefab, inner, first);
            }
            if inner == 0 {
                reader.name_and_parent(name, parent, &mut draft, &mut given)?;
            }
            let overridden = overrides.next_if(|&(target, _)| target == inner).map(|(_, components)| components);
            for components in components.filter(|_| inner == 0).into_iter().chain(overridden) {
                reader.components(components, &mut draft, &mut given)?;
            }
            match prefab.map_or("", |prefab| prefab.keys.get(inner)) {
                _ if inner == 0 => builder.push(&mut draft, &[key]),
                own if key.is_empty() || own.is_empty() || key.len() + own.len() >= MAX_ID_BYTES => {
                    builder.push(&mut draft, &[]);
                }
                own => builder.push(&mut draft, &[key, "/", own]),
            }
        }
    }
    let reader = Reader { baker, unit, first: 0, prefab: None };
    let resources = document.outline.resources.map(|offset| reader.resources(parser.entry_at(offset)?));
    Ok(builder.finish(resources.transpose()?.unwrap_or_default()))
}

/// Reads the values of one entry.
struct Reader<'a> {
    baker: &'a Baker<'a>,
    unit: usize,
    /// The index of the entry's first entity.
    first: usize,
    /// The unit that it is an instance of.
    prefab: Option<usize>,
}

impl Reader<'_> {
    fn name_and_parent(
        &self,
        name: Option<Place<'_>>,
        parent: Option<Place<'_>>,
        draft: &mut Draft,
        given: &mut Vec<TypeId>,
    ) -> Result<(), Mistake> {
        if let Some(name) = name {
            draft.set(TypeId::NAME, bytes_of(&Name::from(name.text()?)));
            given.push(TypeId::NAME);
        }
        if let Some(parent) = parent.filter(|parent| !parent.is_null()) {
            let found = self.entity(parent.text()?).map_err(|cause| parent.mistake(cause))?;
            draft.set(TypeId::PARENT, &found.to_bits().to_le_bytes());
            given.push(TypeId::PARENT);
        }
        Ok(())
    }

    /// The index in the prefab of each entity that is overridden, ascending, with its components.
    fn overrides<'p>(&self, overrides: Option<Place<'p>>) -> Result<Vec<(usize, Place<'p>)>, Mistake> {
        let (Some(overrides), Some(prefab)) = (overrides, self.prefab) else { return Ok(Vec::new()) };
        let target = |(path, place): (&str, Place<'p>)| {
            if place.object().is_err() {
                return Err(
                    place.mistake("expected an object of components; to leave the entity out, give it `Disabled`")
                );
            }
            Ok((self.baker.scene.resolve(prefab, path).map_err(|cause| place.mistake(cause))?, place))
        };
        let mut targets: Vec<_> = overrides.object()?.map(target).collect::<Result<_, _>>()?;
        targets.sort_by_key(|&(inner, _)| inner);
        match targets.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(pair[1].1.mistake("this entity is overridden twice, under two of its names")),
            None => Ok(targets),
        }
    }

    fn components(&self, components: Place<'_>, draft: &mut Draft, given: &mut Vec<TypeId>) -> Result<(), Mistake> {
        for (name, place) in components.object()? {
            let id = self.resolve(name, Role::Component, place)?;
            let shape = &self.baker.types[id].shape;
            if given.contains(&id) {
                return Err(place.mistake(format!("the entity is given `{}` twice", shape.name())));
            }
            given.push(id);
            if !place.is_null() {
                self.value(id, place, draft.get_or_add(id, shape.default_value()))?;
            } else if !draft.remove(id) {
                let name = shape.name();
                let cause = format!("`null` takes away a prefab's `{name}`, and there is none; `{{}}` adds one");
                return Err(place.mistake(cause));
            }
        }
        Ok(())
    }

    fn resources(&self, table: Place<'_>) -> Result<Vec<Setting>, Mistake> {
        let mut settings = Vec::<Setting>::new();
        for (name, place) in table.object()? {
            let id = self.resolve(name, Role::Resource, place)?;
            let shape = &self.baker.types[id].shape;
            if settings.iter().any(|given| given.id == id) {
                return Err(place.mistake(format!("the scene is given `{}` twice", shape.name())));
            }
            let mut value = shape.default_value().to_vec();
            self.value(id, place, &mut value)?;
            settings.push(Setting::of_fields(id, shape, place, &value));
        }
        Ok(settings)
    }

    fn resolve(&self, name: &str, role: Role, place: Place<'_>) -> Result<TypeId, Mistake> {
        self.baker.types.resolve(name, role).map_err(|cause| place.mistake(cause))
    }

    fn value(&self, id: TypeId, place: Place<'_>, value: &mut [u8]) -> Result<(), Mistake> {
        let shape = &self.baker.types[id].shape;
        shape.read_json(place, value, self).map_err(|error| {
            place.below(&error.path).mistake(format!("`{}`: {}", error.place(shape.name()), error.cause))
        })
    }
}

impl References for Reader<'_> {
    fn entity(&self, id: &str) -> Result<Entity, String> {
        let scene = self.baker.scene;
        let index = match (id.strip_prefix("./"), self.prefab) {
            (Some(inner), Some(prefab)) => self.first + scene.resolve(prefab, inner)?,
            (None, Some(_)) if id == "." => self.first,
            (Some(_), None) => scene.resolve(self.unit, id).map_err(|_| {
                format!("\"{}\" means an entity of this instance, but there is no `prefab` here", excerpt(id))
            })?,
            _ => scene.resolve(self.unit, id)?,
        };
        Ok(Entity::from_bits(index as u64 + 1))
    }

    fn asset(&self, path: &str) -> Result<Asset, String> {
        self.baker.assets.handle(path)
    }
}
