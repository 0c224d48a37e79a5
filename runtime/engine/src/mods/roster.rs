//! The mods that a game has at one moment, and which of them are on.

use super::scan::{Found, Installed};
use crate::report::ModReport;
use caffeine_package::{Library, Mod, Package, matches_pattern};
use caffeine_sandbox::ModStatus;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The mods that one scene has on or off, whatever the game has.
pub(crate) type Choices = BTreeMap<String, bool>;

/// A mod that cannot go on, and why. Another version of it starts with a clean slate.
pub(crate) type Failure = (Arc<Mod>, String);

#[derive(Clone)]
pub(crate) struct Roster {
    game: Package,
    pub(crate) found: Arc<Found>,
    /// For the whole game.
    pub(super) chosen: Choices,
    pub(super) failures: Vec<Failure>,
}

impl Roster {
    pub(crate) fn new(game: Package) -> Self {
        Self { game, found: Arc::default(), chosen: Choices::new(), failures: Vec::new() }
    }

    pub(crate) fn installed(&self, name: &str) -> Option<&Arc<Installed>> {
        self.found.ordered.iter().find(|installed| installed.package.name() == name)
    }

    pub(crate) fn has_failed(&self, package: &Arc<Mod>) -> bool {
        self.failures.iter().any(|(failed, _)| Arc::ptr_eq(failed, package))
    }

    /// For a scene with these choices, in which these mods have failed too.
    pub(crate) fn library(&self, choices: &Choices, failures: &[Failure]) -> Library {
        let statuses = self.statuses(choices, failures);
        let mods = self.found.ordered.iter().map(|installed| installed.package.clone());
        Library::new(self.game.clone(), mods.zip(statuses.iter().map(|(status, _)| *status == ModStatus::On)))
    }

    /// For a scene that has made no choice, and for the assets that all scenes share.
    pub(crate) fn shared_library(&self) -> Library {
        self.library(&Choices::new(), &[])
    }

    pub(crate) fn reports(&self) -> Vec<ModReport> {
        let ordered = self.found.ordered.iter().zip(self.statuses(&Choices::new(), &[]));
        let ordered = ordered.map(|(installed, (status, reason))| installed.report(status, reason));
        ordered.chain(self.found.skipped.iter().cloned()).collect()
    }

    /// Of each mod that has a place in the load order, with the reason.
    fn statuses(&self, choices: &Choices, failures: &[Failure]) -> Vec<(ModStatus, String)> {
        let mut known = BTreeMap::new();
        let status = |installed: &Arc<Installed>| {
            let (package, name) = (&installed.package, installed.package.name());
            let failure = self.failures.iter().chain(failures).find(|(failed, _)| Arc::ptr_eq(failed, package));
            let required = package.manifest().depends.iter().filter(|dependency| !dependency.optional);
            let mut required = required.filter_map(|dependency| known.get_key_value(&dependency.name.value));
            let mut off_at_first = self.game.manifest().game.iter().flat_map(|game| &game.mods.off);
            let is_on_at_first = installed.is_developed || off_at_first.all(|off| !matches_pattern(&off.value, name));
            let is_on = choices.get(name).or(self.chosen.get(name)).copied().unwrap_or(is_on_at_first);
            let status = match (failure, required.find(|(_, status)| **status != ModStatus::On)) {
                _ if !is_on => (ModStatus::Off, String::new()),
                (Some((_, cause)), _) => (ModStatus::Failed, cause.clone()),
                (_, Some((needed, status))) => {
                    let state = match status {
                        ModStatus::Off => "is off",
                        ModStatus::Failed => "has failed",
                        _ => "is skipped",
                    };
                    (ModStatus::Skipped, format!("it needs `{needed}`, which {state}"))
                }
                (None, None) => (ModStatus::On, String::new()),
            };
            known.insert(name.to_owned(), status.0);
            status
        };
        self.found.ordered.iter().map(status).collect()
    }
}
