//! Running loads, and landing them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use caffeine_diagnostics::{Problem, error, info, printable, warn};
use caffeine_jobs::JobHandle;
use caffeine_package::PackagePath;
use caffeine_schema::Asset;

use super::table::{News, State, Table};
use super::{Assets, RequestError, Status};
use crate::loader::{AnyLoader, BytesLoader, Value};

type Outcome = Result<Value, Problem>;

pub(super) struct Load {
    asset: Asset,
    number: u64,
    /// The bits of an `f32`.
    progress: Arc<AtomicU32>,
    /// It gives nothing if the load was called off before its turn.
    job: JobHandle<Option<Outcome>>,
}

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
        self.land_while(|load| load.job.is_complete())
    }

    /// As [`land`](Self::land), but waits for every load, so that timing decides nothing.
    pub fn land_all(&self) -> usize {
        self.land_while(|_| true)
    }

    /// [`load_now`](Self::load_now) by handle.
    pub(crate) fn finish(&self, asset: Asset) {
        let unfinished = self.change(|table| {
            table.request(asset);
            // Whatever the request would start is done here instead.
            table.to_load.clear();
            let entry = table.entries.get(&asset).filter(|entry| entry.status() == Status::Loading)?;
            let is_ready = |load: &Load| (load.asset, load.number) == (asset, entry.started) && load.job.is_complete();
            let ready = table.loads.iter().rposition(is_ready).and_then(|index| table.loads.remove(index));
            Some((entry.path.clone(), entry.started, ready))
        });
        if let Some((path, number, ready)) = unfinished {
            let outcome = ready.and_then(|load| load.job.wait().ok()?);
            self.record(asset, number, outcome.unwrap_or_else(|| self.decode(&path, &AtomicU32::new(0))));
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
                Some(assets.decode(&path, &shared))
            });
            table.loads.push_back(Load { asset, number, progress, job });
        }
    }

    fn decode(&self, path: &PackagePath, progress: &AtomicU32) -> Outcome {
        let (package, extension) = (self.package(), path.extension().unwrap_or_default().to_ascii_lowercase());
        let registered = self.table().loaders.get(&extension).cloned();
        let loader: &dyn AnyLoader = registered.as_deref().unwrap_or(&BytesLoader);
        let report = |share: f32| progress.store((share * loader.reading_share()).to_bits(), Relaxed);
        let bytes = package.read_with_progress(path, loader.max_bytes(), report)?;
        let file = package.describe(path);
        catch_unwind(AssertUnwindSafe(|| loader.load(&file, bytes))).unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(Problem::new(&file, format!("its loader crashed: {}", printable(text.unwrap_or("no message")))))
        })
    }

    fn land_while(&self, wanted: impl Fn(&Load) -> bool) -> usize {
        let mut landed = 0;
        // The lock is not held while waiting, since loads and the jobs run meanwhile take it.
        while let Some(load) = self.change(|table| table.loads.pop_front_if(|load| wanted(load))) {
            if let Ok(Some(outcome)) = load.job.wait() {
                landed += usize::from(self.record(load.asset, load.number, outcome));
            }
        }
        let overdrawn = self.change(|table| {
            table.note_progress();
            table.settle_changes();
            table.sweep()
        });
        if let Some(overdrawn) = overdrawn {
            warn!("assets", "{overdrawn}");
        }
        landed
    }

    fn record(&self, asset: Asset, number: u64, outcome: Outcome) -> bool {
        let Some(news) = self.change(|table| table.record(asset, number, outcome)) else { return false };
        match (news, self.path(asset)) {
            (News::Reloaded, Some(path)) => info!("assets", "reloaded {}", self.package().describe(&path)),
            (News::Failed(problem), _) => error!("assets", "{problem}"),
            (News::Kept(problem), _) => error!("assets", "{problem}; the version from before stays in use"),
            _ => {}
        }
        true
    }
}

impl Table {
    /// Only the first load can have begun.
    fn note_progress(&mut self) {
        if let Some(load) = self.loads.front()
            && let Some(entry) = self.entries.get_mut(&load.asset).filter(|entry| entry.settled < load.number)
            && let State::Loading { progress } = &mut entry.state
        {
            *progress = f32::from_bits(load.progress.load(Relaxed));
        }
    }
}
