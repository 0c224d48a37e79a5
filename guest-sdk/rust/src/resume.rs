//! Why a guest takes over a world that is under way.

use crate::bindings::lifecycle::StartReason;
use crate::system::{Needs, Param};
use std::cell::Cell;

thread_local!(static REASON: Cell<Option<ResumeReason>> = const { Cell::new(None) });

/// Why [`on_resume`](crate::App::on_resume) runs. Its function can take this as a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResumeReason {
    /// The scene has been loaded from a saved game, or this mod is on again.
    Loaded,
    /// This code has replaced another version of the guest.
    Swapped,
    /// The guest has faulted and is back at its last checkpoint, or was stopped for a change of scene that then failed.
    Restarted,
}

impl ResumeReason {
    /// Keeps the reason for the hooks. A fresh start has none.
    pub(crate) fn note(reason: StartReason) -> Option<Self> {
        REASON.set(match reason {
            StartReason::Fresh => None,
            StartReason::Loaded => Some(Self::Loaded),
            StartReason::Swapped => Some(Self::Swapped),
            StartReason::Restarted => Some(Self::Restarted),
        });
        REASON.get()
    }
}

impl Param for ResumeReason {
    fn prepare(needs: &mut Needs<'_>) -> impl Fn() -> Option<Self> + use<> {
        needs.has_reason = true;
        || REASON.get()
    }
}
