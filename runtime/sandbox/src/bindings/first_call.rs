//! `--log imports=trace`, which shows whoever writes an SDK how much of the WIT a game has really used.

use std::sync::atomic::{AtomicBool, Ordering};

/// One import of one component.
pub(super) struct FirstCall {
    name: Box<str>,
    is_past: AtomicBool,
}

impl FirstCall {
    pub(super) fn of(interface: &str, function: &str) -> Self {
        Self { name: format!("{interface}.{function}").into(), is_past: AtomicBool::new(false) }
    }

    #[inline]
    pub(super) fn note(&self) {
        if !self.is_past.load(Ordering::Relaxed) {
            self.tell();
        }
    }

    #[cold]
    fn tell(&self) {
        self.is_past.store(true, Ordering::Relaxed);
        caffeine_diagnostics::trace!("imports", "first call of {}", self.name);
    }
}
