//! The file of the persistent store.

use super::atomic::{read_bounded, write_own};
use caffeine_diagnostics::{Problem, error};
use caffeine_jobs::{JobHandle, JobPool};
use caffeine_scene::{Store, caf};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const MAX_FILE_BYTES: u64 = 1 << 30;
/// A slider in an options menu changes the store on every tick, and the disk need not hear of each.
const REST: Duration = Duration::from_secs(1);

pub(crate) struct StoreFile {
    /// Absent where writing could destroy what a player has.
    path: Option<PathBuf>,
    /// The store's version in the file, or on its way there.
    written: Option<u64>,
    job: Option<JobHandle<std::io::Result<()>>>,
    last_write: Option<Instant>,
    is_failing: bool,
}

impl StoreFile {
    /// A file that cannot be understood is moved aside, so that it is neither in the way nor lost.
    pub(crate) fn open(data: Option<&Path>) -> (Self, Store) {
        let mut path = data.map(|data| data.join("store.caf"));
        let store = path.as_deref().map_or(Some(Store::default()), read).unwrap_or_else(|| {
            path = None;
            Store::default()
        });
        (Self { path, written: Some(store.version()), job: None, last_write: None, is_failing: false }, store)
    }

    /// Starts writing the store if it has changed, and it is time.
    pub(crate) fn follow(&mut self, jobs: &JobPool, store: &Store) {
        if self.job.as_ref().is_some_and(JobHandle::is_complete) {
            self.end();
        }
        let is_due = || self.last_write.is_none_or(|last| last.elapsed() >= REST);
        if self.written != Some(store.version()) && self.job.is_none() && is_due() {
            self.begin(jobs, store);
        }
    }

    /// The store is about to be replaced with an earlier one, whose later versions would have numbers that it has had.
    pub(crate) fn go_back(&mut self, from: &Store, to: &Store) {
        self.written.take_if(|_| from.version() != to.version());
    }

    /// Waits until the store is in the file.
    pub(crate) fn flush(&mut self, jobs: &JobPool, store: &Store) {
        self.end();
        if self.written != Some(store.version()) {
            self.begin(jobs, store);
            self.end();
        }
    }

    fn begin(&mut self, jobs: &JobPool, store: &Store) {
        (self.written, self.last_write) = (Some(store.version()), Some(Instant::now()));
        let (Some(path), store) = (self.path.clone(), store.clone()) else { return };
        self.job =
            Some(jobs.spawn_background(move || write_own(&path, &caf::seal(caf::Kind::Store, &[&store.encode()]))));
    }

    fn end(&mut self) {
        let (Some(job), Some(path)) = (self.job.take(), &self.path) else { return };
        let failure = job.wait().unwrap_or_else(|panic| Err(std::io::Error::other(panic.to_string()))).err();
        if let Some(error) = failure.as_ref().filter(|_| !self.is_failing) {
            error!("saves", "{}: cannot write the persistent store, and will try again: {error}", path.display());
        }
        self.is_failing = failure.is_some();
        self.written.take_if(|_| self.is_failing);
    }
}

/// Nothing if the file must be left alone.
fn read(path: &Path) -> Option<Store> {
    let file = path.display().to_string();
    let bytes = match read_bounded(path, MAX_FILE_BYTES) {
        Ok(bytes) => bytes,
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Some(Store::default());
        }
        Err(error) => {
            error!("saves", "{file}: cannot read it: {error}; the persistent store is empty, and will not be kept");
            return None;
        }
    };
    let decode = |body| Store::decode(body).map_err(|cause| Problem::new(&file, cause));
    let problem = match caf::open(&file, &bytes, caf::Kind::Store).and_then(decode) {
        Ok(store) => return Some(store),
        Err(problem) => problem,
    };
    // The Caffeine that wrote it will look for it here.
    if caf::is_later(&bytes) {
        error!("saves", "{problem}; the persistent store is empty, and will not be kept");
        return None;
    }
    let aside =
        (1..).map(|number| path.with_extension(format!("unreadable-{number}.caf"))).find(|aside| !aside.exists())?;
    let moved = std::fs::rename(path, &aside);
    match &moved {
        Ok(()) => error!("saves", "{problem}; it is kept as {}, and the store starts empty", aside.display()),
        Err(_) => error!("saves", "{problem}; the persistent store is empty, and will not be kept"),
    }
    moved.ok().map(|()| Store::default())
}
