//! What can be learnt from a JSON scene or patch without knowing any type.

use super::{Mistake, Parser, Place};
use crate::file::scope::Scope;
use crate::file::strings::Strings;
use crate::file::{MAX_ID_BYTES, MAX_SCENE_ENTITIES, VERSION};
use caffeine_diagnostics::excerpt;
use caffeine_ecs::{Json, JsonKind, Name};
use caffeine_schema::Text;
use rustc_hash::FxHashMap;
use std::collections::HashMap;

const MAX_COMPONENT_NAMES: usize = 4096;

/// Offsets are into the text.
#[derive(Default)]
pub(in crate::file) struct Outline {
    pub(in crate::file) guests: Option<Vec<(String, u32)>>,
    /// These three are the offsets of keys. Only a patch has the last two.
    pub(in crate::file) resources: Option<u32>,
    pub(in crate::file) change: Option<u32>,
    pub(in crate::file) remove: Option<u32>,
    pub(in crate::file) entries: Vec<Entry>,
    /// These two have one for each entry, which is empty where it gives none.
    pub(in crate::file) ids: Strings,
    pub(in crate::file) names: Strings,
    /// So far only the ids.
    pub(in crate::file) scope: Scope,
    /// Each path as it is written, and where it is first.
    pub(in crate::file) prefabs: Vec<(String, u32)>,
    /// How often each component is named.
    pub(in crate::file) mentions: FxHashMap<Box<str>, usize>,
}

/// One item of `entities`.
#[derive(Clone, Copy)]
pub(in crate::file) struct Entry {
    pub(in crate::file) offset: u32,
    /// An index into [`Outline::prefabs`].
    pub(in crate::file) prefab: Option<u32>,
    /// Whether it leaves its name to its prefab.
    pub(in crate::file) inherits_name: bool,
}

impl Entry {
    pub(in crate::file) const KEYS: [&str; 6] = ["name", "id", "parent", "prefab", "components", "overrides"];
}

impl Outline {
    pub(in crate::file) fn of_scene(text: &str) -> Result<Self, Mistake> {
        Self::read(text, "scene", "entities", |root, outline| {
            let [_, guests, ..] = root.fields(["version", "guests", "resources", "entities"])?;
            let guest = |item: Place<'_>| Ok((plain_text(item)?.to_owned(), item.offset()));
            outline.guests = guests.map(|list| list.array()?.map(guest).collect()).transpose()?;
            Ok(())
        })
    }

    /// Its entries are the entities that it adds.
    pub(in crate::file) fn of_patch(text: &str) -> Result<Self, Mistake> {
        Self::read(text, "patch", "add", |root, outline| {
            if let Some(guests) = root.get("guests") {
                let cause = "a patch cannot change `guests`; a mod's guest joins the scenes that its `scenes` names";
                return Err(guests.mistake(cause));
            }
            if let Some(entities) = root.get("entities") {
                return Err(entities.mistake("a patch has new entities under `add`, and others under `change`"));
            }
            let [_, change, _, remove, _] = root.fields(["version", "change", "add", "remove", "resources"])?;
            (outline.change, outline.remove) = (change.map(Place::offset), remove.map(Place::offset));
            Ok(())
        })
    }

    fn read(
        text: &str,
        what: &str,
        list: &'static str,
        rest: fn(Place<'_>, &mut Self) -> Result<(), Mistake>,
    ) -> Result<Self, Mistake> {
        let (mut outline, mut paths, mut in_entities) = (Self::default(), HashMap::new(), Ok(()));
        let mut parser = Parser::new(text);
        let root = parser.document(list, &mut |entity| {
            if in_entities.is_ok() {
                in_entities = outline.add(entity, &mut paths);
            }
        })?;
        // A later version may have any keys, so that comes first.
        root.get("version").map(|version| check_version(version, what)).transpose()?;
        rest(root, &mut outline)?;
        root.get("version").ok_or_else(|| root.mistake(format!("a {what} starts with `\"version\": {VERSION}`")))?;
        root.get(list).map(Place::array).transpose()?;
        in_entities?;
        outline.resources = root.get("resources").map(Place::offset);
        Ok(outline)
    }

    fn add(&mut self, entity: Place<'_>, paths: &mut HashMap<String, u32>) -> Result<(), Mistake> {
        if self.entries.len() == MAX_SCENE_ENTITIES {
            return Err(entity.mistake(format!("a scene has at most {MAX_SCENE_ENTITIES} entities")));
        }
        let [name, id, _, prefab, components, overrides] = entity.fields(Entry::KEYS)?;
        name.map(name_at).transpose()?;
        let name = name.or_else(|| {
            components?.get("Name").and_then(|name| if name.is_null() { Some(name) } else { name.get("value") })
        });
        self.names.push(&[name.and_then(Place::as_text).unwrap_or_default()]);
        let id = id.map(|id| self.claim(id)).transpose()?;
        self.ids.push(&[id.unwrap_or_default()]);

        if let (Some(overrides), None) = (overrides, prefab) {
            return Err(overrides.mistake("only an entity with a `prefab` has `overrides`"));
        }
        let overridden = overrides.map(Place::object).transpose()?.into_iter().flatten().map(|(_, inner)| inner);
        components.into_iter().chain(overridden).try_for_each(|components| self.count(components))?;
        let prefab = match prefab {
            Some(place) if let Some(&known) = paths.get(place.text()?) => Some(known),
            Some(place) => {
                paths.insert(place.text()?.into(), self.prefabs.len() as u32);
                self.prefabs.push((place.text()?.into(), place.offset()));
                Some(self.prefabs.len() as u32 - 1)
            }
            None => None,
        };
        self.entries.push(Entry { offset: entity.offset(), prefab, inherits_name: name.is_none() });
        Ok(())
    }

    fn claim<'a>(&mut self, place: Place<'a>) -> Result<&'a str, Mistake> {
        let id = plain_text(place)?;
        if id.is_empty() || id.len() > MAX_ID_BYTES {
            return Err(place.mistake(format!("an id is 1 to {MAX_ID_BYTES} bytes")));
        }
        if !self.scope.add_id(id, self.entries.len()) {
            return Err(place.mistake(format!("another entity has the id \"{}\"", excerpt(id))));
        }
        Ok(id)
    }

    fn count(&mut self, components: Place<'_>) -> Result<(), Mistake> {
        for (name, place) in components.object()? {
            if let Some(count) = self.mentions.get_mut(name) {
                *count += 1;
            } else if self.mentions.len() < MAX_COMPONENT_NAMES {
                self.mentions.insert(name.into(), 1);
            } else {
                return Err(place.mistake(format!("a file names at most {MAX_COMPONENT_NAMES} types of component")));
            }
        }
        Ok(())
    }
}

pub(in crate::file) fn name_at(place: Place<'_>) -> Result<Name, Mistake> {
    let value = Text::try_new(place.text()?).ok_or_else(|| place.mistake("a name is at most 64 bytes, with no NUL"))?;
    Ok(Name { value })
}

fn plain_text(place: Place<'_>) -> Result<&str, Mistake> {
    Some(place.text()?).filter(|text| !text.contains('\0')).ok_or_else(|| place.mistake("expected text without a NUL"))
}

fn check_version(version: Place<'_>, what: &str) -> Result<(), Mistake> {
    match version.kind() {
        JsonKind::Number(found) if found.as_f64() == Some(VERSION as f64) => Ok(()),
        JsonKind::Number(found) if found.as_f64() > Some(VERSION as f64) => {
            Err(version.mistake(format!("the {what} is of version {found}: update Caffeine to open it")))
        }
        _ => Err(version.mistake(format!("expected the number {VERSION}"))),
    }
}
