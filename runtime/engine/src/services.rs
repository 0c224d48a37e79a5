//! What all the scenes of a game share.

use crate::replay::Journal;
use crate::scene::{Probe, Source};
use crate::systems::Native;
use caffeine_assets::Assets;
use caffeine_ecs::Commands;
use caffeine_graphics::Screen;
use caffeine_input::Input;
use caffeine_jobs::{JobHandle, JobPool};
use caffeine_package::Manifest;
use caffeine_sandbox::{Outlook, Stores};
use std::fmt::Display;
use std::sync::{Arc, OnceLock};

pub(crate) struct Services {
    pub(crate) jobs: JobPool,
    /// For the swaps of mods' guests, since loads and saves must not wait behind a minute of compiling.
    pub(crate) mod_jobs: OnceLock<JobPool>,
    pub(crate) assets: Assets,
    pub(crate) input: Input,
    pub(crate) screen: Screen,
    pub(crate) natives: Vec<Native>,
    pub(crate) commands: Commands,
    pub(crate) stores: Stores,
    pub(crate) outlook: Arc<Outlook>,
    pub(crate) journal: Journal,
    /// Present while they are wanted.
    pub(crate) probes: Option<Vec<Probe>>,
    /// Whether files are followed, so that an author is there to fix a fault.
    pub(crate) watching: bool,
    pub(crate) pause_requested: bool,
}

impl Services {
    pub(crate) fn manifest(&self) -> &Manifest {
        self.assets.package().manifest()
    }

    /// The pool on whose background thread a guest's other code is compiled.
    pub(crate) fn lane_of(&self, source: &Source) -> &JobPool {
        if source.of().is_some() { self.mod_jobs.get_or_init(|| JobPool::new(0)) } else { &self.jobs }
    }
}

/// Unmapping an instance or freeing a world can take milliseconds, which a frame cannot spare.
pub(crate) fn drop_later(jobs: &JobPool, old: impl Send + 'static) {
    drop(jobs.spawn_background(move || drop(old)));
}

/// Waits for a job. A panic in it is one more way to fail.
pub(crate) fn outcome<T>(job: JobHandle<Result<T, impl Display>>) -> Result<T, String> {
    job.wait().map_err(|panic| panic.to_string())?.map_err(|cause| cause.to_string())
}
