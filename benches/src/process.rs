//! What Linux tells of a process.

use anyhow::{Context, Result};
use std::fs;
use std::time::Duration;

/// Why there is no figure elsewhere.
pub(crate) const NEEDS_LINUX: &str = "it needs Linux's /proc";
pub(crate) const IS_KNOWN: bool = cfg!(target_os = "linux");

/// This process's memory, in KiB.
pub(crate) fn resident() -> Result<f64> {
    let pages = fs::read_to_string("/proc/self/smaps_rollup")?;
    let figure = pages.lines().find_map(|line| line.strip_prefix("Rss:")?.strip_suffix("kB"));
    Ok(figure.context("/proc has no `Rss`")?.trim().parse()?)
}

/// How long all its threads have run so far.
pub(crate) fn processor_time(id: u32) -> Result<Duration> {
    let mut nanoseconds = 0;
    for thread in fs::read_dir(format!("/proc/{id}/task"))? {
        let figures = fs::read_to_string(thread?.path().join("schedstat"))?;
        nanoseconds += figures.split(' ').next().unwrap_or_default().parse::<u64>()?;
    }
    Ok(Duration::from_nanos(nanoseconds))
}
