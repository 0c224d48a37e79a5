//! Reads the entities and resources of one JSON file, whose prefabs have been baked.

use super::baker::{Baked, Baker};
use super::marks::{Kind, Mark, marks_on};
use super::owners::Author;
use super::patching::Sheet;
use super::reader::{Act, Reader};
use crate::file::load::Document;
use crate::file::template::{Builder, Row};
use crate::file::text::{Entry, Mistake, Parser, Place};
use crate::file::{MAX_ID_BYTES, Template};
use caffeine_ecs::TypeId;

/// For a patch, these are the entities that it adds to `sheet`, and they have the indices that they will have there.
pub(super) fn read<'a>(
    baker: &Baker<'a>,
    unit: usize,
    document: &Document,
    author: Option<&Author<'a>>,
    sheet: Option<&Sheet<'_, 'a>>,
) -> Result<(Template, Vec<Mark>), Mistake> {
    let (mut parser, outer) = (Parser::new(&document.text), Reader::new(baker, unit, author, sheet));
    let (builder, row, given, marks) = (Builder::new(baker.types), Row::default(), Vec::new(), Vec::new());
    let mut output = Output { builder, row, given, marks };
    let (mut patched, mut first_added) = (Vec::new(), outer.start + baker.scene.units[unit].len);
    for (index, entry) in document.outline.entries.iter().enumerate() {
        let (first, key) = (outer.start + document.firsts[index] as usize, document.keys.get(index));
        let prefab = document.prefab_of(index);
        let instance = prefab.map(|prefab| Instance {
            prefab: baker.prefab(prefab),
            own: baker.scene.units[prefab].len,
            first,
            first_added,
            key,
        });
        output.entry(&outer.of_entry(first, prefab), parser.value_at(entry.offset)?, instance.as_ref(), key)?;
        if let Some(instance) = instance.filter(|instance| instance.prefab.template.len() > instance.own) {
            first_added += instance.prefab.template.len() - instance.own;
            patched.push(instance);
        }
    }
    for instance in patched {
        for inner in instance.own..instance.prefab.template.len() {
            instance.copy(inner, &mut output.row);
            output.given.clear();
            output.push_copy(&instance, inner);
        }
    }
    let resources = document.outline.resources.map(|offset| outer.resources(parser.entry_at(offset)?));
    Ok((output.builder.finish(resources.transpose()?.unwrap_or_default()), output.marks))
}

pub(super) fn cycle(offset: u32) -> Mistake {
    Mistake::new(offset, "the parents make a cycle: this entity would be its own ancestor")
}

/// One use of a prefab.
struct Instance<'a> {
    prefab: &'a Baked<'a>,
    /// How many of its entities no patch has added.
    own: usize,
    /// Where those go, and where the others do.
    first: usize,
    first_added: usize,
    key: &'a str,
}

impl Instance<'_> {
    fn index(&self, inner: usize) -> usize {
        if inner < self.own { self.first + inner } else { self.first_added + inner - self.own }
    }

    fn copy(&self, inner: usize, row: &mut Row) {
        row.fill(self.prefab.template.values(inner), |inner| Some(self.index(inner)));
    }
}

struct Output<'a> {
    builder: Builder<'a>,
    row: Row,
    /// The components that the file names for the row.
    given: Vec<TypeId>,
    marks: Vec<Mark>,
}

impl Output<'_> {
    fn entry(
        &mut self,
        reader: &Reader<'_, '_>,
        entry: Place<'_>,
        instance: Option<&Instance<'_>>,
        key: &str,
    ) -> Result<(), Mistake> {
        let [name, _, parent, prefab, components, overrides] = entry.fields(Entry::KEYS)?;
        let (baker, at_prefab) = (reader.baker, |cause| prefab.unwrap_or(entry).mistake(cause));
        let mut overrides = reader.overrides(overrides)?.into_iter().peekable();
        for inner in 0..instance.map_or(1, |instance| instance.own) {
            let Self { row, given, .. } = self;
            row.clear();
            given.clear();
            let marks = instance.map_or(&[][..], |instance| marks_on(&instance.prefab.marks, inner));
            if let Some(instance) = instance {
                instance.copy(inner, row);
            }
            reader.author.map(|author| baker.adopt(row, author)).transpose().map_err(at_prefab)?;
            if inner == 0 {
                reader.name_and_parent(name, parent, row, given)?;
            }
            let overridden = overrides.next_if(|&(target, _)| target == inner).map(|(_, components)| components);
            for components in components.filter(|_| inner == 0).into_iter().chain(overridden) {
                reader.components(components, row, given, &mut |id, act, _| match (act, reader.author) {
                    (Act::RemoveAbsent, _) if marks.iter().all(|mark| mark.kind != Kind::Lost(id)) => {
                        let name = baker.types[id].shape.name();
                        Err(format!("`null` takes away a prefab's `{name}`, and there is none; `{{}}` adds one"))
                    }
                    (_, None) if instance.is_some() && baker.owners.is_tag(id) => {
                        Err("an instance has the owner that its prefab gives it".into())
                    }
                    (Act::Remove | Act::RemoveAbsent, _) if !baker.owners.is_tag(id) => Ok(()),
                    (_, author) => author.map_or(Ok(()), |author| author.may_have(id, baker.types)),
                })?;
            }
            let Some(instance) = instance else {
                self.builder.push(row, &[key]);
                continue;
            };
            if let Some(author) = reader.author {
                let from_prefab = |cause| at_prefab(format!("for this prefab, {cause}"));
                baker.needs(row, marks).try_for_each(|id| {
                    if given.contains(&id) { Ok(()) } else { author.may_have(id, baker.types).map_err(from_prefab) }
                })?;
            }
            self.push_copy(instance, inner);
        }
        Ok(())
    }

    fn push_copy(&mut self, instance: &Instance<'_>, inner: usize) {
        // A component that the file names is the file's from here on.
        let stays = |mark: &&Mark| !matches!(mark.kind, Kind::Gained(id) if self.given.contains(&id));
        let marks = marks_on(&instance.prefab.marks, inner).iter().filter(stays);
        self.marks.extend(marks.map(|mark| mark.on(instance.index(inner))));
        let key = instance.key;
        match instance.prefab.template.keys.get(inner) {
            _ if inner == 0 => self.builder.push(&mut self.row, &[key]),
            own if key.is_empty() || own.is_empty() || key.len() + own.len() >= MAX_ID_BYTES => {
                self.builder.push(&mut self.row, &[]);
            }
            own => self.builder.push(&mut self.row, &[key, "/", own]),
        }
    }
}
