//! A JSON file that is always at hand.

use super::files::{json_of, read_json};
use crate::bindings::assets;
use crate::runtime::CallId;
use serde::de::DeserializeOwned;
use std::sync::{Arc, Mutex, PoisonError};

/// A JSON file as a [`#[data]`](macro@crate::data) type, for any code and any system, parallel ones too.
///
/// ```no_run
/// # use caffeine_sdk::prelude::*;
/// #[data]
/// struct Weapon {
///     damage: f32,
///     icon: Asset,
/// }
///
/// static WEAPONS: DataFile<Vec<Weapon>> = DataFile::new("data/weapons.json");
///
/// let strongest = WEAPONS.get().iter().map(|weapon| weapon.damage).fold(0.0, f32::max);
/// ```
///
/// It is read on its first use, and again once it is edited or the mods change. It is no part of a saved game, so an old
/// one plays with the new values.
pub struct DataFile<T> {
    path: &'static str,
    known: Mutex<Option<Known<T>>>,
}

struct Known<T> {
    value: Arc<T>,
    revision: u64,
    /// The last in which that was compared.
    call: CallId,
}

impl<T: DeserializeOwned> DataFile<T> {
    /// It reads nothing yet.
    pub const fn new(path: &'static str) -> Self {
        Self { path, known: Mutex::new(None) }
    }

    /// What the file holds. If mods have made it unfit, that is logged and the package's own is used. If that one is
    /// broken, the last good value stays.
    ///
    /// # Panics
    /// If it has never been good.
    #[track_caller]
    pub fn get(&self) -> Arc<T> {
        let (mut known, call) = (self.known.lock().unwrap_or_else(PoisonError::into_inner), CallId::current());
        let revision = known.as_ref().filter(|it| it.call == call).map_or_else(assets::revision, |it| it.revision);
        let value = match known.take() {
            Some(known) if known.revision == revision => known.value,
            old => crate::helpers::or_panic(self.read(old.map(|old| old.value))),
        };
        known.insert(Known { value, revision, call }).value.clone()
    }

    fn read(&self, last: Option<Arc<T>>) -> Result<Arc<T>, String> {
        let cause = match read_json(self.path) {
            Ok(value) => return Ok(Arc::new(value)),
            Err(cause) => cause,
        };
        match (assets::read_original(self.path).and_then(|bytes| json_of(self.path, bytes)), last) {
            (Ok(value), _) => {
                crate::error!("{cause}; that is with mods' changes, so it is used without them");
                Ok(Arc::new(value))
            }
            (Err(cause), Some(last)) => {
                crate::error!("{cause}; its last good version stays");
                Ok(last)
            }
            (Err(cause), None) => Err(cause),
        }
    }
}
