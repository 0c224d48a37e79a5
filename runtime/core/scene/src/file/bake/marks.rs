//! What patches have done to entities, as far as the files that use those entities need to know.

use super::baker::Baker;
use super::owners::Author;
use crate::{Deed, Whose};
use caffeine_ecs::{TypeId, parents_first};

#[derive(Clone, Copy)]
pub(super) struct Mark {
    entity: u32,
    pub(super) kind: Kind,
    /// The patch's unit, and the place in it.
    patch: u32,
    pub(super) offset: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Gained(TypeId),
    Lost(TypeId),
    /// It has another parent.
    Moved,
    /// It has `Destroy`.
    Doomed,
    /// It goes, with whatever is below it in the end.
    Removed,
}

impl Mark {
    pub(super) fn new(entity: usize, kind: Kind, patch: usize, offset: u32) -> Self {
        Self { entity: entity as u32, kind, patch: patch as u32, offset }
    }

    pub(super) fn on(self, entity: usize) -> Self {
        Self { entity: entity as u32, ..self }
    }

    pub(super) fn entity(self) -> usize {
        self.entity as usize
    }

    pub(super) fn patch(self) -> usize {
        self.patch as usize
    }

    /// Whether it is also a deed against the entities below.
    pub(super) fn reaches_down(self) -> bool {
        matches!(self.kind, Kind::Moved | Kind::Doomed | Kind::Removed)
    }
}

/// Those of one entity, among marks that are sorted by entity.
pub(super) fn marks_on(marks: &[Mark], entity: usize) -> &[Mark] {
    let rest = &marks[marks.partition_point(|mark| mark.entity() < entity)..];
    &rest[..rest.partition_point(|mark| mark.entity() == entity)]
}

/// For each entity, the mark by which it goes. It is empty if none does.
pub(super) fn removals(marks: &[Mark], parents: &[Option<u32>]) -> Vec<Option<Mark>> {
    let mut removed = Vec::new();
    for mark in marks.iter().filter(|mark| mark.kind == Kind::Removed) {
        removed.resize(parents.len(), None);
        removed[mark.entity()].get_or_insert(*mark);
    }
    if !removed.is_empty() {
        for entity in parents_first(parents).expect("a template has no cycle").into_iter().map(|index| index as usize) {
            removed[entity] = removed[entity].or_else(|| removed[parents[entity]? as usize]);
        }
    }
    removed
}

/// Judges marks that reach down, and gives a refusal for each patch that has earned one. `holds` gives the components
/// of an entity that counts.
pub(super) fn judge(
    baker: &Baker<'_>,
    mut marks: Vec<Mark>,
    parents: &[Option<u32>],
    holds: impl Fn(usize) -> Option<Vec<TypeId>>,
) -> Vec<(Mark, String)> {
    let (mut first_child, mut next_sibling) = (vec![None; parents.len()], vec![None; parents.len()]);
    for (child, parent) in (0_u32..).zip(parents) {
        next_sibling[child as usize] = parent.and_then(|parent| first_child[parent as usize].replace(child));
    }
    // For each entity, the last patch that it was judged for, and a bit for each of the deeds.
    let (mut judged, mut refusals) = (vec![(u32::MAX, 0_u8); parents.len()], Vec::new());
    let mut refusal = |mark: Mark| {
        let Author { permit, tag, .. } = baker.owners.author(baker.scene.units[mark.patch()].author_name()).ok()?;
        let (bit, deed): (u8, fn(&[TypeId]) -> Deed<'_>) = match mark.kind {
            _ if holds(mark.entity())?.contains(tag) => (1, |holds| Deed::TakeAlong(holds)),
            Kind::Moved => (2, |holds| Deed::Move(holds)),
            _ => (4, |holds| Deed::Destroy(holds)),
        };
        let mut waiting = vec![mark.entity];
        while let Some(entity) = waiting.pop().map(|entity| entity as usize) {
            let done = if judged[entity].0 == mark.patch { judged[entity].1 } else { 0 };
            if done & bit != 0 {
                continue;
            }
            judged[entity] = (mark.patch, done | bit);
            waiting.extend(std::iter::successors(first_child[entity], |&child| next_sibling[child as usize]));
            let Some(mut holds) = holds(entity) else { continue };
            holds.sort_unstable();
            if permit.whose(&holds) == Whose::Others
                && let Err(cause) = permit.admit(deed(&holds), baker.types)
            {
                let place = if entity == mark.entity() { "" } else { "for an entity below this one, " };
                return Some((mark, format!("{place}{cause}")));
            }
        }
        None
    };
    marks.sort_by_key(|mark| mark.patch);
    for of_patch in marks.chunk_by(|one, other| one.patch == other.patch) {
        refusals.extend(of_patch.iter().copied().find_map(&mut refusal));
    }
    refusals
}
