//! How a subsystem turns a file into its own type.

use std::any::Any;
use std::sync::Arc;

use caffeine_diagnostics::Problem;

/// Decodes the files of some extensions. It runs on the background thread.
pub trait Loader: Send + Sync + 'static {
    /// What [`Assets::get`](crate::Assets::get) hands out for these files.
    type Output: Send + Sync + 'static;

    /// The extensions, without the dot. Case does not matter.
    const EXTENSIONS: &'static [&'static str];

    /// Larger files are refused unread.
    const MAX_BYTES: u64 = 256 << 20;

    /// Decodes `bytes`, which may be anything. `file` is the name to give a [`Problem`].
    fn load(&self, file: &str, bytes: &[u8]) -> Result<Self::Output, Problem>;
}

pub(crate) type Value = Arc<dyn Any + Send + Sync>;

/// A [`Loader`] of any output.
pub(crate) trait AnyLoader: Send + Sync {
    fn max_bytes(&self) -> u64;

    fn load(&self, file: &str, bytes: &[u8]) -> Result<Value, Problem>;
}

impl<L: Loader> AnyLoader for L {
    fn max_bytes(&self) -> u64 {
        L::MAX_BYTES
    }

    fn load(&self, file: &str, bytes: &[u8]) -> Result<Value, Problem> {
        Ok(Arc::new(Loader::load(self, file, bytes)?))
    }
}
