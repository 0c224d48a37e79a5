//! The memory limit of an instance.

use crate::survey::CodeLimits;
use wasmtime::{ResourceLimiter, Result, ensure};

/// One budget over all of an instance's memories and tables. wasmtime's own `StoreLimits` counts each by itself.
pub(crate) struct MemoryLimit {
    limit: usize,
    used: usize,
}

impl MemoryLimit {
    pub(crate) fn new(limit: usize) -> Self {
        Self { limit, used: 0 }
    }

    /// Refusing is a trap rather than a failed `memory.grow`, so that the author reads the cause instead of an abort.
    fn charge(&mut self, bytes: usize) -> Result<bool> {
        ensure!(
            bytes <= self.limit - self.used,
            "it needs more than its {} MB of memory; a game raises that with `memory_mb` under `[limits]`",
            self.limit >> 20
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
        CodeLimits::default().instances
    }

    fn tables(&self) -> usize {
        CodeLimits::default().tables
    }

    fn memories(&self) -> usize {
        CodeLimits::default().memories
    }
}
