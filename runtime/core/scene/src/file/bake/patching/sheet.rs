//! A unit while it is being patched. Changes lie on top of its template, so a patch costs what it touches, and the
//! template is built again only once.

use super::conflicts::Touch;
use super::proposal::Proposal;
use crate::file::bake::baker::{Baked, Baker};
use crate::file::bake::marks::{Kind, Mark, removals};
use crate::file::bake::quotas::Tally;
use crate::file::template::{Builder, Row, Setting, Template};
use caffeine_diagnostics::excerpt;
use caffeine_ecs::TypeId;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::HashMap;

pub(in crate::file::bake) struct Sheet<'s, 'a> {
    pub(super) baker: &'s Baker<'a>,
    pub(super) unit: usize,
    /// The unit's template and then what each patch has added, after the index of its first entity.
    parts: Vec<(usize, Template)>,
    edited: FxHashMap<usize, Row>,
    pub(super) parents: Vec<Option<u32>>,
    marks: Vec<Mark>,
    /// As [`removals`] gives it.
    removed: Vec<Option<Mark>>,
    pub(super) lost: FxHashSet<(usize, TypeId)>,
    /// The keys of the entities that patches have added. One that several have means none.
    added: HashMap<Box<str>, Option<usize>>,
    settings: Vec<Setting>,
    brought: Tally<'a>,
    /// Kept only if conflicts are looked for here.
    pub(super) touches: Option<Vec<Touch>>,
}

impl<'s, 'a> Sheet<'s, 'a> {
    pub(super) fn new(baker: &'s Baker<'a>, unit: usize, Baked { template, marks, brought }: Baked<'a>) -> Self {
        let mut sheet = Self {
            baker,
            unit,
            parts: Vec::new(),
            edited: FxHashMap::default(),
            parents: Vec::new(),
            marks: Vec::new(),
            removed: Vec::new(),
            lost: FxHashSet::default(),
            added: HashMap::new(),
            settings: Vec::new(),
            brought,
            touches: (baker.job.wants_conflicts && unit == baker.scene.top).then(Vec::new),
        };
        sheet.append(template);
        sheet.note(marks);
        sheet
    }

    pub(in crate::file::bake) fn len(&self) -> usize {
        self.parents.len()
    }

    pub(super) fn is_prefab(&self) -> bool {
        self.parts[0].1.is_prefab
    }

    /// An entity of the file, or failing that one that a patch has added to it. It may have been removed since.
    pub(super) fn find(&self, reference: &str) -> Result<usize, String> {
        let scene = self.baker.scene;
        let miss = match scene.find(self.unit, reference) {
            Ok(entity) => return Ok(entity),
            Err(_) if reference == "." && scene.units[self.unit].len > 0 => return Ok(0),
            Err(_) if let Some(inner) = reference.strip_prefix("./").filter(|inner| !inner.starts_with("./")) => {
                return self.find(inner);
            }
            Err(miss) => miss,
        };
        match self.added.get(&*reference.replace('\\', "/")).filter(|_| !miss.is_shared) {
            Some(&Some(entity)) => Ok(entity),
            Some(None) => Err(format!("several patches add an entity \"{}\"", excerpt(reference))),
            None => Err(scene.explain(&miss)),
        }
    }

    pub(in crate::file::bake) fn find_living(&self, reference: &str) -> Result<usize, String> {
        let entity = self.find(reference)?;
        self.removal(entity).map_or(Ok(entity), |mark| {
            let patch = &self.baker.scene.units[mark.patch()];
            let (name, place) = (patch.author_name(), patch.place(mark.offset));
            Err(format!("the mod `{name}` has removed \"{}\", at {place}", excerpt(reference)))
        })
    }

    pub(super) fn removal(&self, entity: usize) -> Option<Mark> {
        *self.removed.get(entity)?
    }

    pub(super) fn key(&self, entity: usize) -> &str {
        let (template, inner) = self.locate(entity);
        template.keys.get(inner)
    }

    /// Copies an entity as it is now.
    pub(super) fn copy(&self, entity: usize, row: &mut Row) {
        match self.edited.get(&entity) {
            Some(edited) => row.clone_from(edited),
            None => {
                let (template, inner) = self.locate(entity);
                row.fill(template.values(inner), Some);
            }
        }
    }

    /// The components that an entity has now.
    pub(super) fn holds(&self, entity: usize) -> Vec<TypeId> {
        let (template, inner) = self.locate(entity);
        let mut holds: Vec<_> = match self.edited.get(&entity) {
            Some(edited) => edited.ids().collect(),
            None => template.components_of(inner).collect(),
        };
        holds.sort_unstable();
        holds
    }

    pub(super) fn accept(&mut self, proposal: Proposal<'a>) {
        self.baker.ledger.charge(&proposal.tally, self.unit);
        self.brought.add_all(&proposal.tally, 1);
        self.append(proposal.added);
        for (entity, row) in proposal.edited {
            self.parents[entity] = row.parent().map(|parent| parent as u32);
            self.edited.insert(entity, row);
        }
        self.note(proposal.marks);
        if let Some(touches) = &mut self.touches {
            touches.extend(proposal.touches);
        }
    }

    pub(super) fn finish(mut self) -> Baked<'a> {
        let (scene, own) = (self.baker.scene, self.baker.scene.units[self.unit].len);
        let (mut builder, mut row) = (Builder::new(self.baker.types), Row::default());
        for entity in 0..self.len() {
            self.copy(entity, &mut row);
            let key = self.key(entity);
            let is_its =
                entity < own || (self.added.get(key) == Some(&Some(entity)) && scene.find(self.unit, key).is_err());
            builder.push(&mut row, &[if is_its { key } else { "" }]);
        }
        self.marks.sort_by_key(|mark| mark.entity());
        let template = builder.finish(self.settings).in_place_of(self.parts.swap_remove(0).1);
        Baked { template, marks: self.marks, brought: self.brought }
    }

    fn locate(&self, entity: usize) -> (&Template, usize) {
        let (first, template) = &self.parts[self.parts.partition_point(|&(first, _)| first <= entity) - 1];
        (template, entity - first)
    }

    fn append(&mut self, template: Template) {
        let (first, own) = (self.len(), self.baker.scene.units[self.unit].len);
        let keys = (first..).zip(template.keys.iter()).skip(own.saturating_sub(first));
        for (entity, key) in keys.filter(|(_, key)| !key.is_empty()) {
            self.added.entry(key.into()).and_modify(|shared| *shared = None).or_insert(Some(entity));
        }
        for later in template.settings() {
            match self.settings.iter_mut().find(|setting| setting.id == later.id) {
                Some(setting) => setting.merge(&later, &self.baker.types[later.id].shape),
                None => self.settings.push(later),
            }
        }
        self.parents.extend(template.parent_of_each());
        self.parts.push((first, template));
    }

    fn note(&mut self, marks: Vec<Mark>) {
        let lost = |mark: &Mark| if let Kind::Lost(id) = mark.kind { Some((mark.entity(), id)) } else { None };
        self.lost.extend(marks.iter().filter_map(lost));
        let removes = marks.iter().any(|mark| mark.kind == Kind::Removed);
        self.marks.extend(marks);
        if removes {
            self.removed = removals(&self.marks, &self.parents);
        }
    }
}
