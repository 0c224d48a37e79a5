//! Which assets a scene keeps in memory.

mod holders;
mod paths;
#[cfg(test)]
mod tests;

use caffeine_assets::{Assets, Counts, MAX_KNOWN};
use caffeine_ecs::World;
use caffeine_schema::{Asset, Component, Event, Text};
use holders::Holders;
use paths::Paths;
use std::collections::BTreeMap;

/// Names a file of the package, and keeps it in memory for as long as the entity has this component.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct AssetRef {
    /// The file, such as `data/waves.json`. It may be changed, or left empty for none.
    pub path: Text<128>,
    /// The handle of `path`, which the engine fills in within a tick.
    pub handle: Asset,
    /// Whether the file is loaded and kept in memory. Otherwise the component only gives its handle.
    pub auto_load: bool,
}

impl Default for AssetRef {
    fn default() -> Self {
        Self { path: Text::default(), handle: Asset::NONE, auto_load: true }
    }
}

/// A file of the package was saved, added or deleted while the engine watches for changes. If it is a loaded asset, it
/// has already been reloaded.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnAssetChanged {
    /// The handle that loading the file gives.
    pub asset: Asset,
    /// The file, such as `data/waves.json`.
    pub path: Text<256>,
}

/// One scene's references to assets: the handles in its components and resources, and its guests' own counts.
/// Dropping it lets go of them all.
///
/// A batch that nothing has written costs a flag. In one that was written each handle is compared with what it was, and
/// only those that differ are counted again.
pub struct AssetUse {
    counts: Counts,
    holders: Holders,
    paths: Paths,
    /// None is zero.
    retained: BTreeMap<Asset, u32>,
}

impl AssetUse {
    /// The references of this world, and no other. The store hears of them at the first [`update`](Self::update).
    pub fn new(world: &mut World, assets: Assets) -> Self {
        world.register::<OnAssetChanged>();
        Self {
            counts: Counts::new(assets),
            holders: Holders::default(),
            paths: Paths::new(world),
            retained: BTreeMap::new(),
        }
    }

    /// Fills in each [`AssetRef`], and counts the world's handles. Those that are not in memory start to load. Call it
    /// after the systems, and so before any landing that may evict.
    pub fn update(&mut self, world: &mut World) {
        self.paths.update(world, &mut self.counts);
        self.holders.update(world, &mut self.counts);
        self.counts.apply();
    }

    /// Keeps an asset in use until as many calls of [`release`](Self::release), and loads it if it is not in memory. An
    /// unknown handle is ignored.
    pub fn retain(&mut self, asset: Asset) {
        if self.counts.assets().path(asset).is_some() {
            self.add_retained(asset, 1);
            self.counts.apply();
        }
    }

    /// Undoes one [`retain`](Self::retain), if there is any to undo.
    pub fn release(&mut self, asset: Asset) {
        let Some(count) = self.retained.get_mut(&asset) else { return };
        *count -= 1;
        if *count == 0 {
            self.retained.remove(&asset);
            self.counts.remove(asset);
            self.counts.apply();
        }
    }

    /// How often each asset is retained, in the order of the handles.
    pub fn retained(&self) -> Vec<(Asset, u32)> {
        self.retained.iter().map(|(&asset, &count)| (asset, count)).collect()
    }

    /// Replaces what is retained. The store hears of it at the next [`update`](Self::update), so the handles need not
    /// be known yet. No more than [`MAX_KNOWN`] are taken.
    pub fn set_retained(&mut self, retained: &[(Asset, u32)]) {
        std::mem::take(&mut self.retained).into_keys().for_each(|asset| self.counts.remove(asset));
        for &(asset, count) in retained.iter().take(MAX_KNOWN).filter(|(asset, count)| !asset.is_none() && *count > 0) {
            self.add_retained(asset, count);
        }
    }

    fn add_retained(&mut self, asset: Asset, more: u32) {
        let count = self.retained.entry(asset).or_insert_with(|| {
            self.counts.add(asset);
            0
        });
        *count = count.saturating_add(more);
    }
}
