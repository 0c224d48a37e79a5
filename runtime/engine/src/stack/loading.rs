//! A scene or a saved game on its way: first made on the background thread, then waiting for its assets.

use crate::scene::{Progress, Scene};
use crate::services::{Services, outcome};
use caffeine_assets::{Assets, Status};
use caffeine_diagnostics::Problem;
use caffeine_jobs::{JobHandle, JobPool};
use caffeine_schema::Asset;
use std::sync::Arc;

/// What is ready once some assets are.
pub(crate) trait Waiting: Send + 'static {
    /// Starts loading them, and returns them.
    fn request_assets(&mut self, assets: &Assets) -> Vec<Asset>;
    /// Frees it unused, without stalling a frame.
    fn dispose(self, jobs: &JobPool);
}

impl Waiting for Scene {
    fn request_assets(&mut self, assets: &Assets) -> Vec<Asset> {
        Scene::request_assets(self, assets)
    }

    fn dispose(self, jobs: &JobPool) {
        self.retire(jobs);
    }
}

type Work<T> = dyn Fn(&Progress) -> Result<T, Problem> + Send + Sync;

/// All that can be read of it changes only in [`poll`](Self::poll).
pub(crate) struct Loading<T: Waiting> {
    work: Arc<Work<T>>,
    state: State<T>,
    progress: f32,
    /// Known from the first poll on.
    jobs: Option<JobPool>,
    /// Whether the next poll waits for it.
    pub(crate) blocking: bool,
}

enum State<T> {
    New,
    Working(JobHandle<Result<T, String>>, Arc<Progress>),
    /// With the assets that are still loading, and how many it had in all.
    Made(T, Vec<Asset>, usize),
    Failed(String),
}

impl<T: Waiting> Loading<T> {
    /// Nothing happens before the first poll.
    pub(crate) fn new(work: impl Fn(&Progress) -> Result<T, Problem> + Send + Sync + 'static) -> Self {
        Self { work: Arc::new(work), state: State::New, progress: 0.0, jobs: None, blocking: false }
    }

    pub(crate) fn has_begun(&self) -> bool {
        !matches!(self.state, State::New)
    }

    pub(crate) fn restart(&mut self) {
        self.progress = 0.0;
        if let (State::Made(made, ..), Some(jobs)) = (std::mem::replace(&mut self.state, State::New), &self.jobs) {
            made.dispose(jobs);
        }
    }

    /// Has it be ready, with what a saved game has made again.
    pub(crate) fn supply(&mut self, made: T, jobs: &JobPool) {
        (self.state, self.progress, self.jobs) = (State::Made(made, Vec::new(), 0), 1.0, Some(jobs.clone()));
    }

    pub(crate) fn fail(&mut self, cause: String) {
        self.state = State::Failed(cause);
    }

    /// Takes it as far as it has come, or with `wait` to its end.
    pub(crate) fn poll(&mut self, services: &Services, wait: bool) {
        let (wait, assets) = (wait || std::mem::take(&mut self.blocking), &services.assets);
        if let State::New = self.state {
            let (work, progress) = (self.work.clone(), Arc::new(Progress::default()));
            self.jobs = Some(services.jobs.clone());
            // Weak, so that a load which was given up before its turn costs nothing.
            let wanted = Arc::downgrade(&progress);
            let job = move || work(&*wanted.upgrade().ok_or("")?).map_err(|problem| problem.to_string());
            self.state = State::Working(services.jobs.spawn_background(job), progress);
        }
        self.state = match std::mem::replace(&mut self.state, State::New) {
            State::Working(job, _wanted) if wait || services.journal.is_done(|| job.is_complete()) => {
                match outcome(job) {
                    Ok(mut made) => {
                        let mut wanted = made.request_assets(assets);
                        wanted.sort_unstable();
                        wanted.dedup();
                        let count = wanted.len();
                        State::Made(made, wanted, count)
                    }
                    Err(cause) => State::Failed(cause),
                }
            }
            state => state,
        };
        match &mut self.state {
            State::Working(_, progress) => self.progress = services.journal.progress(|| progress.fraction()) / 2.0,
            State::Made(_, wanted, count) if !wanted.is_empty() => {
                if wait {
                    assets.land_all();
                }
                let brought: Vec<_> = wanted.iter().flat_map(|&asset| assets.needs(asset)).collect();
                *count += brought.len();
                wanted.extend(brought);
                wanted.retain(|&asset| assets.status(asset) == Status::Loading);
                self.progress = self.progress.max(1.0 - wanted.len() as f32 / *count as f32 / 2.0);
            }
            State::Made(..) => self.progress = 1.0,
            State::New | State::Failed(_) => {}
        }
    }

    pub(crate) fn status(&self) -> Status {
        match &self.state {
            State::Made(_, wanted, _) if wanted.is_empty() => Status::Loaded,
            State::Failed(_) => Status::Failed,
            _ => Status::Loading,
        }
    }

    pub(crate) fn progress(&self) -> f32 {
        self.progress
    }

    pub(crate) fn failure(&self) -> Option<&str> {
        if let State::Failed(cause) = &self.state { Some(cause) } else { None }
    }

    /// What it has made, if it has.
    pub(crate) fn into_made(mut self) -> Option<T> {
        if let State::Made(made, ..) = std::mem::replace(&mut self.state, State::New) { Some(made) } else { None }
    }
}

impl<T: Waiting> Drop for Loading<T> {
    fn drop(&mut self) {
        self.restart();
    }
}
