//! Questions about many assets at once, and about what an asset is.

use std::sync::Arc;

use caffeine_schema::Asset;

use super::table::State;
use super::{Assets, Status};

#[doc(hidden)]
impl Assets {
    /// The [`Loader::KIND`](crate::Loader::KIND) of a loaded asset.
    pub fn kind(&self, asset: Asset) -> Option<&'static str> {
        if let State::Loaded(value) = &self.table().entries.get(&asset)?.state { Some(value.kind) } else { None }
    }

    /// The assets that are [`Status::Loading`], in no order.
    pub fn loading(&self) -> Vec<Asset> {
        let table = self.table();
        table.entries.iter().filter(|(_, entry)| entry.status() == Status::Loading).map(|(&asset, _)| asset).collect()
    }

    /// Every loaded value of one type, in no order.
    pub fn all<T: Send + Sync + 'static>(&self) -> Vec<Arc<T>> {
        let value =
            |state: &State| if let State::Loaded(value) = state { value.data.clone().downcast().ok() } else { None };
        self.table().entries.values().filter_map(|entry| value(&entry.state)).collect()
    }
}
