//! A JSON file that is always at hand.

use super::files::{json_of, read_json};
use crate::bindings::assets;
use crate::runtime::CallId;
use serde::de::DeserializeOwned;
use std::sync::{Arc, Mutex, PoisonError};

/// The mods that are tried one by one when a file is unfit. Each try reads all of it.
const MAX_TRIED: u32 = 32;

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

    /// What the file holds. A mod whose changes make it unfit is named in the log, and those are left out. If the
    /// package's own file is broken, the last good value stays.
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
        match (read_json(self.path).or_else(|_| self.read_what_fits()), last) {
            (Err(cause), Some(last)) => {
                crate::error!("{cause}; its last good version stays");
                Ok(last)
            }
            (read, _) => read.map(Arc::new),
        }
    }

    /// The package's own file, with the changes of each mod in turn that leave it fit.
    fn read_what_fits(&self) -> Result<T, String> {
        let read = |kept: &[u32]| json_of(self.path, assets::read_with(self.path, kept)?);
        let (mut kept, mut value) = (Vec::new(), read(&[]));
        for (place, name) in (0..).zip(assets::changers(self.path)?) {
            kept.push(place);
            match if place < MAX_TRIED { read(&kept) } else { Err(format!("{}: too many mods change it", self.path)) } {
                Ok(changed) => value = Ok(changed),
                Err(cause) => {
                    kept.pop();
                    // The line would be one of the merged file, which nobody can open.
                    let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
                    value
                        .iter()
                        .for_each(|_| crate::error!("{cause}; so the changes of the mod `{name}` are left out"));
                }
            }
        }
        value
    }
}
