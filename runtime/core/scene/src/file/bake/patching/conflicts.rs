//! Finds where the patches of one file disagree.

use super::proposal::Proposer;
use super::sheet::Sheet;
use crate::file::template::Row;
use crate::file::text::{Mistake, Place};
use caffeine_diagnostics::{Problem, excerpt};
use caffeine_ecs::{Json, JsonKind, TypeId};
use caffeine_schema::{Field, Kind, Layout, Role};
use std::collections::{BTreeMap, BTreeSet};

/// Each takes a pass over two patches to find its lines.
const MAX_CONFLICTS: usize = 256;

/// Two mods' patches that disagree.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    /// The names of the two mods: first that whose patch is applied first.
    pub mods: [String; 2],
    /// It lies at the place in the later patch. Its message says what they disagree on, and gives the place in the
    /// earlier one.
    pub problem: Problem,
}

/// Something that a patch says of an entity, or without one of a resource.
pub(super) struct Touch {
    entity: Option<usize>,
    what: What,
    spot: Spot,
}

/// A patch's unit, and an offset in it.
type Spot = (usize, u32);

enum What {
    /// It is added, under one that was there.
    Added,
    Kept(TypeId),
    Lost(TypeId),
    /// The field's name starts with the type's.
    Field {
        name: String,
        value: Vec<u8>,
    },
}

impl Proposer<'_, '_> {
    pub(super) fn touch_addition(&mut self, entity: usize, offset: u32) {
        self.touch(Some(entity), What::Added, offset);
    }

    /// `row` is the entity as the patch leaves it.
    pub(super) fn touch_entity(
        &mut self,
        entity: usize,
        row: &Row,
        [name, parent, components]: [Option<Place<'_>>; 3],
    ) {
        if self.sheet.touches.is_none() {
            return;
        }
        let (types, entity) = (self.sheet.baker.types, Some(entity));
        for (id, name, place) in [(TypeId::NAME, "Name.value", name), (TypeId::PARENT, "Parent.parent", parent)] {
            let Some(place) = place else { continue };
            let value = row.get(id).unwrap_or_default().to_vec();
            self.touch(entity, What::Kept(id), place.offset());
            self.touch(entity, What::Field { name: name.into(), value }, place.offset());
        }
        for (name, place) in components.into_iter().flat_map(Place::entries) {
            let Some(id) = types.resolve(name, Role::Component).ok().filter(|&id| id != TypeId::PARENT) else {
                continue;
            };
            let (shape, value) = (&types[id].shape, row.get(id));
            self.touch(entity, if value.is_some() { What::Kept(id) } else { What::Lost(id) }, place.offset());
            self.touch_fields(entity, shape.name(), &shape.schema().layout, place, value.unwrap_or_default());
        }
    }

    pub(super) fn touch_resources(&mut self, table: Place<'_>) {
        if self.sheet.touches.is_none() {
            return;
        }
        let (types, settings) = (self.sheet.baker.types, Vec::from_iter(self.proposal.added.settings()));
        for (name, place) in table.entries() {
            let id = types.resolve(name, Role::Resource).ok();
            let Some(setting) = settings.iter().find(|setting| Some(setting.id) == id) else { continue };
            let shape = &types[setting.id].shape;
            let mut whole = shape.default_value().to_vec();
            setting.apply(shape, &mut whole);
            self.touch_fields(None, shape.name(), &shape.schema().layout, place, &whole);
        }
    }

    /// The patch would change an entity that may have been removed.
    pub(super) fn touch_removed(&self, reference: &str, offset: u32) {
        if let Some(entity) = self.sheet.find(reference).ok().filter(|_| self.sheet.touches.is_some())
            && let Some(mark) = self.sheet.removal(entity)
        {
            let subject = self.sheet.describe(Some(entity));
            self.sheet.report(
                (mark.patch(), mark.offset),
                (self.patch, offset),
                &format!("changes {subject}"),
                "removes",
            );
        }
    }

    fn touch_fields(&mut self, entity: Option<usize>, name: &str, layout: &Layout, given: Place<'_>, value: &[u8]) {
        for (key, place) in given.entries() {
            let once_named = |field: &&Field| field.renamed_from.iter().any(|old| old == key);
            let fields = || layout.fields.iter();
            if let Some(field) = fields().find(|field| field.name == key).or_else(|| fields().find(once_named)) {
                let value = &value[field.offset..][..field.kind.size()];
                self.touch_value(entity, format!("{name}.{}", field.name), &field.kind, place, value);
            }
        }
    }

    fn touch_value(&mut self, entity: Option<usize>, name: String, kind: &Kind, given: Place<'_>, value: &[u8]) {
        match (kind, given.kind()) {
            (Kind::Record(layout), JsonKind::Object) => self.touch_fields(entity, &name, layout, given, value),
            (Kind::Array { of, .. }, _) => {
                for (index, (item, value)) in given.items().zip(value.chunks(of.size().max(1))).enumerate() {
                    self.touch_value(entity, format!("{name}[{index}]"), of, item, value);
                }
            }
            _ => self.touch(entity, What::Field { name, value: value.into() }, given.offset()),
        }
    }

    fn touch(&mut self, entity: Option<usize>, what: What, offset: u32) {
        if self.sheet.touches.is_some() {
            self.proposal.touches.push(Touch { entity, what, spot: (self.patch, offset) });
        }
    }
}

impl Sheet<'_, '_> {
    /// Compares each touch with the one that it overrules, and with the removal of its entity.
    pub(super) fn compare_touches(&self) {
        let (mut fields, mut components, mut removed) = (BTreeMap::new(), BTreeMap::new(), BTreeSet::new());
        for Touch { entity, what, spot } in self.touches.iter().flatten() {
            let subject = || self.describe(*entity);
            if let Some(mark) = entity.and_then(|entity| self.removal(entity)) {
                if removed.insert((entity, spot.0)) {
                    let verb = if matches!(what, What::Added) { "adds" } else { "changes" };
                    self.report(*spot, (mark.patch(), mark.offset), &format!("removes {}", subject()), verb);
                }
                continue;
            }
            match what {
                What::Added => {}
                What::Field { name, value } => {
                    if let Some((_, earlier)) =
                        fields.insert((entity, name), (value, *spot)).filter(|old| old.0 != value)
                    {
                        let of = if entity.is_some() { format!(" of {}", subject()) } else { String::new() };
                        self.report(earlier, *spot, &format!("sets `{name}`{of}"), "sets to another value");
                    }
                }
                &(What::Kept(id) | What::Lost(id)) => {
                    let is_kept = matches!(what, What::Kept(_));
                    if let Some((_, earlier)) =
                        components.insert((entity, id), (is_kept, *spot)).filter(|old| old.0 != is_kept)
                    {
                        let [verb, other] = if is_kept { ["sets", "removes"] } else { ["removes", "sets"] };
                        let name = self.baker.types[id].shape.name();
                        self.report(earlier, *spot, &format!("{verb} `{name}` of {}", subject()), other);
                    }
                }
            }
        }
    }

    fn describe(&self, entity: Option<usize>) -> String {
        match entity.map(|entity| (entity, self.key(entity))) {
            Some((0, "")) => "the root".into(),
            None | Some((_, "")) => "an entity".into(),
            Some((_, key)) => format!("\"{}\"", excerpt(key)),
        }
    }

    fn report(&self, earlier: Spot, later: Spot, deed: &str, earlier_deed: &str) {
        let [first, second] = [earlier, later].map(|(patch, _)| &self.baker.scene.units[patch]);
        let mods = [first, second].map(|patch| patch.author_name().to_owned());
        let conflicts = &mut self.baker.findings.borrow_mut().conflicts;
        if mods[0] != mods[1] && conflicts.len() < MAX_CONFLICTS {
            let message =
                format!("`{}` {deed}, which `{}` {earlier_deed} at {}", mods[1], mods[0], first.place(earlier.1));
            conflicts.push(Conflict { mods, problem: second.problem(Mistake::new(later.1, message)) });
        }
    }
}
