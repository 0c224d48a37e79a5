//! Which mods were on at one moment.

use super::landing::Wishes;
use super::{Choices, Failure, Roster};
use crate::game::Game;
use caffeine_package::Library;
use std::collections::BTreeSet;
use std::sync::Arc;

/// It leaves out which are installed, since files are always those of the present.
pub(crate) struct ModsSnapshot {
    chosen: Choices,
    failures: Vec<Failure>,
    left_out: BTreeSet<String>,
    wishes: Option<Wishes>,
}

impl Game {
    pub(crate) fn snapshot_mods(&self) -> ModsSnapshot {
        let (roster, mods) = (self.factory.roster(), &self.mods);
        ModsSnapshot {
            chosen: roster.chosen.clone(),
            failures: roster.failures.clone(),
            left_out: mods.places.left_out.clone(),
            wishes: mods.wishes.clone().or_else(|| Some(mods.work.as_ref()?.wishes.clone())),
        }
    }

    /// For scenes that are made from now on. Those that run hear nothing of it.
    pub(crate) fn restore_mods(&mut self, ModsSnapshot { chosen, failures, left_out, wishes }: &ModsSnapshot) {
        let (before, mods) = (self.factory.roster(), &mut self.mods);
        (mods.places.left_out, mods.wishes, mods.work) = (left_out.clone(), wishes.clone(), None);
        mods.late_failures.clear();
        let mut roster = Roster::clone(&before);
        (roster.chosen, roster.failures) = (chosen.clone(), failures.clone());
        let on = |library: &Library| Vec::from_iter(library.mods().map(Arc::as_ptr));
        if on(&roster.shared_library()) != on(&before.shared_library()) {
            self.services.assets.set_library(roster.shared_library());
        }
        self.factory.set_roster(roster.into());
    }
}
