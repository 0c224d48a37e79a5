//! The guests of a scene: loading them, and keeping them running through faults and swaps.

mod faults;
mod swap;

pub(crate) use swap::Trial;

use crate::report::{GuestReport, GuestStatus};
use caffeine_diagnostics::Problem;
use caffeine_jobs::JobHandle;
use caffeine_package::{Package, PackagePath, ReadErrorKind};
use caffeine_sandbox::{AllowAll, Guest, GuestSettings, MAX_COMPONENT_BYTES, Sandbox, Subscriptions};
use std::sync::Arc;
use std::time::Duration;

/// One `[[guest]]` of the manifest, whichever version of its code is running.
pub(crate) struct Slot {
    pub(crate) source: Source,
    pub(crate) guest: Guest,
    pub(crate) subscriptions: Subscriptions,
    /// The private state that a restart goes back to.
    checkpoint: Vec<u8>,
    pub(crate) report: GuestReport,
    /// Faults that came close after one another, and the tick of the last.
    streak: (u32, u64),
    /// The systems that faulted in the last tick.
    pub(crate) faulted: Vec<usize>,
    /// The next version, while it compiles.
    incoming: Option<JobHandle<Result<Guest, Problem>>>,
}

/// All that loading a guest takes, on any thread.
#[derive(Clone)]
pub(crate) struct Source {
    sandbox: Sandbox,
    package: Package,
    pub(crate) file: PackagePath,
    settings: GuestSettings,
}

impl Source {
    pub(crate) fn new(sandbox: &Sandbox, package: &Package, guest: &caffeine_package::Guest) -> Self {
        let manifest = package.manifest();
        let settings = GuestSettings {
            package: manifest.name.clone(),
            name: format!("{}/{}", manifest.name, guest.name),
            memory_bytes: (manifest.limits.memory_mb as usize) << 20,
            time_limit: Duration::from_secs_f64(manifest.limits.watchdog_seconds),
            policy: Arc::new(AllowAll),
        };
        Self { sandbox: sandbox.clone(), package: package.clone(), file: guest.file.clone(), settings }
    }

    pub(crate) fn load_file(&self) -> Result<Guest, Problem> {
        let bytes = self.package.read(&self.file, MAX_COMPONENT_BYTES).map_err(|error| match error.kind {
            ReadErrorKind::Missing { .. } => {
                let root = self.package.root().display();
                self.problem(format!("the guest's component is missing; make it with `caffeine build {root}`"))
            }
            _ => error.into(),
        })?;
        self.load(&bytes).map_err(|cause| self.problem(cause))
    }

    fn load(&self, bytes: &[u8]) -> Result<Guest, String> {
        Guest::load(&self.sandbox, self.settings.clone(), bytes).map_err(|error| error.to_string())
    }

    pub(crate) fn problem(&self, cause: impl std::fmt::Display) -> Problem {
        Problem::new(self.package.describe(&self.file), cause.to_string())
    }
}

impl Slot {
    pub(crate) fn new(name: &str, source: Source, guest: Guest) -> Self {
        let report =
            GuestReport { name: name.into(), status: GuestStatus::Running, swaps: 0, faults: 0, last_error: None };
        let subscriptions = Subscriptions::default();
        Self {
            source,
            guest,
            subscriptions,
            checkpoint: Vec::new(),
            report,
            streak: (0, 0),
            faulted: Vec::new(),
            incoming: None,
        }
    }

    pub(crate) fn is_running(&self) -> bool {
        self.report.status == GuestStatus::Running
    }

    /// The category of what is logged about it.
    fn label(&self) -> &str {
        &self.source.settings.name
    }
}
