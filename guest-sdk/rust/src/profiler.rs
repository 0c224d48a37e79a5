//! Scopes for the engine's profiler. Their times go to `--report`, `--trace` and the overlay, and never to the guest.

use crate::bindings::profiler;

/// A stretch of a call that is measured. It ends when this is dropped.
#[derive(Debug)]
#[must_use = "a scope ends when it is dropped, so keep it in a variable such as `_scope`"]
pub struct Scope(());

/// Begins a scope. It costs two calls to the engine, so put it around a loop and not inside one.
///
/// ```no_run
/// # use caffeine_sdk::prelude::*;
/// let _scope = profiler::scope("find paths");
/// ```
pub fn scope(name: &str) -> Scope {
    profiler::begin(name);
    Scope(())
}

impl Drop for Scope {
    fn drop(&mut self) {
        profiler::end();
    }
}
