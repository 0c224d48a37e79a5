//! A scene or a saved game on its way: first made on the background thread, then waiting for its assets.

use crate::scene::{Progress, Scene};
use crate::services::Services;
use caffeine_assets::{Assets, Status};
use caffeine_diagnostics::Problem;
use caffeine_jobs::JobHandle;
use caffeine_schema::Asset;
use std::sync::Arc;

/// What is ready once some assets are.
pub(crate) trait Waiting: Send + 'static {
    /// Starts loading them, and returns them.
    fn request_assets(&mut self, assets: &Assets) -> Vec<Asset>;
}

impl Waiting for Scene {
    fn request_assets(&mut self, assets: &Assets) -> Vec<Asset> {
        Scene::request_assets(self, assets)
    }
}

type Work<T> = dyn Fn(&Progress) -> Result<T, Problem> + Send + Sync;

/// All that can be read of it changes only in [`poll`](Self::poll).
pub(crate) struct Loading<T> {
    work: Arc<Work<T>>,
    state: State<T>,
    progress: f32,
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
        Self { work: Arc::new(work), state: State::New, progress: 0.0, blocking: false }
    }

    pub(crate) fn restart(&mut self) {
        (self.state, self.progress) = (State::New, 0.0);
    }

    pub(crate) fn fail(&mut self, cause: String) {
        self.state = State::Failed(cause);
    }

    /// Takes it as far as it has come, or with `wait` to its end.
    pub(crate) fn poll(&mut self, services: &Services, wait: bool) {
        let (wait, assets) = (wait || std::mem::take(&mut self.blocking), &services.assets);
        if let State::New = self.state {
            let (work, progress) = (self.work.clone(), Arc::new(Progress::default()));
            // Weak, so that a load which was given up before its turn costs nothing.
            let wanted = Arc::downgrade(&progress);
            let job = move || work(&*wanted.upgrade().ok_or("")?).map_err(|problem| problem.to_string());
            self.state = State::Working(services.jobs.spawn_background(job), progress);
        }
        self.state = match std::mem::replace(&mut self.state, State::New) {
            State::Working(job, _wanted) if wait || job.is_complete() => {
                match job.wait().unwrap_or_else(|panic| Err(panic.to_string())) {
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
            State::Working(_, progress) => self.progress = progress.fraction() / 2.0,
            State::Made(_, wanted, count) if !wanted.is_empty() => {
                if wait {
                    assets.land_all();
                }
                wanted.retain(|&asset| assets.status(asset) == Status::Loading);
                self.progress = 1.0 - wanted.len() as f32 / *count as f32 / 2.0;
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
    pub(crate) fn into_made(self) -> Option<T> {
        if let State::Made(made, ..) = self.state { Some(made) } else { None }
    }
}
