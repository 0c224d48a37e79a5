//! A guest's place in one scene.

use super::{Code, Source};
use crate::report::{GuestReport, GuestStatus};
use caffeine_diagnostics::Problem;
use caffeine_ecs::World;
use caffeine_package::Library;
use caffeine_sandbox::{Guest, Subscriptions, Tally};
use std::sync::Arc;

/// One guest in one scene, whichever version of its code is running.
pub(crate) struct Slot {
    pub(crate) source: Arc<Source>,
    pub(crate) guest: Guest,
    pub(crate) subscriptions: Subscriptions,
    pub(super) tally: Tally,
    /// The private state that a restart goes back to.
    pub(super) checkpoint: Vec<u8>,
    pub(crate) report: GuestReport,
    /// Faults that came close after one another, and the tick of the last.
    pub(super) streak: (u32, u64),
    /// The systems that faulted in the last tick.
    pub(super) faulted: Vec<usize>,
    /// Whether its last swap was refused or undone.
    pub(super) is_behind: bool,
    /// Why its newest code does not run.
    pub(super) refusal: Option<String>,
    /// What has paused the game for its author.
    pub(super) fault: Option<String>,
    /// Whether it has the private state of a saved game, or from before its mod went off.
    pub(super) is_restored: bool,
    /// That state is a snapshot's, and it has yet to start.
    pub(super) rewound: Option<Rewound>,
    pub(super) has_started: bool,
}

/// Whether a guest has the code that it had in the snapshot.
pub(super) enum Rewound {
    /// With its private state.
    Same(Vec<u8>),
    Swapped,
}

impl Slot {
    pub(super) fn new(Code { source, guest, .. }: Code) -> Self {
        let name = source.name.clone();
        Self {
            guest,
            source,
            subscriptions: Subscriptions::default(),
            tally: Tally::default(),
            checkpoint: Vec::new(),
            report: GuestReport { name, status: GuestStatus::Running, swaps: 0, faults: 0, last_error: None },
            streak: (0, 0),
            faulted: Vec::new(),
            is_behind: false,
            refusal: None,
            fault: None,
            is_restored: false,
            rewound: None,
            has_started: false,
        }
    }

    /// Runs that code from now on, and leaves its own in its place.
    pub(super) fn exchange(&mut self, code: &mut Code) {
        std::mem::swap(&mut self.source, &mut code.source);
        std::mem::swap(&mut self.guest, &mut code.guest);
    }

    pub(super) fn link(&mut self, world: &mut World, library: &Library) -> Result<(), Problem> {
        self.guest.link(world, library, &mut self.subscriptions).map_err(|error| self.source.problem(error))
    }

    pub(crate) fn is_running(&self) -> bool {
        self.report.status == GuestStatus::Running
    }

    /// A mod that has run out of time sits out the rest of the tick.
    pub(super) fn can_be_called(&self) -> bool {
        self.is_running() && self.guest.is_alive() && !self.guest.is_out_of_time()
    }

    pub(super) fn label(&self) -> &str {
        self.source.label()
    }
}
