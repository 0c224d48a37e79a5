//! A guest of a manifest, and its code.

use caffeine_diagnostics::Problem;
use caffeine_package::{Mod, Package, PackagePath, ReadErrorKind};
use caffeine_sandbox::{Declared, Guest, GuestSettings, MAX_COMPONENT_BYTES, Program, Sandbox};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

type Compiled = (Program, Arc<Declared>);

/// One `[[guest]]`, with all that loading it takes, on any thread.
pub(crate) struct Source {
    /// A mod's is `mod/guest`.
    pub(crate) name: String,
    /// A path of the library.
    pub(crate) file: PackagePath,
    /// Whether that is another than the manifest's.
    pub(crate) is_alternative: bool,
    /// Whether its author is there to fix a fault.
    pub(crate) is_authored: bool,
    sandbox: Sandbox,
    package: Package,
    settings: GuestSettings,
    /// The code that new scenes get.
    current: Mutex<Option<Compiled>>,
}

impl Source {
    pub(super) fn new(
        sandbox: &Sandbox,
        game: &Package,
        of: Option<&Arc<Mod>>,
        guest: &caffeine_package::Guest,
        is_authored: bool,
    ) -> Self {
        let settings = GuestSettings::new(game.manifest(), of.cloned(), &guest.name);
        Self {
            name: of.map_or(guest.name.as_str(), |_| settings.name()).into(),
            file: of.map_or_else(|| guest.file.clone(), |of| guest.file.within(of.name())),
            is_alternative: false,
            is_authored,
            sandbox: sandbox.clone(),
            package: of.map_or(game, |of| of.package()).clone(),
            settings,
            current: Mutex::default(),
        }
    }

    /// Its mod.
    pub(crate) fn of(&self) -> Option<&Arc<Mod>> {
        self.settings.of()
    }

    pub(crate) fn package_name(&self) -> &str {
        self.settings.package()
    }

    /// A new instance of the current code, which is compiled if this is the first.
    pub(crate) fn instantiate(&self) -> Result<Guest, Problem> {
        let current = self.current().clone();
        if let Some(compiled) = current {
            return self.instance_of(compiled);
        }
        self.load_file().inspect(|guest| _ = self.current().get_or_insert_with(|| compiled(guest)))
    }

    /// The types and systems of the current code, which is compiled if need be.
    pub(crate) fn declared(&self) -> Result<Arc<Declared>, Problem> {
        let current = self.current().as_ref().map(|(_, declared)| declared.clone());
        current.map_or_else(|| Ok(self.instantiate()?.declared().clone()), Ok)
    }

    /// The same, if it has been.
    pub(super) fn declared_already(&self) -> Option<Arc<Declared>> {
        Some(self.current().as_ref()?.1.clone())
    }

    pub(super) fn instance_of(&self, (program, declared): Compiled) -> Result<Guest, Problem> {
        Guest::another(program, declared, self.settings.clone()).map_err(|error| self.problem(error))
    }

    /// The same guest with the code of another file.
    pub(super) fn with_file(&self, file: PackagePath) -> Self {
        let Self { name, sandbox, package, settings, .. } = self;
        let (name, sandbox, package, settings) = (name.clone(), sandbox.clone(), package.clone(), settings.clone());
        Self {
            name,
            file,
            is_alternative: true,
            is_authored: self.is_authored,
            sandbox,
            package,
            settings,
            current: Mutex::default(),
        }
    }

    /// Has new instances use this guest's code, and returns that which they used before.
    pub(crate) fn adopt(&self, guest: &Guest) -> Option<Compiled> {
        self.current().replace(compiled(guest))
    }

    /// Undoes [`adopt`](Self::adopt), and returns the code that is given up.
    pub(crate) fn go_back_to(&self, program: Option<Compiled>) -> Option<Compiled> {
        std::mem::replace(&mut self.current(), program)
    }

    fn load_file(&self) -> Result<Guest, Problem> {
        self.load(&self.read_file()?).map_err(|cause| self.problem(cause))
    }

    pub(crate) fn read_file(&self) -> Result<Vec<u8>, Problem> {
        self.package.read(&self.file, MAX_COMPONENT_BYTES).map_err(|error| match error.kind {
            // A player is not to be talked into building a stranger's code, which runs it outside the sandbox.
            ReadErrorKind::Missing { .. } if self.of().is_some() && !self.is_authored => {
                self.problem("the guest's component is missing; loading a mod never builds it, so its author must")
            }
            ReadErrorKind::Missing { .. } => {
                let Some(root) = self.package.folder().map(|folder| folder.root().display()) else {
                    return self
                        .problem("the guest's component is not in the zip; it must be built before it is packed");
                };
                self.problem(format!("the guest's component is missing; make it with `caffeine build {root}`"))
            }
            _ => error.into(),
        })
    }

    pub(crate) fn load(&self, bytes: &[u8]) -> Result<Guest, String> {
        Guest::load(&self.sandbox, self.settings.clone(), bytes).map_err(|error| error.to_string())
    }

    pub(crate) fn problem(&self, cause: impl std::fmt::Display) -> Problem {
        Problem::new(self.package.describe(&self.file), cause.to_string())
    }

    /// The category of what is logged about it.
    pub(crate) fn label(&self) -> &str {
        self.settings.name()
    }

    fn current(&self) -> MutexGuard<'_, Option<Compiled>> {
        self.current.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn compiled(guest: &Guest) -> Compiled {
    (guest.program().clone(), guest.declared().clone())
}
