//! What a scene keeps of a guest that does not run: one of a saved game that has yet to start, or of a mod that is off.

use super::slot::{Rewound, Slot};
use super::{Code, Factory, Scene, Source};
use crate::report::GuestReport;
use crate::services::Services;
use caffeine_diagnostics::{Problem, warn};
use caffeine_package::PackagePath;
use caffeine_sandbox::{Bookmark, Fault, ProgramId, Tally};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// `docs/saves.md` describes these fields.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct AbsentGuest<Bytes = Vec<u8>> {
    pub(super) name: String,
    /// Where it had been swapped for another than the manifest's.
    file: Option<String>,
    state: Bytes,
    checkpoint: Bytes,
    streak: (u32, u64),
    inboxes: Vec<Bookmark>,
    tally: Tally,
    /// In a snapshot, of a guest that was running.
    #[serde(skip)]
    pub(super) running: Option<(ProgramId, GuestReport)>,
}

impl<Bytes> AbsentGuest<Bytes> {
    pub(super) fn map<To, E>(self, mut map: impl FnMut(Bytes) -> Result<To, E>) -> Result<AbsentGuest<To>, E> {
        let Self { name, file, state, checkpoint, streak, inboxes, tally, running } = self;
        Ok(AbsentGuest {
            name,
            file,
            state: map(state)?,
            checkpoint: map(checkpoint)?,
            streak,
            inboxes,
            tally,
            running,
        })
    }
}

impl AbsentGuest {
    /// A new instance of a guest, with the code that it last had here.
    pub(super) fn code(all: &[Self], factory: &Factory, own: &Arc<Source>) -> Result<Code, Problem> {
        let swapped = all.iter().find(|guest| guest.name == own.name).and_then(|guest| guest.file.as_deref());
        // An update may have taken that file away, and a save must outlast it.
        let swapped = swapped.and_then(|file| {
            let complain =
                |problem: &Problem| warn!("saves", "{problem}; `{}` gets the code of {}", own.name, own.file);
            factory.code(own, &PackagePath::qualified(file).ok()?).inspect_err(complain).ok()
        });
        swapped.map_or_else(|| factory.code(own, &own.file), Ok)
    }

    /// Gives a guest that has not started the private state that is kept for it, if any is.
    pub(super) fn hand_over(all: &[Self], slot: &mut Slot) -> Result<(), Fault> {
        if let Some(kept) = all.iter().find(|guest| guest.name == slot.source.name) {
            slot.guest.restore(&kept.state)?;
            (slot.checkpoint, slot.tally) = (kept.checkpoint.clone(), kept.tally.clone());
            (slot.streak, slot.is_restored) = (kept.streak, true);
            if let Some((program, report)) = &kept.running {
                slot.report = report.clone();
                slot.rewound = Some(match slot.guest.program().is(program) {
                    true => Rewound::Same(kept.state.clone()),
                    false => Rewound::Swapped,
                });
            }
        }
        Ok(())
    }

    /// The places of a guest's systems in the event queues.
    pub(super) fn bookmarks<'a>(all: &'a [Self], slot: &Slot) -> &'a [Bookmark] {
        all.iter().find(|guest| guest.name == slot.source.name).map_or(&[], |guest| &guest.inboxes)
    }
}

impl Scene {
    pub(super) fn describe_guest(&self, index: usize, state: Vec<u8>) -> AbsentGuest {
        let Slot { source, checkpoint, streak, subscriptions, tally, .. } = &self.slots[index];
        AbsentGuest {
            name: source.name.clone(),
            file: source.is_alternative.then(|| source.file.to_string()),
            state,
            checkpoint: checkpoint.clone(),
            streak: *streak,
            inboxes: subscriptions.bookmarks(&self.world),
            tally: tally.clone(),
            running: None,
        }
    }

    /// Keeps what a guest needs to go on later, with a clean slate, and stops it.
    pub(super) fn put_aside(&mut self, services: &mut Services, index: usize) {
        let state = self.latest_state(services, index);
        let kept = AbsentGuest { streak: (0, 0), checkpoint: state.clone(), ..self.describe_guest(index, state) };
        self.absent_guests.push(kept);
        self.stop_guest(services, index);
    }
}
