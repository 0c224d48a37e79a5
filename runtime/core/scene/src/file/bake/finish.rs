//! From the scene's unit to what is spawned.

use super::baker::{Baked, Baker};
use super::marks::{marks_on, removals};
use crate::file::template::{Builder, Row, Template};
use caffeine_diagnostics::Problem;
use caffeine_ecs::TypeId;
use std::collections::BTreeSet;

impl Baker<'_> {
    /// Drops the entities that patches have removed, and gives the spawner its own. Tells the components that it
    /// answers for.
    pub(super) fn finish(&self, Baked { template, marks, .. }: Baked<'_>) -> Result<(Template, Vec<TypeId>), Problem> {
        let top = &self.scene.units[self.scene.top];
        let whole = |cause: String| Problem::new(&top.file, cause);
        let spawner =
            self.job.terms.spawner.as_deref().map(|name| self.owners.author(name)).transpose().map_err(whole)?;
        let removed = if marks.is_empty() { Vec::new() } else { removals(&marks, &template.parent_of_each()) };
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
                needs.extend(self.needs(&row, marks_on(&marks, entity)));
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
