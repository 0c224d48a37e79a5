//! How a subsystem turns a file into its own type.

use std::any::Any;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use caffeine_diagnostics::Problem;
use caffeine_package::{Library, PackagePath};

use crate::Links;

/// Which file is being loaded, for a format that names other files.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// The name to give a [`Problem`]: that of the replacement, where one is loaded.
    pub file: &'a str,
    /// The asset's own path, which paths in it are relative to.
    pub path: &'a PackagePath,
    /// The packages.
    pub library: &'a Library,
}

/// Decodes the files of some extensions. It runs on the background thread, or on one that asks for a blocking load.
pub trait Loader: Send + Sync + 'static {
    /// What [`Assets::get`](crate::Assets::get) hands out for these files.
    type Output: Send + Sync + 'static;

    /// The extensions, without the dot. Case does not matter.
    const EXTENSIONS: &'static [&'static str];

    /// What its assets are called in messages and in [`Stats`](crate::Stats), such as `"image"`.
    const KIND: &'static str = "other";

    /// Larger files are refused unread.
    const MAX_BYTES: u64 = 256 << 20;

    /// Why a mod cannot bring such files, if it cannot.
    const OBJECTION_TO_MODS: Option<&'static str> = None;

    /// The [`size`](Self::size) that a file's header promises, so that a mod without room for it is refused early.
    fn foresee(_bytes: &[u8]) -> Option<u64> {
        None
    }

    /// Decodes `bytes`, which may be anything. `file` is the name to give a [`Problem`].
    fn load(&self, file: &str, bytes: &[u8]) -> Result<Self::Output, Problem>;

    /// The bytes that a value counts as against the budget. It must follow from the file alone.
    fn size(value: &Self::Output) -> u64 {
        size_of_val(value) as u64
    }
}

/// The content of a file as it is, which is what a file without a [`Loader`] loads as. Cloning is cheap.
#[derive(Clone, PartialEq, Eq)]
pub struct Bytes(Arc<Vec<u8>>);

impl Bytes {
    /// What these assets are called in [`Stats`](crate::Stats).
    pub const KIND: &str = "bytes";

    /// The largest file that loads as bytes.
    pub const MAX_BYTES: u64 = 256 << 20;
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self(Arc::new(bytes))
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bytes({})", self.len())
    }
}

/// What any loader made.
pub(crate) struct Value {
    pub(crate) data: Arc<dyn Any + Send + Sync>,
    pub(crate) size: u64,
    pub(crate) kind: &'static str,
    pub(crate) needs: Vec<PackagePath>,
}

/// A [`Loader`] of any output.
pub(crate) trait AnyLoader: Send + Sync {
    fn kind(&self) -> &'static str;

    fn max_bytes(&self) -> u64;

    /// The share of a load's progress that reading the file stands for.
    fn reading_share(&self) -> f32;

    fn objection_to_mods(&self) -> Option<&'static str> {
        None
    }

    fn foresee(&self, _bytes: &[u8]) -> Option<u64> {
        None
    }

    fn load(&self, place: Place<'_>, bytes: Vec<u8>) -> Result<Value, Problem>;

    /// Whether it reads other files through the links.
    fn has_links(&self) -> bool {
        false
    }

    fn load_linked(&self, place: Place<'_>, bytes: Vec<u8>, _: &mut Links<'_>) -> Result<Value, Problem> {
        self.load(place, bytes)
    }
}

impl<L: Loader> AnyLoader for L {
    fn kind(&self) -> &'static str {
        L::KIND
    }

    fn max_bytes(&self) -> u64 {
        L::MAX_BYTES
    }

    fn reading_share(&self) -> f32 {
        0.5
    }

    fn objection_to_mods(&self) -> Option<&'static str> {
        L::OBJECTION_TO_MODS
    }

    fn foresee(&self, bytes: &[u8]) -> Option<u64> {
        L::foresee(bytes)
    }

    fn load(&self, place: Place<'_>, bytes: Vec<u8>) -> Result<Value, Problem> {
        let value = Loader::load(self, place.file, &bytes)?;
        Ok(Value { size: L::size(&value), data: Arc::new(value), kind: L::KIND, needs: Vec::new() })
    }
}

/// Keeps the buffer that the file was read into, which a [`Loader`] would have to copy.
pub(crate) struct BytesLoader;

impl AnyLoader for BytesLoader {
    fn kind(&self) -> &'static str {
        Bytes::KIND
    }

    fn max_bytes(&self) -> u64 {
        Bytes::MAX_BYTES
    }

    fn reading_share(&self) -> f32 {
        // Only a load that has landed is at 1.
        0.99
    }

    fn load(&self, _: Place<'_>, bytes: Vec<u8>) -> Result<Value, Problem> {
        Ok(Value { size: bytes.len() as u64, data: Arc::new(Bytes::from(bytes)), kind: Bytes::KIND, needs: Vec::new() })
    }
}
