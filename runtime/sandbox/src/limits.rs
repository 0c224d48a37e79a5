//! The memory limit of an instance.

use crate::settings::GuestSettings;
use crate::survey::CodeLimits;
use wasmtime::{ResourceLimiter, Result, ensure};

/// One budget over all of an instance's memories and tables. wasmtime's own `StoreLimits` counts each by itself.
pub(crate) struct MemoryLimit {
    pub(crate) limit: usize,
    pub(crate) used: usize,
    counts: CodeLimits,
    /// Where the manifest sets it.
    table: &'static str,
}

impl MemoryLimit {
    pub(crate) fn new(settings: &GuestSettings) -> Self {
        let own = (settings.limits.memory_mb, "[limits]");
        let (megabytes, table) = settings.quotas().map_or(own, |quotas| (quotas.memory_mb, "[limits.mods]"));
        Self { limit: (megabytes as usize) << 20, used: 0, counts: settings.code(), table }
    }

    /// Refusing is a trap rather than a failed `memory.grow`, so that the author reads the cause instead of an abort.
    fn charge(&mut self, bytes: usize) -> Result<bool> {
        ensure!(
            bytes <= self.limit - self.used,
            "it needs more than its {} MB of memory; a game raises that with `memory_mb` under `{}`",
            self.limit >> 20,
            self.table
        );
        self.used += bytes;
        Ok(true)
    }
}

impl ResourceLimiter for MemoryLimit {
    fn memory_growing(&mut self, current: usize, desired: usize, maximum: Option<usize>) -> Result<bool> {
        if maximum.is_some_and(|maximum| desired > maximum) { Ok(false) } else { self.charge(desired - current) }
    }

    fn table_growing(&mut self, current: usize, desired: usize, maximum: Option<usize>) -> Result<bool> {
        if maximum.is_some_and(|maximum| desired > maximum) {
            return Ok(false);
        }
        self.charge((desired - current).saturating_mul(size_of::<usize>()))
    }

    fn instances(&self) -> usize {
        self.counts.instances
    }

    fn tables(&self) -> usize {
        self.counts.tables
    }

    fn memories(&self) -> usize {
        self.counts.memories
    }
}
