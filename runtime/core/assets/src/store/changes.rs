//! Files that change while the game runs.

use std::collections::BTreeMap;
use std::path::Path;

use caffeine_package::PackagePath;
use caffeine_schema::Asset;

use super::table::Table;
use super::{Assets, Status};

#[derive(Default)]
pub(super) struct Changes {
    /// With the number of the load that brings the change, or 0 if none does.
    coming: BTreeMap<PackagePath, (Asset, u64)>,
    done: BTreeMap<PackagePath, Asset>,
}

impl Assets {
    /// Notes that a file has changed, loads it again unless it is [`Status::Unloaded`], and tells whether it does.
    /// `path` is relative to the package's root, or absolute. The old value stays until a new one lands.
    pub fn reload(&self, path: impl AsRef<Path>) -> bool {
        let path = path.as_ref();
        let relative = self.package().folder().and_then(|folder| path.strip_prefix(folder.root()).ok()).unwrap_or(path);
        let Some(path) = relative.to_str().and_then(|path| PackagePath::new(path).ok()) else { return false };
        // The disk may spell an accent in two characters where the game has one.
        let path = if self.table().find(path.as_str()).is_some() { path } else { path.composed() };
        let asset = self.hash(&path);
        self.change(|table| {
            let number = if table.status(asset) == Status::Unloaded { 0 } else { table.load(asset) };
            table.changes.coming.insert(path, (asset, number));
            number > 0
        })
    }

    /// The files passed to [`reload`](Self::reload) whose change has taken effect since the last call, sorted by path:
    /// one that is in memory once its reload has landed, whole or broken, and any other at the next landing. A file
    /// that nothing has requested has its handle here, without that becoming known.
    pub fn take_changes(&self) -> Vec<(Asset, PackagePath)> {
        let done = self.change(|table| std::mem::take(&mut table.changes.done));
        done.into_iter().map(|(path, asset)| (asset, path)).collect()
    }
}

impl Table {
    pub(super) fn settle_changes(&mut self) {
        let Changes { coming, done } = &mut self.changes;
        let is_settled = |asset: &Asset, number| self.entries.get(asset).is_none_or(|entry| entry.settled >= number);
        let settled = coming.extract_if(.., |_, (asset, number)| is_settled(asset, *number));
        done.extend(settled.map(|(path, (asset, _))| (path, asset)));
    }
}
