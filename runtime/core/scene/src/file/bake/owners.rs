//! Whose each entity of a template is, and what a mod's file may give its own.

use super::Job;
use super::baker::Baker;
use super::marks::{Kind, Mark};
use crate::file::load::{SceneFile, Unit};
use crate::file::template::{Row, Template};
use crate::{Deed, Permit, Whose, ownership};
use caffeine_ecs::{TypeId, Types};
use rustc_hash::FxHashMap;

/// A mod that has written a file, or spawns one.
pub(super) struct Author<'a> {
    pub(super) name: &'a str,
    pub(super) permit: Permit,
    pub(super) tag: TypeId,
}

impl Author<'_> {
    /// Whether an entity of its own may have a component.
    pub(super) fn may_have(&self, id: TypeId, types: &Types) -> Result<(), String> {
        self.permit.admit(Deed::Attach(id, Whose::Own), types)
    }

    pub(super) fn may_set(&self, resource: TypeId, types: &Types) -> Result<(), String> {
        self.permit.admit(Deed::Write(resource, Whose::Others), types)
    }

    /// The sets of components that its entities have.
    pub(super) fn sets(&self, template: &Template) -> impl Iterator<Item = Vec<TypeId>> {
        template.archetypes().map(|(types, _)| types).filter(|types| types.contains(&self.tag))
    }
}

pub(super) struct Owners<'a> {
    authors: FxHashMap<&'a str, Author<'a>>,
    /// The tags of ownership, with the mod that one of them gives an entity to.
    tags: FxHashMap<TypeId, Option<&'a str>>,
}

impl<'a> Owners<'a> {
    pub(super) fn new(scene: &'a SceneFile, job: &Job<'a>) -> Self {
        let (types, mut authors) = (job.types, FxHashMap::default());
        let spawner = scene.library.as_ref().zip(job.terms.spawner.as_ref());
        let spawner = spawner.and_then(|(library, name)| library.installed(name));
        for of in scene.units.iter().filter_map(|unit| unit.author.as_ref()).chain(spawner) {
            if let Some(tag) = ownership::tag(types, of.name()) {
                let name = of.name();
                authors.entry(name).or_insert_with(|| Author { name, permit: Permit::new(Some(of), types), tag });
            }
        }
        let tags = types.iter().filter(|(_, info)| ownership::is_tag(info.shape.name()));
        Self { authors, tags: tags.map(|(id, _)| (id, ownership::owner(types, &[id]))).collect() }
    }

    pub(super) fn author(&self, name: &str) -> Result<&Author<'a>, String> {
        self.authors.get(name).ok_or_else(|| format!("the mod `{name}` is not on in this scene"))
    }

    /// Nobody for a file of the game's.
    pub(super) fn author_of(&self, unit: &Unit) -> Result<Option<&Author<'a>>, String> {
        unit.author.as_ref().map(|of| self.author(of.name())).transpose()
    }

    pub(super) fn is_tag(&self, id: TypeId) -> bool {
        self.tags.contains_key(&id)
    }

    /// Nobody for an entity of the game's.
    pub(super) fn owner(&self, row: &Row) -> Option<&'a str> {
        row.ids().find_map(|id| *self.tags.get(&id)?)
    }

    /// The game's files may give the tags, so that a dump loads.
    pub(super) fn check_tags(&self, template: &Template) -> Result<(), String> {
        for (types, _) in template.archetypes() {
            let mut owners = types.iter().filter_map(|id| *self.tags.get(id)?);
            if let (Some(one), Some(other)) = (owners.next(), owners.next()) {
                return Err(format!("an entity has one owner, and here is one of both `{one}` and `{other}`"));
            }
        }
        Ok(())
    }
}

impl Baker<'_> {
    /// Makes an entity a mod's, whoever's it was.
    pub(super) fn adopt(&self, row: &mut Row, author: &Author<'_>) -> Result<(), String> {
        self.paths.hand_over(row, self.owners.owner(row), author.name)?;
        row.retain(|id| !self.owners.is_tag(id));
        row.set(author.tag, &[]);
        Ok(())
    }

    /// The components that whoever spawns an entity answers for: all but those that a patch has given it.
    pub(super) fn needs(&self, row: &Row, marks: &[Mark]) -> impl Iterator<Item = TypeId> {
        row.ids().filter(move |&id| !self.owners.is_tag(id) && marks.iter().all(|mark| mark.kind != Kind::Gained(id)))
    }
}
