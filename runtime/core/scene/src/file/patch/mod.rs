//! Carries an author's edit of a scene or prefab over to the entities that were spawned from it.

mod align;
mod apply;
mod matching;
mod side;

use super::Template;
use caffeine_ecs::{Referent, Shape, TypeId, Types};
use caffeine_schema::{Kind, Layout};
use side::Side;
use std::ops::Range;

/// What differs between two versions of a file, field by field. All else is the game's, and is left alone.
///
/// Entities are known here by their indices in the new version, and entity fields hold 1 more than that.
pub struct Patch {
    /// For each entity, its index in the old version.
    origins: Vec<Option<u32>>,
    /// Indices in the old version.
    removed: Vec<u32>,
    added: Vec<Addition>,
    edited: Vec<Edit>,
    resources: Vec<Change>,
}

/// What a [`Patch`] did to a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Patched {
    /// Entities that were spawned.
    pub added: usize,
    /// Entities that were destroyed.
    pub removed: usize,
    /// Entities and resources that were changed.
    pub changed: usize,
}

impl std::ops::AddAssign for Patched {
    fn add_assign(&mut self, more: Self) {
        *self = Self {
            added: self.added + more.added,
            removed: self.removed + more.removed,
            changed: self.changed + more.changed,
        };
    }
}

struct Addition {
    entity: u32,
    parent: Option<u32>,
    /// Its nearest ancestor that the old version had too.
    anchor: Option<u32>,
    /// All but `Parent`.
    components: Vec<(TypeId, Vec<u8>)>,
}

struct Edit {
    entity: u32,
    /// The new one, where it differs.
    parent: Option<Option<u32>>,
    gained: Vec<(TypeId, Vec<u8>)>,
    lost: Vec<TypeId>,
    changed: Vec<Change>,
}

/// The new value, and the bytes of it that belong to fields that differ.
struct Change {
    id: TypeId,
    value: Vec<u8>,
    spans: Vec<Range<usize>>,
}

impl Patch {
    /// Compares two versions, once for any number of instances. The result is good until the types are migrated.
    ///
    /// Both may have been baked before the types last changed. What no longer converts counts as absent.
    pub fn between(old: &Template, new: &Template, types: &Types) -> Self {
        let current =
            |template: &Template| (!template.fits(types)).then(|| template.migrated(types, |_| Ok(())).ok())?;
        let (old_now, new_now) = (current(old), current(new));
        let (old, new) = (Side::new(old_now.as_ref().unwrap_or(old)), Side::new(new_now.as_ref().unwrap_or(new)));
        let (heirs, origins) = matching::pair_up(&old, &new);
        let comparer = Comparer { old: &old, new: &new, heirs: &heirs };

        let mut anchors = vec![None; origins.len()];
        for &entity in &new.parents_first {
            let above = |parent: u32| origins[parent as usize].map_or(anchors[parent as usize], |_| Some(parent));
            anchors[entity as usize] = new.parents[entity as usize].and_then(above);
        }
        let (mut added, mut edited) = (Vec::new(), Vec::new());
        for (entity, origin) in (0..).zip(&origins) {
            match *origin {
                Some(origin) => edited.extend(comparer.edit(origin, entity)),
                None => {
                    let components = new.values(entity).map(|(id, _, value)| (id, value.to_vec())).collect();
                    let (parent, anchor) = (new.parents[entity as usize], anchors[entity as usize]);
                    added.push(Addition { entity, parent, anchor, components });
                }
            }
        }
        let removed = (0..).zip(&heirs).filter(|(_, heir)| heir.is_none()).map(|(index, _)| index).collect();
        Self { resources: comparer.resources(types), origins, removed, added, edited }
    }
}

struct Comparer<'a> {
    old: &'a Side<'a>,
    new: &'a Side<'a>,
    /// For each old entity, its index in the new version.
    heirs: &'a [Option<u32>],
}

impl Comparer<'_> {
    fn edit(&self, origin: u32, entity: u32) -> Option<Edit> {
        let (was, is) = (self.old.values(origin), self.new.values(entity));
        let lost: Vec<_> =
            was.clone().map(|(id, ..)| id).filter(|&id| is.clone().all(|(kept, ..)| kept != id)).collect();
        let (mut gained, mut changed) = (Vec::new(), Vec::new());
        for (id, shape, value) in is {
            match was.clone().find(|&(had, ..)| had == id) {
                Some((.., before)) => changed.extend(self.change(id, shape, before, value)),
                None => gained.push((id, value.to_vec())),
            }
        }
        let parent = self.new.parents[entity as usize];
        let is_same = self.old.parents[origin as usize].map(|old| self.heirs[old as usize]) == parent.map(Some);
        let is_edited = !(is_same && lost.is_empty() && gained.is_empty() && changed.is_empty());
        is_edited.then_some(Edit { entity, parent: (!is_same).then_some(parent), gained, lost, changed })
    }

    fn change(&self, id: TypeId, shape: &Shape, before: &[u8], value: &[u8]) -> Option<Change> {
        let mut before = std::borrow::Cow::Borrowed(before);
        if shape.refers_to(Referent::Entity) {
            let heir = |number: u64| self.heirs[number as usize - 1].map_or(u64::MAX, |heir| u64::from(heir) + 1);
            shape.map_references(Referent::Entity, before.to_mut(), heir);
        }
        (*before != *value).then(|| {
            let mut spans = Vec::new();
            differing_fields(
                &shape.schema().layout,
                0,
                &|span| before[span.clone()] != value[span.clone()],
                &mut spans,
            );
            Change { id, value: value.to_vec(), spans }
        })
    }

    /// A field that a version does not set counts as having its default there.
    fn resources(&self, types: &Types) -> Vec<Change> {
        let [was, is] = [self.old, self.new].map(|side| side.template.settings().collect::<Vec<_>>());
        let mut ids: Vec<_> = was.iter().chain(&is).filter(|setting| !setting.is_engines()).map(|set| set.id).collect();
        ids.sort_unstable();
        ids.dedup();
        let change = |id| {
            let shape = &types[id].shape;
            let [before, value] = [&was, &is].map(|settings| {
                let mut whole = shape.default_value().to_vec();
                settings.iter().filter(|setting| setting.id == id).for_each(|setting| setting.apply(shape, &mut whole));
                whole
            });
            self.change(id, shape, &before, &value)
        };
        ids.into_iter().filter_map(change).collect()
    }
}

type Differs<'a> = &'a dyn Fn(&Range<usize>) -> bool;

fn differing_fields(layout: &Layout, start: usize, differs: Differs<'_>, spans: &mut Vec<Range<usize>>) {
    layout.fields.iter().for_each(|field| differing(&field.kind, start + field.offset, differs, spans));
}

/// Records and arrays are taken apart. A vector, a text or a list is one value.
fn differing(kind: &Kind, start: usize, differs: Differs<'_>, spans: &mut Vec<Range<usize>>) {
    let span = start..start + kind.size();
    match kind {
        _ if !differs(&span) => {}
        Kind::Record(layout) => differing_fields(layout, start, differs, spans),
        Kind::Array { of, .. } => span.step_by(of.size()).for_each(|item| differing(of, item, differs, spans)),
        _ => spans.push(span),
    }
}
