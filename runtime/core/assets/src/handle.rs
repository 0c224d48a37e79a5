//! A typed, counted handle for native code.

use std::any::type_name;
use std::fmt;
use std::marker::PhantomData;

use caffeine_diagnostics::Problem;
use caffeine_schema::Asset;

use crate::{Assets, Loaded, RequestError, Status};

/// An asset that is expected to be a `T`, and is in use for as long as this or a clone of it lives.
pub struct Handle<T> {
    assets: Assets,
    asset: Asset,
    value: PhantomData<fn() -> T>,
}

impl Assets {
    /// As [`request`](Self::request), with a handle that keeps the asset in memory.
    pub fn load<T: Send + Sync + 'static>(&self, path: &str) -> Result<Handle<T>, RequestError> {
        Ok(Handle::new(self, self.request(path)?))
    }

    /// As [`load_now`](Self::load_now), with a handle that keeps the asset in memory.
    pub fn load_blocking<T: Send + Sync + 'static>(&self, path: &str) -> Result<Handle<T>, RequestError> {
        Ok(Handle::new(self, self.load_now(path)?))
    }
}

impl<T> Handle<T> {
    fn new(assets: &Assets, asset: Asset) -> Self {
        assets.hold([(asset, true)]);
        Self { assets: assets.clone(), asset, value: PhantomData }
    }

    /// The plain handle, as components store it.
    pub fn asset(&self) -> Asset {
        self.asset
    }

    /// See [`Assets::progress`].
    pub fn progress(&self) -> f32 {
        self.assets.progress(self.asset)
    }
}

impl<T: Send + Sync + 'static> Handle<T> {
    /// The latest value, once one has landed.
    pub fn get(&self) -> Option<Loaded<T>> {
        self.assets.get(self.asset)
    }

    /// Whether [`get`](Self::get) gives a value.
    pub fn is_ready(&self) -> bool {
        self.get().is_some()
    }

    /// Whether the file is missing or broken, or has loaded as something else than a `T`.
    pub fn has_failed(&self) -> bool {
        matches!(self.assets.status(self.asset), Status::Failed | Status::Loaded) && !self.is_ready()
    }

    /// The value, or why there is none. A load that has not landed is finished as by [`Assets::load_now`].
    pub fn wait(&self) -> Result<Loaded<T>, Problem> {
        if self.assets.status(self.asset) == Status::Loading {
            self.assets.finish(self.asset);
        }
        self.get().ok_or_else(|| {
            self.assets.problem(self.asset).unwrap_or_else(|| {
                let file = self.assets.path(self.asset).map(|path| self.assets.library().describe(&path));
                Problem::new(file.unwrap_or_default(), format!("this file does not load as `{}`", type_name::<T>()))
            })
        })
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        Self::new(&self.assets, self.asset)
    }
}

impl<T> Drop for Handle<T> {
    fn drop(&mut self) {
        self.assets.hold([(self.asset, false)]);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Handle").field(&self.assets.path(self.asset)).finish()
    }
}
