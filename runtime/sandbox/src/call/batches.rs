//! Walking queries by columns.

use super::{Call, Scope, scope, viewed};
use crate::links::{Query, View};
use caffeine_ecs::Batch;
use wasmtime::{Result, ensure, format_err};

/// One column of one batch.
struct Place<'a> {
    batch: Batch,
    rows: usize,
    view: &'a View,
    writable: bool,
    present: bool,
}

impl Scope {
    fn query(&self, index: u32) -> Result<(&Query, &[Batch])> {
        let queries = &self.system()?.queries;
        let query = queries.get(index as usize).ok_or_else(|| format_err!("the system has no query {index}"))?;
        let all = query.batches()?;
        Ok((query, self.part.filter(|_| index == 0).map_or(all, |part| &all[part.index..=part.index])))
    }

    fn batch(&self, query: u32, batch: u32) -> Result<(&Query, Batch)> {
        let (found, batches) = self.query(query)?;
        Ok((found, *batches.get(batch as usize).ok_or_else(|| format_err!("query {query} has no batch {batch}"))?))
    }

    fn place(&self, query: u32, batch: u32, term: u32) -> Result<Place<'_>> {
        let (found, batch) = self.batch(query, batch)?;
        let term = found.terms.get(term as usize).ok_or_else(|| format_err!("query {query} has no term {term}"))?;
        let view = &self.links.views[term.component as usize];
        let (rows, present) =
            (self.world().batch_entities(batch).len(), self.world().batch_column(batch, view.id).is_some());
        Ok(Place { batch, rows, view, writable: term.write, present })
    }
}

impl Call {
    pub(crate) fn batch_rows(&mut self, query: u32) -> Result<&[u32]> {
        let scope = scope(&self.scope)?;
        self.counts.clear();
        self.counts.extend(scope.query(query)?.1.iter().map(|&batch| scope.world().batch_entities(batch).len() as u32));
        Ok(&self.counts)
    }

    pub(crate) fn batch_entities(&mut self, query: u32, batch: u32) -> Result<&[u64]> {
        let scope = scope(&self.scope)?;
        self.ids.clear();
        self.ids
            .extend(scope.world().batch_entities(scope.batch(query, batch)?.1).iter().map(|entity| entity.to_bits()));
        Ok(&self.ids)
    }

    pub(crate) fn batch_has(&self, query: u32, batch: u32, term: u32) -> Result<bool> {
        Ok(scope(&self.scope)?.place(query, batch, term)?.present)
    }

    pub(crate) fn read_column(&mut self, query: u32, batch: u32, term: u32) -> Result<&[u8]> {
        let scope = scope(&self.scope)?;
        let Place { batch, rows, view, writable, present } = scope.place(query, batch, term)?;
        let values = &mut self.changes.values;
        if !present {
            return Ok(&[]);
        }
        if writable {
            let was_out = values.set_out(&scope.shared, batch, view.id, true);
            ensure!(
                !was_out,
                "two walks write `{}` of the same entities at once; let the inner one only read",
                scope.name(view)
            );
        }
        // A `parallel` system's other queries see the world from before it ran, whichever batch this call has.
        let stored = match scope.part {
            Some(_) if query > 0 => scope.world().batch_column(batch, view.id).unwrap_or_default(),
            _ => values.column(&scope.shared, batch, view.id),
        };
        Ok(viewed(&view.read, stored, rows, &mut self.bytes))
    }

    pub(crate) fn write_column(&mut self, query: u32, batch: u32, term: u32, column: &[u8]) -> Result<()> {
        let scope = scope(&self.scope)?;
        let Place { batch, rows, view, writable, present } = scope.place(query, batch, term)?;
        let values = &mut self.changes.values;
        let was_out = present && writable && values.set_out(&scope.shared, batch, view.id, false);
        ensure!(was_out, "it handed back a column of `{}` that it had not taken out for writing", scope.name(view));
        if !column.is_empty() {
            scope.check_length(view, column, rows)?;
            view.write.apply(column, values.column_mut(&scope.shared, batch, view.id, !view.write.is_copy()));
        }
        if scope.part.is_none() {
            self.changes.late.retain(|late| {
                let through = &scope.links.views[late.view as usize];
                let place = scope.world().batch_of(late.entity).filter(|&(of, _)| of == batch && through.id == view.id);
                let Some((_, row)) = place else { return true };
                through
                    .write
                    .apply(&self.changes.bytes[late.value.clone()], values.row_mut(&scope.shared, batch, view.id, row));
                false
            });
        }
        Ok(())
    }
}
