//! Running loads, and landing them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use caffeine_diagnostics::profiler::{self, Kind};
use caffeine_diagnostics::{info, warn};
use caffeine_jobs::JobHandle;
use caffeine_package::PackagePath;
use caffeine_schema::Asset;

use super::memory::GRACE;
use super::quota::Tab;
use super::table::{News, State, Table};
use super::{Assets, RequestError, Status};
use crate::assembly::{Assembled, Assembly, Lost};

type Outcome = (Assembled, Tab);

/// All of a landing that depends on how fast the machine is.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Landing {
    /// How many had ended.
    loads: u32,
    /// That of the next.
    progress: f32,
}

pub(super) struct Load {
    pub(super) asset: Asset,
    number: u64,
    /// The bits of an `f32`.
    progress: Arc<AtomicU32>,
    /// It gives nothing if the load was called off before its turn.
    job: JobHandle<Option<Outcome>>,
}

#[doc(hidden)]
impl Assets {
    /// As [`request`](Self::request), but the asset has loaded or failed when this returns. It loads on this thread,
    /// without waiting behind the background's queue, and lands nothing else.
    pub fn load_now(&self, path: &str) -> Result<Asset, RequestError> {
        let asset = self.know(path)?;
        self.finish(asset);
        Ok(asset)
    }

    /// Makes the loads that have ended visible, logs those that failed, and returns their number. Then it evicts
    /// what the budget has no room for.
    pub fn land(&self) -> usize {
        self.land_as(None).0
    }

    /// As [`land`](Self::land), and tells how far the loads had come. Given that of another run, it waits until they
    /// have come as far, and lands no more.
    pub fn land_as(&self, earlier: Option<Landing>) -> (usize, Landing) {
        let is_due = |load: &Load, taken| earlier.map_or_else(|| load.job.is_complete(), |it| taken < it.loads);
        self.land_while(is_due, earlier.map(|it| it.progress))
    }

    /// Whether a landing would have any load to look at.
    pub fn has_loads(&self) -> bool {
        !self.table().loads.is_empty()
    }

    /// As [`land`](Self::land), but waits for every load, so that timing decides nothing.
    pub fn land_all(&self) -> usize {
        self.land_while(|_, _| true, None).0
    }

    /// [`load_now`](Self::load_now) by handle.
    pub(crate) fn finish(&self, asset: Asset) {
        let unfinished = self.change(|table| {
            table.request(asset);
            // Whatever the request would start is done here instead.
            table.to_load.clear();
            let entry = table.entries.get(&asset).filter(|entry| entry.status() == Status::Loading)?;
            // It leaves the queue whether it has ended or not, so that the queue is the same in every run.
            let is_its = |load: &Load| (load.asset, load.number) == (asset, entry.started);
            let own = table.loads.iter().rposition(is_its).and_then(|index| table.loads.remove(index));
            let ready = own.filter(|load| load.job.is_complete());
            Some((entry.path.clone(), entry.started, ready))
        });
        if let Some((path, number, ready)) = unfinished {
            let outcome = ready.and_then(|load| load.job.wait().ok()?);
            self.record(asset, number, outcome.unwrap_or_else(|| self.decode_here(asset, &path)));
        }
    }

    pub(super) fn start_loads(&self, table: &mut Table) {
        for (asset, number) in table.to_load.drain(..) {
            let progress = Arc::new(AtomicU32::new(0));
            // Weak, so that a game that quits does not first decode all that it had asked for.
            let (store, shared) = (Arc::downgrade(&self.0), progress.clone());
            let job = self.0.pool.spawn_background(move || {
                let assets = Self(store.upgrade()?);
                let path = assets.path(asset).filter(|_| assets.table().awaits(asset, number))?;
                let tab = Tab::guessing(&assets.table());
                Some(assets.decode(asset, &path, tab, &shared))
            });
            table.loads.push_back(Load { asset, number, progress, job });
        }
    }

    fn decode_here(&self, asset: Asset, path: &PackagePath) -> Outcome {
        self.decode(asset, path, Tab::default(), &AtomicU32::new(0))
    }

    fn decode(&self, asset: Asset, path: &PackagePath, mut tab: Tab, progress: &AtomicU32) -> Outcome {
        let _scope = profiler::scope_of(Kind::Load, path.as_str());
        let (library, loader) = (self.library(), self.loader(path));
        let mut assembly = Assembly {
            library: &library,
            loader: &*loader,
            max_bytes: loader.max_bytes(),
            claim: &mut |of, bytes| tab.claim(&self.table(), asset, of, bytes),
            progress: &|share| progress.store((share * loader.reading_share()).to_bits(), Relaxed),
            trail: Default::default(),
        };
        (assembly.run(path), tab)
    }

    fn land_while(&self, is_due: impl Fn(&Load, u32) -> bool, progress: Option<f32>) -> (usize, Landing) {
        let (mut landed, mut landing) = (0, Landing::default());
        // The lock is not held while waiting, since loads and the jobs run meanwhile take it.
        while let Some(load) = self.change(|table| table.loads.pop_front_if(|load| is_due(load, landing.loads))) {
            landing.loads += 1;
            if let Ok(Some(outcome)) = load.job.wait() {
                landed += usize::from(self.record(load.asset, load.number, outcome));
            }
        }
        let overdrawn = self.change(|table| {
            landing.progress = table.note_progress(progress);
            table.settle_changes();
            table.sweep()
        });
        if let Some(overdrawn) = overdrawn {
            warn!("assets", "{overdrawn}");
        }
        (landed, landing)
    }

    fn record(&self, asset: Asset, number: u64, mut outcome: Outcome) -> bool {
        let Some(path) = self.path(asset) else { return false };
        let is_stale = |table: &Table| table.awaits(asset, number) && !outcome.1.holds(table, asset);
        if is_stale(&self.table()) {
            drop(outcome);
            outcome = self.decode_here(asset, &path);
        }
        let (Assembled { value, passed_over, setbacks, links }, tab) = outcome;
        let needs = value.as_ref().map(|value| value.needs.clone()).unwrap_or_default();
        let left_out = setbacks.iter().find(|it| it.lost != Lost::PartOfPatch).map(|it| &it.problem);
        let problem = value.as_ref().err().or(left_out).cloned();
        let landed = self.change(move |table| {
            let is_whole = value.is_ok();
            let news = table.record(asset, number, value)?;
            table.changes.link(asset, links);
            table.changes.judge(asset, problem);
            let entry = table.entries.get_mut(&asset)?;
            entry.passed_over = passed_over;
            if is_whole || entry.value().is_none() {
                table.charge(asset, &tab.charges);
            }
            drop(tab);
            Some(news)
        });
        let Some(news) = landed else { return false };
        needs.iter().for_each(|needed| self.bring_along(asset, needed));
        setbacks.into_iter().for_each(|setback| self.0.complaints.report(setback));
        match news {
            News::Reloaded => info!("assets", "reloaded {}", self.library().describe(&path)),
            News::Failed(problem) => self.complain(asset, problem.to_string()),
            News::Kept(problem) => self.complain(asset, format!("{problem}; the version from before stays in use")),
            News::Nothing => {}
        }
        true
    }

    /// Only a fresh request brings other files in. What a saved game loads again must leave the cache as it was saved.
    fn bring_along(&self, asset: Asset, needed: &PackagePath) {
        match self.know(needed.as_str()) {
            Ok(needed) => self.change(|table| {
                let is_fresh = table.entries.get(&asset).is_some_and(|entry| entry.recency.grace == GRACE);
                if is_fresh && table.status(needed) == Status::Unloaded {
                    table.request(needed);
                }
            }),
            Err(refusal) => self.complain(asset, refusal.to_string()),
        }
    }
}

impl Table {
    /// Only the first load can have begun.
    fn note_progress(&mut self, known: Option<f32>) -> f32 {
        if let Some(load) = self.loads.front()
            && let Some(entry) = self.entries.get_mut(&load.asset).filter(|entry| entry.settled < load.number)
            && let State::Loading { progress } = &mut entry.state
        {
            *progress = known.unwrap_or_else(|| f32::from_bits(load.progress.load(Relaxed)));
            return *progress;
        }
        0.0
    }
}
