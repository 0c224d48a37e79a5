//! One attempt at baking a scene, with some of its patches.

use super::marks::{self, Mark};
use super::owners::{Author, Owners};
use super::paths::Paths;
use super::quotas::{Ledger, Tally};
use super::{Conflict, Job, Outcome, entities};
use crate::file::Template;
use crate::file::load::{Content, Document, SceneFile};
use crate::file::text::Mistake;
use caffeine_diagnostics::Problem;
use caffeine_ecs::{Types, parents_first};
use rustc_hash::FxHashSet;
use std::cell::{OnceCell, RefCell};

pub(super) struct Baker<'a> {
    pub(super) scene: &'a SceneFile,
    pub(super) job: &'a Job<'a>,
    pub(super) types: &'a Types,
    pub(super) owners: Owners<'a>,
    pub(super) paths: Paths<'a>,
    pub(super) ledger: Ledger<'a>,
    /// The units of those that may be applied.
    pub(super) patches: FxHashSet<usize>,
    /// By unit.
    prefabs: Vec<OnceCell<Baked<'a>>>,
    pub(super) findings: RefCell<Findings>,
}

#[derive(Default)]
pub(super) struct Findings {
    pub(super) left_out: Vec<(String, Problem)>,
    /// The patches that were applied, and should not have been.
    culprits: Vec<(usize, Problem)>,
    pub(super) conflicts: Vec<Conflict>,
}

/// The entities of a unit.
#[derive(Default)]
pub(super) struct Baked<'a> {
    pub(super) template: Template,
    /// By entity, and then in the order in which they were made.
    pub(super) marks: Vec<Mark>,
    /// What patches have brought to it.
    pub(super) brought: Tally<'a>,
}

impl<'a> Baker<'a> {
    pub(super) fn new(scene: &'a SceneFile, job: &'a Job<'a>, sizes: &'a [usize], patches: &[usize]) -> Self {
        Self {
            scene,
            job,
            types: job.types,
            owners: Owners::new(scene, job),
            paths: Paths::new(scene, job),
            ledger: Ledger::new(scene, job, sizes),
            patches: patches.iter().copied().collect(),
            prefabs: scene.units.iter().map(|_| OnceCell::new()).collect(),
            findings: RefCell::default(),
        }
    }

    /// The outcome is good only if no patch comes with it.
    pub(super) fn run(self) -> Result<(Outcome, Vec<(usize, Problem)>), Problem> {
        self.ledger.charge_own_files()?;
        let baked = self.bake(self.scene.top, self.job.is_prefab, None)?;
        let mut outcome = self.finish(baked)?;
        self.paths.finish(&mut outcome);
        let Findings { left_out, culprits, conflicts } = self.findings.into_inner();
        Ok((Outcome { left_out, conflicts, ..outcome }, culprits))
    }

    /// One that [`bake_prefabs`](Self::bake_prefabs) has baked.
    pub(super) fn prefab(&self, unit: usize) -> &Baked<'a> {
        self.prefabs[unit].get().expect("a file's prefabs are baked before it")
    }

    /// Bakes those of a file, and tells what patches have brought to all its instances. `payer` is the mod whose patch
    /// has led here.
    pub(super) fn bake_prefabs(
        &self,
        unit: usize,
        document: &Document,
        payer: Option<&'a str>,
    ) -> Result<Tally<'a>, Problem> {
        let (file, mut brought) = (&self.scene.units[unit].file, Tally::default());
        let mut counts = vec![0; document.prefabs.len()];
        document.outline.entries.iter().filter_map(|entry| entry.prefab).for_each(|index| counts[index as usize] += 1);
        for ((&prefab, (_, offset)), count) in document.prefabs.iter().zip(&document.outline.prefabs).zip(counts) {
            if self.prefabs[prefab].get().is_none() {
                let baked = self.bake(prefab, true, payer).map_err(|problem| document.blame(file, *offset, problem))?;
                self.prefabs[prefab].get_or_init(|| baked);
            }
            brought.add_all(&self.prefab(prefab).brought, count);
        }
        Ok(brought)
    }

    fn bake(&self, index: usize, is_prefab: bool, payer: Option<&'a str>) -> Result<Baked<'a>, Problem> {
        let unit = &self.scene.units[index];
        let whole = |cause: String| Problem::new(&unit.file, cause);
        let author = self.owners.author_of(unit).map_err(whole)?;
        let mut baked = match &unit.content {
            Content::Json(document) => self.json(index, document, author, payer)?,
            Content::Binary(old) => {
                Baked { template: self.binary(index, old, author).map_err(whole)?, ..Baked::default() }
            }
        };
        if is_prefab {
            let root = unit.document().and_then(|document| document.outline.entries.first());
            baked.template = baked.template.rooted(self.types).map_err(|cause| match root {
                Some(root) => unit.problem(Mistake::new(root.offset, cause)),
                None => whole(cause.into()),
            })?;
        }
        (baked.template.file, baked.template.is_prefab) = (unit.file.clone(), is_prefab);
        self.owners.check_tags(&baked.template).map_err(whole)?;
        if let Some(author) = author.filter(|_| self.ledger.is_charged(index)) {
            self.ledger.charge_sets(author.name, author.sets(&baked.template)).map_err(whole)?;
        }
        self.review(&baked, unit.len, &unit.file);
        Ok(self.patch(index, baked))
    }

    fn binary(&self, index: usize, old: &Template, author: Option<&Author<'a>>) -> Result<Template, String> {
        let new = old.migrated(self.types, Err)?.with_handles(&old.assets, |path| self.paths.handle(author, path))?;
        let Some(author) = author else { return Ok(new) };
        new.components().try_for_each(|id| author.may_have(id, self.types))?;
        if index == self.scene.top && !self.job.is_prefab {
            new.settings().try_for_each(|setting| author.may_set(setting.id, self.types))?;
        }
        new.rebuilt(self.types, |_, row| {
            row.set(author.tag, &[]);
            self.paths.take_written(row, Some(author), Some(author.name))
        })
    }

    fn json(
        &self,
        index: usize,
        document: &Document,
        author: Option<&Author<'a>>,
        payer: Option<&'a str>,
    ) -> Result<Baked<'a>, Problem> {
        let file = &self.scene.units[index].file;
        let brought = self.bake_prefabs(index, document, payer)?;
        if let Some(payer) = payer.filter(|_| self.ledger.copies(index) == 0) {
            self.ledger.exert(payer, brought.sum().bytes).map_err(|cause| Problem::new(file, cause))?;
        }
        let (mut template, marks) =
            entities::read(self, index, document, author, None).map_err(|bad| document.problem(file, bad))?;
        if let Err(entity) = parents_first(&template.parent_of_each()) {
            return Err(document.problem(file, entities::cycle(document.offset_of(entity))));
        }
        template.guests =
            document.outline.guests.as_ref().map(|list| list.iter().map(|(name, _)| name.clone()).collect());
        Ok(Baked { template, marks, brought })
    }

    /// A file may have given more components and children to the entities that its prefabs' patches move or remove.
    fn review(&self, Baked { template, marks, .. }: &Baked<'_>, len: usize, file: &str) {
        let marks: Vec<_> = marks.iter().filter(|mark| mark.reaches_down() && mark.entity() < len).copied().collect();
        if marks.is_empty() {
            return;
        }
        // What patches have added was judged then, or has come since.
        let holds = |entity| (entity < len).then(|| template.components_of(entity).collect());
        for (mark, cause) in marks::judge(self, marks, &template.parent_of_each(), holds) {
            let problem =
                self.scene.units[mark.patch()].problem(Mistake::new(mark.offset, format!("in {file}, {cause}")));
            self.findings.borrow_mut().culprits.push((mark.patch(), problem));
        }
    }
}
