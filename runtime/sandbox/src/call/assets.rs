//! Asking for assets. A background load begins when the call commits, so one that is undone leaves no trace.

use super::changes::Changes;
use super::{Call, Scope, scope};
use caffeine_assets::Status;
use caffeine_package::PackagePath;
use caffeine_schema::Asset;
use wasmtime::Result;

/// What a new asset counts as against the call's quota, so that a call asks for no more than the store can hold.
const ASSET_BYTES: usize = super::MAX_QUEUED_BYTES / caffeine_assets::MAX_ASSETS;

impl Changes {
    /// One that is loaded already is requested too, since that keeps it in the cache for longer.
    pub(super) fn want_asset(&mut self, scope: &Scope, asset: Asset, path: impl FnOnce() -> PackagePath) -> Result<()> {
        if !self.assets.contains_key(&asset) {
            self.charge(scope, if scope.assets.status(asset) == Status::Unloaded { ASSET_BYTES } else { 0 })?;
            self.assets.insert(asset, path());
        }
        Ok(())
    }
}

impl Call {
    pub(crate) fn load_asset(&mut self, path: &str) -> Result<Result<Asset, String>> {
        let scope = scope(&self.scope)?;
        let (asset, new) = match scope.assets.handle_for(&scope.package, path) {
            Ok(handle) => handle,
            Err(error) => return Ok(Err(error.to_string())),
        };
        let path = || new.or_else(|| scope.assets.path(asset)).expect("a path that is not new is known");
        self.changes.want_asset(scope, asset, path)?;
        Ok(Ok(asset))
    }

    pub(crate) fn load_asset_now(&self, path: &str) -> Result<Result<Asset, String>> {
        let scope = self.looking()?;
        scope.forbid_in_parallel("wait for an asset")?;
        let admitted = scope.assets.handle_for(&scope.package, path).map_err(|error| error.to_string());
        let path = admitted
            .map(|(asset, new)| new.or_else(|| scope.assets.path(asset)).expect("a path that is not new is known"));
        Ok(path.and_then(|path| scope.assets.load_now(path.as_str()).map_err(|error| error.to_string())))
    }

    pub(crate) fn asset_status(&self, asset: Asset) -> Result<Status> {
        Ok(match self.looking()?.assets.status(asset) {
            Status::Unloaded if self.changes.assets.contains_key(&asset) => Status::Loading,
            status => status,
        })
    }

    pub(crate) fn asset_path(&self, asset: Asset) -> Result<Option<String>> {
        let scope = self.looking()?;
        let path = scope.assets.path(asset).or_else(|| self.changes.assets.get(&asset).cloned());
        Ok(path.map(|path| scope.spell(&path)))
    }
}
