//! The profiler, for `--report` and `--trace`.

use crate::arguments::PlayOptions;
use anyhow::{Result, anyhow};
use caffeine::profiler::{Profiling, Trace};
use std::fs::File;

/// Runs `body` with what the options ask for. It has to open the game, so that the loading is measured too.
pub(crate) fn measure(options: &PlayOptions, body: impl FnOnce() -> Result<()>) -> Result<()> {
    let _profiling = options.report.is_some().then(Profiling::start);
    let Some(path) = &options.trace else { return body() };
    let failure = |error| anyhow!("{}: cannot write it: {error}", path.display());
    let trace = File::create(path).and_then(Trace::start).map_err(failure)?;
    let played = body();
    played.and(trace.finish().map_err(failure))
}
