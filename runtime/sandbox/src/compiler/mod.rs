//! Gets the native code of a component: from the cache, from a process that can be killed, or by compiling it here.

mod child;
mod message;
mod process;
#[cfg(test)]
mod tests;

pub use child::serve_compiler;
pub use process::CompilerCommand;

use crate::cache::{self, Cache};
use crate::error::LoadError;
use crate::program::short;
use crate::survey::CompileLimits;
use process::Excess;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use wasmtime::Engine;
use wasmtime::component::Component;

pub(crate) struct Compiler {
    cache: Cache,
    command: Option<CompilerCommand>,
    stopped: AtomicBool,
}

impl Compiler {
    pub(crate) fn new(cache: Cache, command: Option<CompilerCommand>) -> Self {
        Self { cache, command, stopped: AtomicBool::new(false) }
    }

    pub(crate) fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub(crate) fn compile(
        &self,
        engine: &Engine,
        bytes: &[u8],
        limits: Option<CompileLimits>,
    ) -> Result<Component, LoadError> {
        let key = cache::key(engine, bytes);
        // SAFETY: all code here is what `precompile_component` gave for this component with these settings. A checksum
        // shows that for the cache and the child, and whoever can write to either can run code as the user already.
        let load = |code: &[u8]| unsafe { Component::deserialize(engine, code) };
        if let Some(component) = self.cache.read(key).and_then(|code| load(&code).ok()) {
            return Ok(component);
        }
        let invalid = |error: wasmtime::Error| LoadError::Invalid(short(&error.root_cause().to_string()));
        let code = match self.command.as_ref().zip(limits) {
            Some((command, limits)) => self.compile_apart(command, bytes, key, limits)?,
            None => engine.precompile_component(bytes).map_err(invalid)?,
        };
        self.cache.write(key, &code);
        load(&code).map_err(|error| LoadError::Compiler(short(&format!("{error:#}"))))
    }

    /// A refusal is kept too, or a bad mod would cost all of its time at every start. A crash may be the machine's
    /// fault, and is not.
    fn compile_apart(
        &self,
        command: &CompilerCommand,
        bytes: &[u8],
        key: blake3::Hash,
        limits: CompileLimits,
    ) -> Result<Vec<u8>, LoadError> {
        let refusal =
            blake3::keyed_hash(key.as_bytes(), [limits.seconds, limits.mb].map(u32::to_le_bytes).as_flattened());
        let known = self.cache.read(refusal).unwrap_or_default();
        if let Some(excess) = [Excess::Time, Excess::Memory].into_iter().find(|&excess| known == [excess as u8]) {
            return Err(excess.error(limits));
        }
        command.compile(bytes, key, limits, &self.stopped)?.map_err(|excess| {
            self.cache.write(refusal, &[excess as u8]);
            excess.error(limits)
        })
    }
}
