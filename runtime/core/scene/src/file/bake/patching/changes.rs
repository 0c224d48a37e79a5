//! What a patch does to the entities that are there.

use super::proposal::Proposer;
use crate::Deed;
use crate::file::bake::marks::{Kind, Mark};
use crate::file::bake::quotas::Cost;
use crate::file::bake::reader::{Act, Reader};
use crate::file::template::Row;
use crate::file::text::{Mistake, Place};
use caffeine_diagnostics::excerpt;
use caffeine_ecs::TypeId;
use caffeine_ecs::packed::LEAST_FOOTPRINT;
use caffeine_schema::Role;

const KEYS: [&str; 3] = ["name", "parent", "components"];

impl Proposer<'_, '_> {
    /// One entry of `change`.
    pub(super) fn change(&mut self, reference: &str, place: Place<'_>) -> Result<(), Mistake> {
        let (sheet, types) = (self.sheet, self.sheet.baker.types);
        let entity = sheet.find_living(reference).map_err(|cause| {
            self.touch_removed(reference, place.offset());
            place.mistake(cause)
        })?;
        if self.proposal.edited.contains_key(&entity) {
            return Err(place.mistake("this entity is changed twice, under two of its names"));
        }
        if place.is_null() {
            return Err(place.mistake("to remove an entity, list it under `remove`"));
        }
        let is_component = |key: &str| types.resolve(key, Role::Component).is_ok();
        if let Some((key, inner)) =
            place.object()?.find(|(key, _)| !KEYS.contains(key)).filter(|(key, _)| is_component(key))
        {
            return Err(inner.mistake(format!("`{}` goes inside `\"components\": {{ … }}`", excerpt(key))));
        }
        let [name, parent, components] = place.fields(KEYS)?;

        let (mut row, mut given) = (Row::default(), Vec::new());
        sheet.copy(entity, &mut row);
        let (holds, old_parent) = (row.sorted_ids(), row.parent());
        let reader = Reader::new(sheet.baker, self.patch, Some(self.author), Some(sheet));
        if let Some(name) = name {
            let act = if holds.contains(&TypeId::NAME) { Act::Set } else { Act::Add };
            self.admit(entity, &holds, TypeId::NAME, act, name).map_err(|cause| name.mistake(cause))?;
        }
        reader.name_and_parent(name, parent, &mut row, &mut given)?;
        if parent.is_some_and(Place::is_null) {
            row.set_parent(None);
            given.push(TypeId::PARENT);
        }
        if let Some(components) = components {
            reader.components(components, &mut row, &mut given, &mut |id, act, place| {
                if id == TypeId::PARENT { Ok(()) } else { self.admit(entity, &holds, id, act, place) }
            })?;
        }
        let parent =
            given.contains(&TypeId::PARENT).then(|| parent.or_else(|| components?.get("Parent")).unwrap_or(place));
        if let Some(parent) = parent {
            self.relink(entity, &holds, old_parent, &mut row, parent).map_err(|cause| parent.mistake(cause))?;
        }
        self.touch_entity(entity, &row, [name, parent, components]);
        self.proposal.edited.insert(entity, row);
        Ok(())
    }

    /// One item of `remove`. What another patch has removed already is no obstacle.
    pub(super) fn remove(&mut self, place: Place<'_>) -> Result<(), Mistake> {
        let entity = self.sheet.find(place.text()?).map_err(|cause| place.mistake(cause))?;
        if entity == 0 && self.sheet.is_prefab() {
            return Err(place.mistake("a prefab's root cannot be removed; give it `Disabled` or `Destroy`"));
        }
        if self.sheet.removal(entity).is_some() {
            return Ok(());
        }
        self.mark(entity, Kind::Removed, place, 0).map_err(|cause| place.mistake(cause))
    }

    fn admit(&mut self, entity: usize, holds: &[TypeId], id: TypeId, act: Act, place: Place<'_>) -> Result<(), String> {
        let (permit, types) = (&self.author.permit, self.sheet.baker.types);
        let (whose, shape) = (permit.whose(holds), &types[id].shape);
        // Another map brings other entities, so naming one is as adding the component.
        let only_sets = act == Act::Set && !(shape.name() == "TileMap" && place.get("map").is_some());
        permit.admit(if only_sets { Deed::Write(id, whose) } else { Deed::Attach(id, whose) }, types)?;
        match act {
            Act::Set => Ok(()),
            Act::Add if id == TypeId::DESTROY => {
                self.mark(entity, Kind::Doomed, place, 0)?;
                self.mark(entity, Kind::Gained(id), place, LEAST_FOOTPRINT)
            }
            Act::Add => self.mark(entity, Kind::Gained(id), place, shape.size().max(LEAST_FOOTPRINT)),
            Act::Remove => self.mark(entity, Kind::Lost(id), place, 0),
            Act::RemoveAbsent if self.sheet.lost.contains(&(entity, id)) => Ok(()),
            Act::RemoveAbsent => Err(format!("`null` takes away `{}`, and the entity has none", shape.name())),
        }
    }

    /// Judges the parent that the patch has given an entity, by either spelling.
    fn relink(
        &mut self,
        entity: usize,
        holds: &[TypeId],
        old: Option<usize>,
        row: &mut Row,
        place: Place<'_>,
    ) -> Result<(), String> {
        let new = match row.parent() {
            Some(_) if self.sheet.is_prefab() && entity == 0 => {
                return Err("a prefab's root cannot have a parent".into());
            }
            None if self.sheet.is_prefab() && entity > 0 => Some(0),
            new => new,
        };
        row.set_parent(new);
        let permit = &self.author.permit;
        permit.admit(Deed::Attach(TypeId::PARENT, permit.whose(holds)), self.sheet.baker.types)?;
        if new == old {
            return Ok(());
        }
        new.map(|parent| self.admit_parent(parent)).transpose()?;
        self.mark(entity, Kind::Moved, place, 0)
    }

    /// Charges for a mark, which every instance gets a copy of, and for `bytes` more.
    fn mark(&mut self, entity: usize, kind: Kind, place: Place<'_>, bytes: usize) -> Result<(), String> {
        let (ledger, bytes) = (&self.sheet.baker.ledger, bytes + size_of::<Mark>());
        self.proposal.tally.add(self.author.name, Cost { entities: 0, bytes }, 1);
        ledger.check(&self.proposal.tally, self.sheet.unit)?;
        ledger.exert(self.author.name, bytes)?;
        self.proposal.marks.push(Mark::new(entity, kind, self.patch, place.offset()));
        Ok(())
    }
}
