//! From the scene's unit to what is spawned.

use super::Outcome;
use super::baker::{Baked, Baker};
use super::marks::{Mark, marks_on, removals};
use crate::file::template::{Builder, Row, Template};
use caffeine_diagnostics::Problem;
use caffeine_ecs::TypeId;
use std::collections::BTreeSet;

impl Baker<'_> {
    /// It has no assets and no findings yet.
    pub(super) fn finish(&self, baked: Baked<'_>) -> Result<Outcome, Problem> {
        let removed =
            if baked.marks.is_empty() { Vec::new() } else { removals(&baked.marks, &baked.template.parent_of_each()) };
        let gifts = self.job.is_prefab.then(|| self.gifts(&baked, &removed));
        let (template, needs) = self.settle(baked.template, &baked.marks, &removed)?;
        let shares = gifts.map(|gifts| self.shares(&template, gifts, |name| baked.brought.has_any(name)));
        Ok(Outcome { template, needs, shares: shares.unwrap_or_default(), ..Outcome::default() })
    }

    /// Drops the entities that patches have removed, and gives the spawner its own. Tells the components that it
    /// answers for.
    fn settle(
        &self,
        template: Template,
        marks: &[Mark],
        removed: &[Option<Mark>],
    ) -> Result<(Template, Vec<TypeId>), Problem> {
        let top = &self.scene.units[self.scene.top];
        let whole = |cause: String| Problem::new(&top.file, cause);
        let spawner =
            self.job.terms.spawner.as_deref().map(|name| self.owners.author(name)).transpose().map_err(whole)?;
        if removed.is_empty() && spawner.is_none() {
            return Ok((template, Vec::new()));
        }
        let mut free = 0..;
        let next = |entity| removed.get(entity).is_none_or(Option::is_none).then(|| free.next())?;
        let indices: Vec<Option<usize>> = (0..template.len()).map(next).collect();

        let (mut builder, mut row, mut needs) = (Builder::new(self.types), Row::default(), BTreeSet::new());
        for entity in (0..template.len()).filter(|&entity| indices[entity].is_some()) {
            row.fill(template.values(entity), |index| indices[index]);
            if let Some(spawner) = spawner.filter(|_| entity < top.len) {
                self.adopt(&mut row, spawner).map_err(whole)?;
                needs.extend(self.needs(&row, marks_on(marks, entity)));
            }
            builder.push(&mut row, &[template.keys.get(entity)]);
        }
        let mut settings: Vec<_> = template.settings().collect();
        settings.iter_mut().for_each(|setting| setting.renumber(|index| indices[index]));
        let template = builder.finish(settings).in_place_of(template);
        if let Some(spawner) = spawner {
            self.ledger.charge_sets(spawner.name, spawner.sets(&template)).map_err(whole)?;
        }
        Ok((template, needs.into_iter().collect()))
    }
}
