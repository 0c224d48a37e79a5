//! Figures by kind and name.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use super::{Kind, ScopeStats};

/// For each kind, so that a flood of one kind's names leaves the others theirs.
pub(super) const MAX_NAMES: usize = 4096;
/// What further names are counted under.
pub(super) const OTHERS: &str = "(others)";

/// A row keeps its place for good, since open scopes hold it.
#[derive(Default)]
pub(super) struct Table {
    /// Guests choose the keys, so this keeps the default hasher.
    places: BTreeMap<Kind, HashMap<Arc<str>, usize>>,
    pub(super) rows: Vec<Row>,
}

pub(super) struct Row {
    pub(super) kind: Kind,
    pub(super) name: Arc<str>,
    pub(super) figures: Figures,
}

#[derive(Clone, Copy)]
pub(super) struct Figures {
    count: u64,
    total: Duration,
    min: Duration,
    max: Duration,
}

impl Figures {
    const NONE: Self = Self { count: 0, total: Duration::ZERO, min: Duration::MAX, max: Duration::ZERO };

    pub(super) fn of_one(time: Duration) -> Self {
        Self { count: 1, total: time, min: time, max: time }
    }

    pub(super) fn add(&mut self, more: Self) {
        self.count += more.count;
        self.total += more.total;
        self.min = self.min.min(more.min);
        self.max = self.max.max(more.max);
    }
}

impl Table {
    pub(super) fn row(&mut self, kind: Kind, name: &str) -> usize {
        let places = self.places.entry(kind).or_default();
        if let Some(&place) = places.get(name) {
            return place;
        }
        if places.len() >= MAX_NAMES && name != OTHERS {
            return self.row(kind, OTHERS);
        }
        let name = Arc::<str>::from(name);
        places.insert(name.clone(), self.rows.len());
        self.rows.push(Row { kind, name, figures: Figures::NONE });
        self.rows.len() - 1
    }

    pub(super) fn add(&mut self, other: &Self) {
        for Row { kind, name, figures } in other.used_rows() {
            let place = self.row(*kind, name);
            self.rows[place].figures.add(*figures);
        }
    }

    pub(super) fn reset(&mut self) {
        self.rows.iter_mut().for_each(|row| row.figures = Figures::NONE);
    }

    pub(super) fn stats(&self) -> impl Iterator<Item = ScopeStats> {
        let ms = |time: Duration| time.as_nanos() as f64 / 1e6;
        self.used_rows().map(move |Row { kind, name, figures }| ScopeStats {
            kind: *kind,
            name: name.to_string(),
            count: figures.count,
            total_ms: ms(figures.total),
            mean_ms: ms(figures.total) / figures.count as f64,
            min_ms: ms(figures.min),
            max_ms: ms(figures.max),
        })
    }

    fn used_rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.figures.count > 0)
    }
}
