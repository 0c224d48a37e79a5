//! Settings that go back to the game's when the mod that changed them goes off.

use serde::{Deserialize, Serialize};

use super::Owner;

/// The mod that has last changed a setting, and what the game had there. Empty while the setting is the game's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Loan<T>(Option<(Owner, T)>);

impl<T> Default for Loan<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Copy> Loan<T> {
    /// Notes that `by` changes the setting from what it is `now`.
    pub(super) fn note(&mut self, by: Owner, now: T) {
        self.0 = (by != Owner::GAME).then(|| (by, self.0.map_or(now, |(_, before)| before)));
    }

    /// What to put back, if the mod has gone.
    pub(super) fn recall(&mut self, is_on: impl Fn(Owner) -> bool) -> Option<T> {
        self.0.take_if(|(by, _)| !is_on(*by)).map(|(_, before)| before)
    }
}
