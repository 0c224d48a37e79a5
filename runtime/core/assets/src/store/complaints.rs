//! What the log hears of mods' files: each thing once, and not too many.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use caffeine_diagnostics::{error, warn};

use crate::assembly::{Lost, Setback};

/// For each mod, until one of its files changes.
const MAX_LINES: usize = 20;

#[derive(Default)]
pub(super) struct Complaints(Mutex<BTreeMap<String, BTreeSet<String>>>);

impl Complaints {
    pub(super) fn error(&self, of: &str, text: String) {
        if let Some(line) = self.admit(of, text) {
            error!("assets", "{line}");
        }
    }

    pub(super) fn report(&self, Setback { of, problem, lost }: Setback) {
        match lost {
            Lost::Replacement => self.error(&of, format!("{problem} (this replacement is left out)")),
            Lost::Patch => self.error(&of, format!("{problem} (this patch is left out)")),
            Lost::PartOfPatch => {
                if let Some(line) = self.admit(&of, problem.to_string()) {
                    warn!("assets", "{line}");
                }
            }
        }
    }

    pub(super) fn forget(&self, of: &str) {
        self.said().remove(of);
    }

    fn admit(&self, of: &str, text: String) -> Option<String> {
        let mut said = self.said();
        let said = said.entry(of.into()).or_default();
        if said.len() > MAX_LINES || !said.insert(text.clone()) {
            return None;
        }
        let text = if said.len() > MAX_LINES { "further problems with its files are not logged" } else { &text };
        Some(format!("the mod `{of}`: {text}"))
    }

    fn said(&self) -> MutexGuard<'_, BTreeMap<String, BTreeSet<String>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
