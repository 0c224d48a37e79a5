//! All that one patch would do, read and judged before any of it is done.

use super::conflicts::Touch;
use super::sheet::Sheet;
use crate::file::bake::entities;
use crate::file::bake::marks::{self, Mark};
use crate::file::bake::owners::Author;
use crate::file::bake::quotas::Tally;
use crate::file::load::Document;
use crate::file::template::{Row, Template};
use crate::file::text::{Mistake, Parser};
use crate::{Deed, Whose};
use caffeine_diagnostics::Problem;
use caffeine_ecs::{TypeId, parents_first};
use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct Proposal<'a> {
    /// With the resources that it sets.
    pub(super) added: Template,
    pub(super) edited: BTreeMap<usize, Row>,
    pub(super) marks: Vec<Mark>,
    /// What it brings to one copy of its unit, with what other patches have added to its prefabs.
    pub(super) tally: Tally<'a>,
    pub(super) touches: Vec<Touch>,
}

/// Makes a proposal.
pub(super) struct Proposer<'p, 'a> {
    pub(super) sheet: &'p Sheet<'p, 'a>,
    pub(super) patch: usize,
    pub(super) author: &'p Author<'a>,
    document: &'p Document,
    pub(super) proposal: Proposal<'a>,
}

impl<'a> Proposal<'a> {
    pub(super) fn read(sheet: &Sheet<'_, 'a>, patch: usize) -> Result<Self, Problem> {
        let (baker, unit) = (sheet.baker, &sheet.baker.scene.units[patch]);
        let whole = |cause: String| Problem::new(&unit.file, cause);
        let author = baker.owners.author(unit.author_name()).map_err(whole)?;
        let document = unit.document().expect("a patch is JSON");
        let in_additions = |cause| unit.problem(Mistake::new(start_of_additions(document), cause));

        let (ledger, mut tally) = (&baker.ledger, Tally::default());
        let afford = |tally: &Tally<'a>, bytes| {
            ledger.check(tally, sheet.unit).and_then(|()| ledger.exert(author.name, bytes)).map_err(in_additions)
        };
        tally.add(author.name, ledger.cost(patch), 1);
        afford(&tally, ledger.cost(patch).bytes)?;
        let in_prefabs = baker.bake_prefabs(patch, document, Some(author.name))?;
        tally.add_all(&in_prefabs, 1);
        afford(&tally, in_prefabs.sum().bytes)?;

        let mut proposer = Proposer { sheet, patch, author, document, proposal: Self { tally, ..Self::default() } };
        proposer.read().map_err(|bad| unit.problem(bad))?;
        Ok(proposer.proposal)
    }
}

fn start_of_additions(document: &Document) -> u32 {
    document.outline.entries.first().map_or(0, |entry| entry.offset)
}

impl Proposer<'_, '_> {
    fn read(&mut self) -> Result<(), Mistake> {
        let (document, mut parser) = (self.document, Parser::new(&self.document.text));
        let inherited = self.add()?;
        if let Some(offset) = document.outline.change {
            parser.entry_at(offset)?.object()?.try_for_each(|(reference, place)| self.change(reference, place))?;
        }
        if let Some(offset) = document.outline.remove {
            parser.entry_at(offset)?.array()?.try_for_each(|place| self.remove(place))?;
        }
        self.judge_tree()?;
        self.proposal.marks.extend(inherited);
        if let Some(offset) = document.outline.resources {
            self.touch_resources(parser.entry_at(offset)?);
        }
        let Proposal { added, edited, .. } = &self.proposal;
        let changed = edited.iter().map(|(&entity, row)| (self.sheet.holds(entity), row.sorted_ids()));
        let sets = self.author.sets(added).chain(changed.filter(|(was, is)| was != is).map(|(_, is)| is));
        let offset = document.outline.change.filter(|_| added.is_empty()).unwrap_or(start_of_additions(document));
        self.sheet.baker.ledger.charge_sets(self.author.name, sets).map_err(|cause| Mistake::new(offset, cause))
    }

    /// Returns the marks that come with its prefabs.
    fn add(&mut self) -> Result<Vec<Mark>, Mistake> {
        let Self { sheet, patch, author, document, .. } = *self;
        let (mut added, marks) = entities::read(sheet.baker, patch, document, Some(author), Some(sheet))?;
        if sheet.is_prefab() {
            added = added.rebuilt(sheet.baker.types, |_, row| {
                row.set_parent(row.parent().or(Some(0)));
                Ok::<_, Mistake>(())
            })?;
        }
        self.proposal.added = added;
        let parents = self.proposal.added.parent_of_each();
        let among_added = |parent: &Option<u32>| parent.and_then(|parent| parent.checked_sub(sheet.len() as u32));
        parents_first(&Vec::from_iter(parents.iter().map(among_added)))
            .map_err(|own| entities::cycle(document.offset_of(own)))?;
        for (own, parent) in parents.into_iter().enumerate().take(sheet.baker.scene.units[patch].len) {
            if let Some(parent) = parent.map(|parent| parent as usize).filter(|&parent| parent < sheet.len()) {
                let offset = document.offset_of(own);
                self.admit_parent(parent).map_err(|cause| Mistake::new(offset, cause))?;
                self.touch_addition(sheet.len() + own, offset);
            }
        }
        Ok(marks)
    }

    /// Whether it may put an entity under this one.
    pub(super) fn admit_parent(&self, parent: usize) -> Result<(), String> {
        match self.author.permit.whose(&self.holds(parent)) {
            Whose::Own => Ok(()),
            Whose::Others => self.author.permit.admit(Deed::HangUnder, self.sheet.baker.types),
        }
    }

    /// The components that an entity has before the patch, or is added with.
    fn holds(&self, entity: usize) -> Vec<TypeId> {
        let Some(own) = entity.checked_sub(self.sheet.len()) else { return self.sheet.holds(entity) };
        let mut holds: Vec<_> = self.proposal.added.components_of(own).collect();
        holds.sort_unstable();
        holds
    }

    /// Judges the moves and removals against the tree as it would be.
    fn judge_tree(&self) -> Result<(), Mistake> {
        let marks: Vec<_> = self.proposal.marks.iter().filter(|mark| mark.reaches_down()).copied().collect();
        let Some(first) = marks.first() else { return Ok(()) };
        let mut parents = [&self.sheet.parents[..], &self.proposal.added.parent_of_each()].concat();
        for (&entity, row) in &self.proposal.edited {
            parents[entity] = row.parent().map(|parent| parent as u32);
        }
        if let Err(entity) = parents_first(&parents) {
            let above = std::iter::successors(parents[entity], |&entity| parents[entity as usize]);
            let mut cycle: Vec<_> = above.map(|entity| entity as usize).take_while(|&other| other != entity).collect();
            cycle.push(entity);
            cycle.sort_unstable();
            let is_to_blame =
                |mark: &&Mark| mark.kind == marks::Kind::Moved && cycle.binary_search(&mark.entity()).is_ok();
            return Err(entities::cycle(marks.iter().find(is_to_blame).unwrap_or(first).offset));
        }
        let holds = |entity| self.sheet.removal(entity).is_none().then(|| self.holds(entity));
        let refusal = marks::judge(self.sheet.baker, marks, &parents, holds).pop();
        refusal.map_or(Ok(()), |(mark, cause)| Err(Mistake::new(mark.offset, cause)))
    }
}
