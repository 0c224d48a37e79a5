//! A guest's new code, between compiling and swapping.

use super::source::{Source, compiled};
use crate::error::Error;
use crate::replay::Blob;
use caffeine_diagnostics::Problem;
use caffeine_sandbox::Guest;
use std::sync::Arc;

/// Turns components into [`Code`] for one guest, on any thread. [`Game::compiler`](crate::Game::compiler) gives one.
#[derive(Clone)]
pub struct Compiler(pub(crate) Arc<Source>);

/// A component that has been compiled, instantiated and asked for its types, and is ready to be swapped in.
pub struct Code {
    pub(crate) source: Arc<Source>,
    pub(crate) guest: Guest,
    /// For a recording. It is empty for code that a replay finds by itself.
    pub(crate) component: Blob,
}

impl Compiler {
    /// Does all of a swap that needs no world, which is nearly all of its time.
    ///
    /// # Errors
    /// [`Error::Swap`] if the component does not load.
    pub fn compile(&self, component: &[u8]) -> Result<Code, Error> {
        let guest = self.0.load(component).map_err(|cause| Error::Swap { guest: self.0.name.clone(), cause })?;
        Ok(Code { source: self.0.clone(), guest, component: component.into() })
    }
}

impl Code {
    pub(crate) fn new(source: Arc<Source>, guest: Guest) -> Self {
        Self { source, guest, component: Blob::default() }
    }

    /// With what the guest's file holds now.
    pub(crate) fn of_file(source: Arc<Source>) -> Result<Self, Problem> {
        let component = source.read_file()?;
        let guest = source.load(&component).map_err(|cause| source.problem(cause))?;
        Ok(Self { source, guest, component: component.into() })
    }

    /// The name of the guest that it is for.
    pub fn guest(&self) -> &str {
        &self.source.name
    }

    /// The same code in a new instance, for another scene.
    pub(crate) fn another(&self) -> Result<Self, String> {
        let guest = self.source.instance_of(compiled(&self.guest)).map_err(|problem| problem.to_string())?;
        Ok(Self::new(self.source.clone(), guest))
    }
}
