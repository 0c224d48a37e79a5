//! The bytes of a whole file, which a recording holds compressed.

use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use std::cell::Cell;
use std::io::Read;
use std::ops::Deref;
use std::sync::Arc;

/// What all those of one recording may unpack to.
const MAX_UNPACKED: u64 = 2 << 30;

thread_local!(static ROOM: Cell<u64> = const { Cell::new(MAX_UNPACKED) });

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Blob(Arc<[u8]>);

impl Blob {
    /// A recording is about to be read on this thread.
    pub(super) fn begin_counting() {
        ROOM.set(MAX_UNPACKED);
    }
}

impl<T: Into<Arc<[u8]>>> From<T> for Blob {
    fn from(bytes: T) -> Self {
        Self(bytes.into())
    }
}

impl Deref for Blob {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl Serialize for Blob {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut packed = Vec::new();
        DeflateEncoder::new(&self[..], Compression::fast()).read_to_end(&mut packed).map_err(ser::Error::custom)?;
        serializer.serialize_bytes(&packed)
    }
}

impl<'de> Deserialize<'de> for Blob {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (packed, mut bytes) = (<&[u8]>::deserialize(deserializer)?, Vec::new());
        DeflateDecoder::new(packed).take(ROOM.get() + 1).read_to_end(&mut bytes).map_err(de::Error::custom)?;
        let too_much = || de::Error::custom(format!("it unpacks to more than {} GiB", MAX_UNPACKED >> 30));
        ROOM.set(ROOM.get().checked_sub(bytes.len() as u64).ok_or_else(too_much)?);
        Ok(bytes.into())
    }
}
