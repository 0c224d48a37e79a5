//! Asking for assets. A load begins when the call commits, so one that is undone leaves no trace.

use super::{Call, scope};
use crate::gate::Access;
use caffeine_assets::Status;
use caffeine_schema::Asset;
use wasmtime::Result;

/// What a new asset counts as against the call's quota, so that a call asks for no more than the store can hold.
const ASSET_BYTES: usize = super::MAX_QUEUED_BYTES / caffeine_assets::MAX_ASSETS;

impl Call {
    pub(crate) fn load_asset(&mut self, path: &str) -> Result<Result<Asset, String>> {
        let scope = scope(&self.scope)?;
        scope.admit(Access::Use("assets"))?;
        let (asset, new) = match scope.assets.handle(path) {
            Ok(handle) => handle,
            Err(error) => return Ok(Err(error.to_string())),
        };
        if let Some(path) = new
            && self.changes.assets.insert(asset, path).is_none()
        {
            self.changes.charge(scope, ASSET_BYTES)?;
        }
        Ok(Ok(asset))
    }

    pub(crate) fn asset_status(&self, asset: Asset) -> Result<Status> {
        let assets = &self.using("assets")?.assets;
        Ok(if self.changes.assets.contains_key(&asset) { Status::Loading } else { assets.status(asset) })
    }
}
