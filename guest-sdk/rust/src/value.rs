//! Values that travel as bytes: between scenes, in stores, and as a saved game's summary. They are MessagePack with
//! field names, so a `#[state]` type can gain and lose fields.

use serde::{Serialize, de::DeserializeOwned};

#[track_caller]
pub(crate) fn encode(value: &(impl Serialize + ?Sized)) -> Vec<u8> {
    crate::helpers::or_panic(rmp_serde::to_vec_named(value))
}

/// No bytes are no value. Bytes of another type may be a player's, from an older version of the game, so they are
/// logged and do not stop it.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8], what: std::fmt::Arguments<'_>) -> Option<T> {
    let complain = |error: &_| crate::warn!("{what} is no `{}`: {error}", crate::system::short_name::<T>());
    if bytes.is_empty() { None } else { rmp_serde::from_slice(bytes).inspect_err(complain).ok() }
}
