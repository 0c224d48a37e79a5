//! Values by key that outlast a scene.
//!
//! ```no_run
//! # use caffeine_sdk::prelude::*;
//! let score: u32 = store::session().get("score").unwrap_or(0);
//! if Some(score) > store::persistent().get("best") {
//!     store::persistent().set("best", &score);
//! }
//! ```

use crate::bindings::store::{self, Scope};
use crate::helpers::or_panic;
use crate::value;
use serde::{Serialize, de::DeserializeOwned};

/// One of the package's two stores. A value is a number, text, a collection or a [`#[state]`](macro@crate::state) type.
#[derive(Clone, Copy, Debug)]
pub struct Store(Scope);

/// The store that lasts from scene to scene, and is part of a saved game: for lives, the inventory, opened doors.
pub fn session() -> Store {
    Store(Scope::Session)
}

/// The store that lasts from run to run, whichever saved game is loaded: for settings and high scores.
pub fn persistent() -> Store {
    Store(Scope::Persistent)
}

impl Store {
    /// The value of a key. One of another type is logged, and counts as none.
    pub fn get<T: DeserializeOwned>(self, key: &str) -> Option<T> {
        value::decode(&store::get(self.0, key)?, format_args!("the stored value of `{key}`"))
    }

    /// Sets the value of a key.
    ///
    /// # Panics
    /// If the key is over 256 bytes or the store would be over 16 MiB, and in a parallel system.
    #[track_caller]
    pub fn set(self, key: &str, value: &(impl Serialize + ?Sized)) {
        or_panic(self.try_set(key, value));
    }

    /// The same, with an error for the limits.
    #[track_caller]
    pub fn try_set(self, key: &str, value: &(impl Serialize + ?Sized)) -> Result<(), String> {
        store::set(self.0, key, &value::encode(value))
    }

    /// Removes a key.
    pub fn remove(self, key: &str) {
        store::remove(self.0, key);
    }

    /// The keys that begin with `prefix`, in order.
    pub fn keys(self, prefix: &str) -> Vec<String> {
        store::keys(self.0, prefix)
    }

    /// Removes every key, as for a new game.
    pub fn clear(self) {
        self.keys("").iter().for_each(|key| self.remove(key));
    }
}
