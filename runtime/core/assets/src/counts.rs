//! The many references of one owner.

use std::collections::HashMap;

use caffeine_schema::Asset;

use crate::Assets;

/// How often one owner, such as a scene, refers to each asset. Dropping it lets go of them all.
///
/// Counting does not touch the store, which hears only of the net change, at [`apply`](Self::apply). So a handle that
/// moves from one place to another is never out of use in between. A handle may be counted before it is known.
pub struct Counts {
    assets: Assets,
    /// Guests choose the keys, so this keeps the default hasher.
    counts: HashMap<Asset, Count>,
    /// Those that have been at zero since the last `apply`, each once.
    crossed: Vec<Asset>,
    reports_ticks: bool,
}

#[derive(Default)]
struct Count {
    references: u64,
    /// As far as the store knows.
    is_held: bool,
    has_crossed: bool,
}

impl Counts {
    /// No references.
    pub fn new(assets: Assets) -> Self {
        Self { assets, counts: HashMap::new(), crossed: Vec::new(), reports_ticks: false }
    }

    /// The store that it counts for.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// Counts one more reference.
    pub fn add(&mut self, asset: Asset) {
        self.add_many(asset, 1);
    }

    /// Counts so many more, and at least one.
    pub fn add_many(&mut self, asset: Asset, references: u64) {
        let count = self.counts.entry(asset).or_default();
        count.references += references;
        if !count.is_held && !std::mem::replace(&mut count.has_crossed, true) {
            self.crossed.push(asset);
        }
    }

    /// Counts one less, if there is any.
    pub fn remove(&mut self, asset: Asset) {
        let Some(count) = self.counts.get_mut(&asset) else { return };
        count.references = count.references.saturating_sub(1);
        if count.references == 0 && !std::mem::replace(&mut count.has_crossed, true) {
            self.crossed.push(asset);
        }
    }

    /// Tells the store what has come into use, which loads if it is not in memory, and what has gone out of use.
    pub fn apply(&mut self) {
        if self.crossed.is_empty() {
            return;
        }
        // The order of the loads then does not depend on how the owner has laid out its data.
        self.crossed.sort_unstable();
        self.assets.hold(self.crossed.drain(..).filter_map(|asset| {
            let count = self.counts.get_mut(&asset)?;
            let holds = count.references > 0;
            let held = std::mem::replace(&mut count.is_held, holds);
            count.has_crossed = false;
            if !holds {
                self.counts.remove(&asset);
            }
            (holds != held).then_some((asset, holds))
        }));
    }

    /// As [`apply`](Self::apply), and tells the store that a tick has passed. From the first call on, the store evicts
    /// only at the first landing after a tick, when the counts are up to date.
    pub fn end_tick(&mut self) {
        self.apply();
        self.assets.report_tick(!std::mem::replace(&mut self.reports_ticks, true));
    }
}

impl Drop for Counts {
    fn drop(&mut self) {
        self.assets.hold(self.counts.iter().filter(|(_, count)| count.is_held).map(|(&asset, _)| (asset, false)));
        if self.reports_ticks {
            self.assets.stop_reporting();
        }
    }
}
