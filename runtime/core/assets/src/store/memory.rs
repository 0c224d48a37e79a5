//! What stays in memory: uses, the budget and eviction.
//!
//! Eviction happens in a *sweep* at the end of a landing, and guests can see its outcome. So it follows from requests,
//! counts and ticks alone. While any [`Counts`](crate::Counts) is attached, a landing sweeps only if one has reported a
//! tick since the last sweep: the landings that a screenshot or a paused window adds then change nothing.

use std::collections::{BTreeMap, HashMap};
use std::{fmt, mem};

use caffeine_schema::Asset;

use super::table::{State, Table};
use super::{Assets, Bytes, Status};

/// How many sweeps spare what was asked for, from the one that finds it loaded. A guest sees it in the tick after the
/// first and puts it in a component, which may not be counted until after the second.
pub(super) const GRACE: u8 = 2;

#[derive(Default)]
pub(super) struct Memory {
    budget: u64,
    cached: u64,
    /// How many owners hold each handle, known or not. Guests choose the keys, so this keeps the default hasher.
    users: HashMap<Asset, usize>,
    /// Counts requests and releases.
    pub(super) clock: u64,
    /// The assets that the next sweep has to age, which spares it a look at the others.
    aging: Vec<Asset>,
    /// Whether a sweep could find something to evict that the last did not.
    may_evict: bool,
    candidates: Vec<(u64, Asset)>,
    attached: usize,
    pub(super) has_ticked: bool,
    /// The landing that brings a saved game's assets back had no counterpart in the game that was saved.
    pub(super) is_restoring: bool,
    has_warned: bool,
}

/// An asset's place in the order of eviction.
#[derive(Default)]
pub(super) struct Recency {
    /// The clock at its last request or release.
    pub(super) stamp: u64,
    /// How many more sweeps spare it.
    pub(super) grace: u8,
    /// Whether it has been in use since the last sweep. A release is stamped by the next sweep, in the order of the
    /// handles, so it does not matter which scene lets go first.
    pub(super) was_in_use: bool,
    /// It is kept only for the scenes that a saved game is replacing.
    pub(super) is_leftover: bool,
    is_aging: bool,
}

/// What is in memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The size of all loaded values, as their loaders state it.
    pub cached_bytes: u64,
    /// The size past which unused values are evicted.
    pub budget_bytes: u64,
    /// How many assets are [`Status::Loading`].
    pub loading: usize,
    /// How many are [`Status::Failed`], but for those of mods that are absent.
    pub failed: usize,
    /// Those of the loaded ones that were reported to be of the wrong kind. That may depend on what was drawn.
    pub misused: usize,
    /// How many are [`Status::Loaded`].
    pub loaded: usize,
    /// How many known assets are in use, whatever their status.
    pub in_use: usize,
    /// How many are loaded of each [`Loader::KIND`](crate::Loader::KIND), and of [`Bytes::KIND`].
    pub kinds: BTreeMap<&'static str, usize>,
}

/// What is in use does not fit in the budget.
#[derive(Debug, PartialEq)]
pub(super) struct Overdrawn {
    pub(super) in_use: u64,
    pub(super) budget: u64,
}

impl Assets {
    /// Drops an asset's value or failure now, or calls off its load, and tells whether it did. One that is in use
    /// stays. The handle stays known.
    pub fn unload(&self, asset: Asset) -> bool {
        self.change(|table| !table.memory.is_in_use(asset) && table.unload(asset))
    }

    /// Drops every value that is not in use, and returns their number. Loads that are under way go on.
    pub fn collect(&self) -> usize {
        self.change(|table| {
            let loaded = table.entries.iter().filter(|(_, entry)| entry.status() == Status::Loaded);
            let unused = loaded.map(|(&asset, _)| asset).filter(|&asset| !table.memory.is_in_use(asset));
            unused.collect::<Vec<_>>().into_iter().filter(|&asset| table.unload(asset)).count()
        })
    }

    /// Sets the size past which landings evict unused values, those first that were used or requested longest ago.
    pub fn set_budget(&self, bytes: u64) {
        self.change(|table| (table.memory.budget, table.memory.may_evict) = (bytes, true));
    }

    /// How many [`Handle`](crate::Handle)s and [`Counts`](crate::Counts) hold the asset. It is in use unless none does.
    pub fn reference_count(&self, asset: Asset) -> usize {
        self.table().memory.users.get(&asset).copied().unwrap_or(0)
    }

    /// What is in memory. It looks at every known asset.
    pub fn stats(&self) -> Stats {
        let table = self.table();
        let kinds = table.loaders.values().map(|loader| loader.kind()).chain([Bytes::KIND]);
        let mut stats = Stats {
            cached_bytes: table.memory.cached,
            budget_bytes: table.memory.budget,
            kinds: kinds.map(|kind| (kind, 0)).collect(),
            ..Stats::default()
        };
        for (&asset, entry) in &table.entries {
            stats.in_use += usize::from(table.memory.is_in_use(asset));
            match &entry.state {
                State::Unloaded => {}
                State::Loading { .. } => stats.loading += 1,
                State::Failed => stats.failed += usize::from(!table.is_away(entry)),
                State::Loaded(value) => {
                    stats.loaded += 1;
                    stats.misused += usize::from(entry.is_misused());
                    *stats.kinds.entry(value.kind).or_default() += 1;
                }
            }
        }
        stats
    }

    /// For each asset, one owner takes hold of it (`true`) or lets go.
    pub(crate) fn hold(&self, changes: impl IntoIterator<Item = (Asset, bool)>) {
        self.change(|table| {
            for (asset, holds) in changes {
                if holds { table.acquire(asset) } else { table.release(asset) }
            }
        });
    }

    pub(crate) fn report_tick(&self, is_first: bool) {
        self.change(|table| {
            table.memory.attached += usize::from(is_first);
            table.memory.has_ticked = true;
        });
    }

    pub(crate) fn stop_reporting(&self) {
        self.change(|table| table.memory.attached -= 1);
    }
}

impl Stats {
    /// How many assets of this kind are loaded.
    pub fn count(&self, kind: &str) -> usize {
        self.kinds.get(kind).copied().unwrap_or(0)
    }
}

impl Memory {
    pub(super) fn new(budget: u64) -> Self {
        Self { budget, ..Self::default() }
    }

    pub(super) fn is_in_use(&self, asset: Asset) -> bool {
        self.users.contains_key(&asset)
    }

    pub(super) fn add(&mut self, bytes: u64) {
        self.cached += bytes;
        self.may_evict = true;
    }

    pub(super) fn subtract(&mut self, bytes: u64) {
        self.cached -= bytes;
    }

    /// Has the next sweep look at the asset.
    pub(super) fn age(&mut self, asset: Asset, recency: &mut Recency) {
        if !mem::replace(&mut recency.is_aging, true) {
            self.aging.push(asset);
        }
    }

    fn stamp(&mut self, recency: &mut Recency) {
        self.clock += 1;
        recency.stamp = self.clock;
    }
}

impl Recency {
    pub(super) fn clear(&mut self) {
        *self = Self { is_aging: self.is_aging, ..Self::default() };
    }
}

impl Table {
    pub(super) fn request(&mut self, asset: Asset) -> bool {
        let Some(entry) = self.entries.get_mut(&asset) else { return false };
        (entry.recency.grace, entry.recency.is_leftover) = (GRACE, false);
        self.memory.stamp(&mut entry.recency);
        self.memory.age(asset, &mut entry.recency);
        self.want(asset);
        true
    }

    fn acquire(&mut self, asset: Asset) {
        *self.memory.users.entry(asset).or_default() += 1;
        self.note_use(asset);
    }

    pub(super) fn note_use(&mut self, asset: Asset) {
        let Some(entry) = self.entries.get_mut(&asset) else { return };
        entry.recency.was_in_use = true;
        self.memory.may_evict = true;
        if entry.status() == Status::Unloaded || entry.recency.is_leftover {
            self.request(asset);
        }
    }

    fn release(&mut self, asset: Asset) {
        let Some(users) = self.memory.users.get_mut(&asset) else { return };
        *users -= 1;
        if *users == 0 {
            self.memory.users.remove(&asset);
            match self.entries.get_mut(&asset) {
                Some(entry) if entry.recency.is_leftover => _ = self.unload(asset),
                Some(entry) => self.memory.age(asset, &mut entry.recency),
                None => {}
            }
        }
    }

    pub(super) fn sweep(&mut self) -> Option<Overdrawn> {
        let memory = &mut self.memory;
        let is_restoring = mem::take(&mut memory.is_restoring);
        if !mem::take(&mut memory.has_ticked) && (memory.attached > 0 || is_restoring) {
            return None;
        }
        let mut aging = mem::take(&mut memory.aging);
        aging.sort_unstable();
        for &asset in &aging {
            if let Some(entry) = self.entries.get_mut(&asset).filter(|_| !memory.is_in_use(asset))
                && mem::take(&mut entry.recency.was_in_use)
            {
                memory.stamp(&mut entry.recency);
            }
        }
        let may_evict = mem::replace(&mut memory.may_evict, !aging.is_empty()) || !aging.is_empty();
        let overdrawn = if may_evict && memory.cached > memory.budget { self.evict() } else { None };
        aging.retain(|asset| {
            let Some(entry) = self.entries.get_mut(asset) else { return false };
            if entry.status() != Status::Loading {
                entry.recency.grace = entry.recency.grace.saturating_sub(1);
            }
            entry.recency.is_aging = entry.recency.grace > 0;
            entry.recency.is_aging
        });
        self.memory.aging = aging;
        overdrawn
    }

    fn evict(&mut self) -> Option<Overdrawn> {
        let mut candidates = mem::take(&mut self.memory.candidates);
        let mut in_use = 0;
        for (&asset, entry) in &self.entries {
            match entry.value() {
                Some(value) if self.memory.is_in_use(asset) => in_use += value.size,
                Some(_) if entry.recency.grace == 0 => candidates.push((entry.recency.stamp, asset)),
                _ => {}
            }
        }
        candidates.sort_unstable();
        for (_, asset) in candidates.drain(..) {
            if self.memory.cached <= self.memory.budget {
                break;
            }
            self.unload(asset);
        }
        self.memory.candidates = candidates;
        let budget = self.memory.budget;
        (in_use > budget && !mem::replace(&mut self.memory.has_warned, true)).then_some(Overdrawn { in_use, budget })
    }
}

impl fmt::Display for Overdrawn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [in_use, budget] = [self.in_use, self.budget].map(|bytes| bytes as f64 / f64::from(1 << 20));
        write!(f, "the assets in use take {in_use:.1} MiB, and the budget is {budget:.1} MiB; they stay in memory, ")?;
        write!(f, "but no others do. Raise `asset_cache_mb` under [limits] in caffeine.toml")
    }
}
