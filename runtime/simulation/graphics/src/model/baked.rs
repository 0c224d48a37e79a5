//! A model as a `.caf`, whose vertices and keys are copied and not parsed. `docs/formats.md` gives the body.

use caffeine_diagnostics::Problem;
use caffeine_scene::caf::{self, Kind};

use super::{Model, ModelData};

/// That of the body, whose encoding has no field names. It grows with every change, and the earlier stay readable.
const VERSION: u32 = 1;

/// Lengths of a fixed 8 bytes keep what a list takes in memory within a few times what it does in the file.
fn config() -> impl bincode::config::Config {
    bincode::config::standard().with_fixed_int_encoding().with_limit::<{ Model::MAX_BYTES as usize }>()
}

impl ModelData {
    /// A whole file.
    pub fn to_caf(&self) -> Vec<u8> {
        let body = bincode::serde::encode_to_vec(self, config()).expect("a model is plain data");
        caf::seal(Kind::Model, &[&VERSION.to_le_bytes(), &body])
    }

    /// Reads `bytes`, which may be anything. `file` is the name to give a [`Problem`].
    pub fn from_caf(file: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let damaged = |cause: &dyn std::fmt::Display| Problem::new(file, format!("the model is damaged: {cause}"));
        let (version, body) =
            caf::open(file, bytes, Kind::Model)?.split_first_chunk().ok_or_else(|| damaged(&"it is empty"))?;
        match u32::from_le_bytes(*version) {
            VERSION => bincode::serde::borrow_decode_from_slice(body, config())
                .map(|(data, _)| data)
                .map_err(|error| damaged(&error)),
            other => Err(Problem::new(file, format!("the model is of version {other}: update Caffeine to open it"))),
        }
    }
}

/// A list of plain values as its bytes.
pub(super) mod raw {
    use bytemuck::Pod;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub(crate) fn serialize<T: Pod, S: Serializer>(items: &[T], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(items))
    }

    pub(crate) fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
        let bytes = <&[u8]>::deserialize(deserializer)?;
        if bytes.len() % size_of::<T>() != 0 {
            return Err(D::Error::custom("a list ends within an item"));
        }
        Ok(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
    }
}
