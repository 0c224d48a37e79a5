//! Reads the values that a scene or a patch gives.

use super::baker::Baker;
use super::owners::Author;
use super::patching::Sheet;
use crate::file::template::{Row, Setting};
use crate::file::text::{Mistake, Place, name_at};
use caffeine_diagnostics::excerpt;
use caffeine_ecs::{References, TypeId};
use caffeine_schema::{Asset, Entity, Role, bytes_of};

/// What naming a component does to an entity.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Act {
    Add,
    Set,
    Remove,
    RemoveAbsent,
}

/// Hears of each component before it is read, and may refuse it.
type Admit<'a> = &'a mut dyn FnMut(TypeId, Act, Place<'_>) -> Result<(), String>;

#[derive(Clone, Copy)]
pub(super) struct Reader<'r, 'a> {
    pub(super) baker: &'r Baker<'a>,
    unit: usize,
    pub(super) author: Option<&'r Author<'a>>,
    /// What the unit patches.
    sheet: Option<&'r Sheet<'r, 'a>>,
    /// The index of the unit's first entity.
    pub(super) start: usize,
    /// Of the instance that is being read: the index of its root, and the unit of its prefab.
    instance: Option<(usize, usize)>,
}

impl<'r, 'a> Reader<'r, 'a> {
    pub(super) fn new(
        baker: &'r Baker<'a>,
        unit: usize,
        author: Option<&'r Author<'a>>,
        sheet: Option<&'r Sheet<'r, 'a>>,
    ) -> Self {
        Self { baker, unit, author, sheet, start: sheet.map_or(0, Sheet::len), instance: None }
    }

    pub(super) fn of_entry(self, first: usize, prefab: Option<usize>) -> Self {
        Self { instance: prefab.map(|prefab| (first, prefab)), ..self }
    }

    pub(super) fn name_and_parent(
        &self,
        name: Option<Place<'_>>,
        parent: Option<Place<'_>>,
        row: &mut Row,
        given: &mut Vec<TypeId>,
    ) -> Result<(), Mistake> {
        if let Some(name) = name {
            row.set(TypeId::NAME, bytes_of(&name_at(name)?));
            given.push(TypeId::NAME);
        }
        if let Some(parent) = parent.filter(|parent| !parent.is_null()) {
            // No instance can be below itself, so in a patch `.` is the root of what it patches.
            let reader = if self.sheet.is_some() { self.of_entry(0, None) } else { *self };
            row.set_parent(Some(reader.index(parent.text()?).map_err(|cause| parent.mistake(cause))?));
            given.push(TypeId::PARENT);
        }
        Ok(())
    }

    /// The index in the prefab of each entity that is overridden, ascending, with its components.
    pub(super) fn overrides<'p>(&self, overrides: Option<Place<'p>>) -> Result<Vec<(usize, Place<'p>)>, Mistake> {
        let (Some(overrides), Some((_, prefab))) = (overrides, self.instance) else { return Ok(Vec::new()) };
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

    pub(super) fn components(
        &self,
        components: Place<'_>,
        row: &mut Row,
        given: &mut Vec<TypeId>,
        admit: Admit<'_>,
    ) -> Result<(), Mistake> {
        let (Baker { types, owners, paths, .. }, mut path) = (self.baker, None);
        for (name, place) in components.object()? {
            let id = self.resolve(name, Role::Component, place)?;
            let shape = &types[id].shape;
            if given.contains(&id) {
                return Err(place.mistake(format!("the entity is given `{}` twice", shape.name())));
            }
            given.push(id);
            let act = match (place.is_null(), row.get(id).is_some()) {
                (false, false) => Act::Add,
                (false, true) => Act::Set,
                (true, true) => Act::Remove,
                (true, false) => Act::RemoveAbsent,
            };
            admit(id, act, place).map_err(|cause| place.mistake(cause))?;
            if place.is_null() {
                row.retain(|kept| kept != id);
            } else {
                self.value(id, place, row.get_or_add(id, shape.default_value()))?;
                path = path.or_else(|| paths.written_in(id, place));
            }
        }
        // A file that says whose an entity is, as a dump does, has the text as that entity has it.
        if let Some(path) = path.filter(|_| !given.iter().any(|&id| owners.is_tag(id))) {
            paths.take_written(row, self.author, owners.owner(row)).map_err(|cause| path.mistake(cause))?;
        }
        Ok(())
    }

    pub(super) fn resources(&self, table: Place<'_>) -> Result<Vec<Setting>, Mistake> {
        let Baker { scene, job, types, ledger, .. } = self.baker;
        let has_effect = self.sheet.is_some() || (self.unit == scene.top && !job.is_prefab);
        let mut settings = Vec::<Setting>::new();
        for (name, place) in table.object()? {
            let id = self.resolve(name, Role::Resource, place)?;
            let shape = &types[id].shape;
            if settings.iter().any(|given| given.id == id) {
                return Err(place.mistake(format!("the scene is given `{}` twice", shape.name())));
            }
            if let Some(author) = self.author {
                let admitted = if has_effect { author.may_set(id, types) } else { Ok(()) };
                admitted
                    .and_then(|()| ledger.exert(author.name, shape.size()))
                    .map_err(|cause| place.mistake(cause))?;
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

    fn index(&self, reference: &str) -> Result<usize, String> {
        let scene = self.baker.scene;
        match (reference.strip_prefix("./"), self.instance, self.sheet) {
            (Some(inner), Some((first, prefab)), _) => Ok(first + scene.resolve(prefab, inner)?),
            (None, Some((first, _)), _) if reference == "." => Ok(first),
            (_, _, Some(sheet)) => match scene.find(self.unit, reference) {
                Ok(added) => Ok(self.start + added),
                Err(miss) if miss.is_shared => Err(scene.explain(&miss)),
                Err(_) => sheet.find_living(reference),
            },
            (Some(_), None, None) => scene.resolve(self.unit, reference).map_err(|_| {
                format!("\"{}\" means an entity of this instance, but there is no `prefab` here", excerpt(reference))
            }),
            _ => scene.resolve(self.unit, reference),
        }
    }
}

impl References for Reader<'_, '_> {
    fn entity(&self, id: &str) -> Result<Entity, String> {
        Ok(Entity::from_bits(self.index(id)? as u64 + 1))
    }

    fn asset(&self, path: &str) -> Result<Asset, String> {
        self.baker.paths.handle(self.author, path)
    }
}
