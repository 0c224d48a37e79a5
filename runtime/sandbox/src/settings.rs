//! Who a guest is, and so what it may use.

use crate::survey::CodeLimits;
use caffeine_package::{Limits, Manifest, Mod, ModLimits};
use std::sync::Arc;

/// Who a guest is. Its permissions and limits follow from that.
#[derive(Clone)]
pub struct GuestSettings {
    /// After which its types are named.
    pub(crate) package: Arc<str>,
    pub(crate) name: Arc<str>,
    pub(crate) of: Option<Arc<Mod>>,
    pub(crate) limits: Limits,
}

impl GuestSettings {
    /// For the guest of this name in a mod, or with `None` in the game.
    pub fn new(game: &Manifest, of: Option<Arc<Mod>>, guest: &str) -> Self {
        let package = of.as_ref().map_or(game.name.as_str(), |of| of.name());
        Self { name: format!("{package}/{guest}").into(), package: package.into(), of, limits: game.limits }
    }

    /// What the log calls it. Its random numbers follow from this too.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of its package.
    pub fn package(&self) -> &str {
        &self.package
    }

    /// Its mod.
    pub fn of(&self) -> Option<&Arc<Mod>> {
        self.of.as_ref()
    }

    /// For its component.
    pub fn code(&self) -> CodeLimits {
        self.quotas().map_or_else(|| self.limits.into(), |&quotas| quotas.into())
    }

    /// A game's own guests have none.
    pub(crate) fn quotas(&self) -> Option<&ModLimits> {
        self.of.as_ref().map(|_| &self.limits.mods)
    }
}
