//! The state of every known asset. Nothing here touches a file, a thread or the log.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::mem;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use caffeine_diagnostics::Problem;
use caffeine_package::{Library, PackagePath};
use caffeine_schema::Asset;
use rustc_hash::FxHashMap;

use super::changes::Changes;
use super::loading::Load;
use super::memory::{Memory, Recency};
use super::quota::{Accounts, Charges};
use super::{RequestError, Status};
use crate::dialect::Dialects;
use crate::loader::{AnyLoader, Value};

pub(super) struct Table {
    pub(super) library: Library,
    pub(super) edition: u64,
    pub(super) accounts: Accounts,
    pub(super) loaders: BTreeMap<String, Arc<dyn AnyLoader>>,
    pub(super) dialects: Dialects,
    /// By normalised path. Guests choose the keys, so this keeps the default hasher.
    pub(super) handles: HashMap<Box<str>, Asset>,
    pub(super) entries: FxHashMap<Asset, Entry>,
    pub(super) memory: Memory,
    pub(super) changes: Changes,
    /// In the order in which the background thread ends them.
    pub(super) loads: VecDeque<Load>,
    /// Loads to start, each with its number, and values to free, once the change that is under way is done.
    pub(super) to_load: Vec<(Asset, u64)>,
    pub(super) dropped: Vec<Value>,
    pub(super) generation: u64,
}

pub(super) struct Entry {
    pub(super) path: PackagePath,
    /// The mod that the path counts against.
    pub(super) holder: Option<Box<str>>,
    pub(super) state: State,
    /// A failure is charged too, for what it has read and tried to decode. That bounds the time that it can take.
    pub(super) charges: Charges,
    /// How many replacements the last load tried in vain.
    pub(super) passed_over: usize,
    /// Whether its value is from mods that have changed since.
    pub(super) is_outdated: bool,
    /// Of the last load that landed. It outlasts an unloading, so that the same failure is not logged again.
    problem: Option<Problem>,
    pub(super) version: u64,
    /// The last version that was reported to be of the wrong kind.
    complained_of: AtomicU64,
    /// Loads are numbered from 1. Those up to `settled` have landed or are of no more use.
    pub(super) started: u64,
    pub(super) settled: u64,
    pub(super) recency: Recency,
}

#[derive(Default)]
pub(super) enum State {
    #[default]
    Unloaded,
    Loading {
        progress: f32,
    },
    Loaded(Value),
    Failed,
}

/// What a landing gives to log.
#[derive(Debug, PartialEq)]
pub(super) enum News {
    Nothing,
    Reloaded,
    Failed(Problem),
    Kept(Problem),
}

impl Table {
    pub(super) fn new(library: Library) -> Self {
        Self {
            memory: Memory::new(u64::from(library.game().manifest().limits.asset_cache_mb) << 20),
            library,
            edition: 0,
            accounts: Accounts::default(),
            loaders: BTreeMap::new(),
            dialects: Dialects::default(),
            handles: HashMap::new(),
            entries: FxHashMap::default(),
            changes: Changes::default(),
            loads: VecDeque::new(),
            to_load: Vec::new(),
            dropped: Vec::new(),
            generation: 0,
        }
    }

    pub(super) fn find(&self, normal_path: &str) -> Option<Asset> {
        self.handles.get(normal_path).copied()
    }

    pub(super) fn status(&self, asset: Asset) -> Status {
        self.entries.get(&asset).map_or(Status::Unloaded, Entry::status)
    }

    /// Whether `path` has this handle, or may have it.
    pub(super) fn admit(&self, asset: Asset, path: &PackagePath, holder: Option<&str>) -> Result<(), RequestError> {
        match self.entries.get(&asset) {
            Some(entry) if entry.path != *path => Err(RequestError::Collision(entry.path.clone(), path.clone())),
            Some(_) => Ok(()),
            None => self.admit_path(holder, path),
        }
    }

    pub(super) fn insert(
        &mut self,
        asset: Asset,
        path: PackagePath,
        holder: Option<Box<str>>,
    ) -> Result<(), RequestError> {
        self.admit(asset, &path, holder.as_deref())?;
        if !self.entries.contains_key(&asset) {
            self.handles.insert(path.as_str().into(), asset);
            self.count_path(holder.as_deref(), 1);
            self.entries.insert(asset, Entry::new(path, holder));
            if self.memory.is_in_use(asset) {
                self.note_use(asset);
            }
        }
        Ok(())
    }

    pub(super) fn forget(&mut self, asset: Asset) {
        self.unload(asset);
        if let Some(entry) = self.entries.remove(&asset) {
            self.handles.remove(entry.path.as_str());
            self.count_path(entry.holder.as_deref(), -1);
        }
    }

    /// Whether a file is a mod's that is absent, or was added by one that is off. Then it is not missed.
    pub(super) fn is_away(&self, entry: &Entry) -> bool {
        entry.holder.as_deref().is_some_and(|of| match entry.path.package() == Some(of) {
            true => self.library.installed(of).is_none(),
            false => self.library.enabled(of).is_none(),
        })
    }

    /// Starts a load of a known asset that is not in memory.
    pub(super) fn want(&mut self, asset: Asset) {
        if let Some(Entry { state: state @ State::Unloaded, .. }) = self.entries.get_mut(&asset) {
            *state = State::Loading { progress: 0.0 };
            self.load(asset);
        }
    }

    /// Starts a load, and returns its number.
    pub(super) fn load(&mut self, asset: Asset) -> u64 {
        let Some(entry) = self.entries.get_mut(&asset) else { return 0 };
        entry.started += 1;
        self.to_load.push((asset, entry.started));
        entry.started
    }

    pub(super) fn awaits(&self, asset: Asset, number: u64) -> bool {
        self.entries.get(&asset).is_some_and(|entry| entry.settled < number)
    }

    /// Drops the value and calls off the loads, and tells whether there was anything to forget.
    pub(super) fn unload(&mut self, asset: Asset) -> bool {
        self.charge(asset, &Charges::new());
        let Some(entry) = self.entries.get_mut(&asset) else { return false };
        (entry.settled, entry.is_outdated) = (entry.started, false);
        entry.recency.clear();
        match mem::take(&mut entry.state) {
            State::Unloaded => return false,
            State::Loaded(value) => self.drop_value(value),
            State::Loading { .. } | State::Failed => {}
        }
        true
    }

    /// Lands a load, unless a later one has landed or the asset was unloaded meanwhile.
    pub(super) fn record(&mut self, asset: Asset, number: u64, outcome: Result<Value, Problem>) -> Option<News> {
        let Some(entry) = self.entries.get_mut(&asset).filter(|entry| entry.settled < number) else {
            self.dropped.extend(outcome);
            return None;
        };
        entry.settled = number;
        self.generation += 1;
        if mem::take(&mut entry.is_outdated) {
            if let State::Loaded(old) = mem::replace(&mut entry.state, State::Loading { progress: 0.0 }) {
                self.memory.subtract(old.size);
                self.dropped.push(old);
            }
            entry.problem = None;
        }
        Some(match outcome {
            Ok(value) => {
                self.memory.add(value.size);
                entry.problem = None;
                entry.version += 1;
                match mem::replace(&mut entry.state, State::Loaded(value)) {
                    State::Loaded(old) => self.drop_value(old),
                    State::Failed => {}
                    State::Unloaded | State::Loading { .. } => return Some(News::Nothing),
                }
                News::Reloaded
            }
            Err(problem) => {
                let has_value = entry.value().is_some();
                if !has_value {
                    entry.state = State::Failed;
                }
                match entry.problem.replace(problem.clone()) {
                    Some(known) if known == problem => News::Nothing,
                    _ if has_value => News::Kept(problem),
                    _ => News::Failed(problem),
                }
            }
        })
    }

    fn drop_value(&mut self, value: Value) {
        self.memory.subtract(value.size);
        self.generation += 1;
        self.dropped.push(value);
    }
}

impl Entry {
    fn new(path: PackagePath, holder: Option<Box<str>>) -> Self {
        Self {
            path,
            holder,
            charges: Charges::new(),
            passed_over: 0,
            is_outdated: false,
            state: State::Unloaded,
            problem: None,
            version: 0,
            complained_of: AtomicU64::new(0),
            started: 0,
            settled: 0,
            recency: Recency::default(),
        }
    }

    pub(super) fn status(&self) -> Status {
        match self.state {
            State::Unloaded => Status::Unloaded,
            State::Loading { .. } => Status::Loading,
            State::Loaded(_) => Status::Loaded,
            State::Failed => Status::Failed,
        }
    }

    pub(super) fn progress(&self) -> f32 {
        match self.state {
            State::Unloaded => 0.0,
            State::Loading { progress } => progress,
            State::Loaded(_) | State::Failed => 1.0,
        }
    }

    pub(super) fn value(&self) -> Option<&Value> {
        if let State::Loaded(value) = &self.state { Some(value) } else { None }
    }

    pub(super) fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref().filter(|_| matches!(self.state, State::Loaded(_) | State::Failed))
    }

    pub(super) fn is_misused(&self) -> bool {
        self.complained_of.load(Relaxed) == self.version
    }

    pub(super) fn is_first_complaint(&self) -> bool {
        self.complained_of.swap(self.version, Relaxed) != self.version
    }
}
