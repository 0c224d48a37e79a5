//! A guest of the manifest, and its place in one scene.

use super::Code;
use crate::report::{GuestReport, GuestStatus};
use caffeine_diagnostics::Problem;
use caffeine_package::{Package, PackagePath, ReadErrorKind};
use caffeine_sandbox::{AllowAll, Guest, GuestSettings, MAX_COMPONENT_BYTES, Program, Sandbox, Subscriptions};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// One guest in one scene, whichever version of its code is running.
pub(crate) struct Slot {
    pub(crate) source: Arc<Source>,
    pub(crate) guest: Guest,
    pub(crate) subscriptions: Subscriptions,
    /// The private state that a restart goes back to.
    pub(super) checkpoint: Vec<u8>,
    pub(crate) report: GuestReport,
    /// Faults that came close after one another, and the tick of the last.
    pub(super) streak: (u32, u64),
    /// The systems that faulted in the last tick.
    pub(super) faulted: Vec<usize>,
    /// Whether its last swap was refused or undone.
    pub(super) is_behind: bool,
    /// Whether it has the private state of a saved game.
    pub(super) is_restored: bool,
}

/// One `[[guest]]`, with all that loading it takes, on any thread.
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) file: PackagePath,
    sandbox: Sandbox,
    package: Package,
    settings: GuestSettings,
    /// The code that new scenes get.
    current: Mutex<Option<Program>>,
}

impl Source {
    pub(crate) fn new(sandbox: &Sandbox, package: &Package, guest: &caffeine_package::Guest) -> Self {
        let manifest = package.manifest();
        let settings = GuestSettings {
            package: manifest.name.as_str().into(),
            name: format!("{}/{}", manifest.name, guest.name),
            memory_bytes: (manifest.limits.memory_mb as usize) << 20,
            code: manifest.limits.into(),
            time_limit: Duration::from_secs_f64(manifest.limits.watchdog_seconds),
            policy: Arc::new(AllowAll),
        };
        let (name, file) = (guest.name.clone(), guest.file.clone());
        Self { name, file, sandbox: sandbox.clone(), package: package.clone(), settings, current: Mutex::default() }
    }

    /// A new instance of the current code, which is compiled if this is the first.
    pub(crate) fn instantiate(&self) -> Result<Guest, Problem> {
        let current = self.current().clone();
        if let Some(program) = current {
            return self.instance_of(program);
        }
        self.load_file().inspect(|guest| _ = self.current().get_or_insert_with(|| guest.program().clone()))
    }

    pub(super) fn instance_of(&self, program: Program) -> Result<Guest, Problem> {
        Guest::new(program, self.settings.clone()).map_err(|error| self.problem(error))
    }

    /// The same guest with the code of another file.
    pub(super) fn with_file(&self, file: PackagePath) -> Self {
        let Self { name, sandbox, package, settings, .. } = self;
        let (name, sandbox, package, settings) = (name.clone(), sandbox.clone(), package.clone(), settings.clone());
        Self { name, file, sandbox, package, settings, current: Mutex::default() }
    }

    /// Has new instances use this guest's code, and returns that which they used before.
    pub(crate) fn adopt(&self, guest: &Guest) -> Option<Program> {
        self.current().replace(guest.program().clone())
    }

    /// Undoes [`adopt`](Self::adopt), and returns the code that is given up.
    pub(crate) fn go_back_to(&self, program: Option<Program>) -> Option<Program> {
        std::mem::replace(&mut self.current(), program)
    }

    pub(crate) fn load_file(&self) -> Result<Guest, Problem> {
        let bytes = self.package.read(&self.file, MAX_COMPONENT_BYTES).map_err(|error| match error.kind {
            ReadErrorKind::Missing { .. } => {
                let Some(root) = self.package.folder().map(|folder| folder.root().display()) else {
                    return self.problem("the guest's component is not in the zip; build the game, and pack it again");
                };
                self.problem(format!("the guest's component is missing; make it with `caffeine build {root}`"))
            }
            _ => error.into(),
        })?;
        self.load(&bytes).map_err(|cause| self.problem(cause))
    }

    pub(crate) fn load(&self, bytes: &[u8]) -> Result<Guest, String> {
        Guest::load(&self.sandbox, self.settings.clone(), bytes).map_err(|error| error.to_string())
    }

    pub(crate) fn problem(&self, cause: impl std::fmt::Display) -> Problem {
        Problem::new(self.package.describe(&self.file), cause.to_string())
    }

    /// The category of what is logged about it.
    pub(crate) fn label(&self) -> &str {
        &self.settings.name
    }

    fn current(&self) -> MutexGuard<'_, Option<Program>> {
        self.current.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Slot {
    pub(super) fn new(Code { source, guest }: Code) -> Self {
        let name = source.name.clone();
        Self {
            guest,
            source,
            subscriptions: Subscriptions::default(),
            checkpoint: Vec::new(),
            report: GuestReport { name, status: GuestStatus::Running, swaps: 0, faults: 0, last_error: None },
            streak: (0, 0),
            faulted: Vec::new(),
            is_behind: false,
            is_restored: false,
        }
    }

    /// Runs that code from now on, and leaves its own in its place.
    pub(super) fn exchange(&mut self, code: &mut Code) {
        std::mem::swap(&mut self.source, &mut code.source);
        std::mem::swap(&mut self.guest, &mut code.guest);
    }

    pub(crate) fn is_running(&self) -> bool {
        self.report.status == GuestStatus::Running
    }

    pub(super) fn label(&self) -> &str {
        self.source.label()
    }
}
