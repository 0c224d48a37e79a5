//! What a saved game keeps of the store.

use caffeine_package::{PackagePath, check_name};
use caffeine_schema::Asset;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::memory::GRACE;
use super::table::{Entry, Table};
use super::{Assets, MAX_KNOWN, Status};

/// Every known path, whether it is wanted in memory, and the order of eviction. It holds no values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Catalog {
    /// The first is the first to be evicted.
    pub(super) files: Vec<Listed>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Listed {
    pub(super) path: String,
    /// The mod that adds it to another package, so that it is not missed while that mod is absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) added_by: Option<String>,
    pub(super) is_wanted: bool,
    pub(super) was_in_use: bool,
    pub(super) grace: u8,
}

impl Catalog {
    /// About how much memory it holds.
    pub fn weight(&self) -> usize {
        self.files.iter().map(|file| size_of::<Listed>() + file.path.len()).sum()
    }
}

#[doc(hidden)]
impl Assets {
    /// The state of the store, to be taken after a tick and before the next landing.
    pub fn catalog(&self) -> Catalog {
        let table = self.table();
        let is_wanted = |entry: &Entry| entry.status() != Status::Unloaded && !entry.recency.is_leftover;
        let mut entries: Vec<_> = table.entries.values().collect();
        entries.sort_unstable_by_key(|entry| (entry.recency.stamp, &entry.path));
        let files = entries.into_iter().map(|entry| Listed {
            path: entry.path.to_string(),
            added_by: entry.holder.as_deref().filter(|&of| entry.path.package() != Some(of)).map(String::from),
            is_wanted: is_wanted(entry),
            was_in_use: entry.recency.was_in_use,
            grace: entry.recency.grace,
        });
        Catalog { files: files.collect() }
    }

    /// Knows the catalog's paths and starts loading those that it wants, ahead of [`restore`](Self::restore). It drops
    /// nothing, so a game can run on meanwhile.
    pub fn prefetch(&self, catalog: &Catalog) {
        let files = self.admissible(catalog);
        self.change(|table| {
            for (asset, holder, path, file) in files {
                if table.insert(asset, path, holder).is_ok() && file.is_wanted {
                    table.request(asset);
                }
            }
        });
    }

    /// Knows the catalog's paths, loads those that it wants, and drops all other values: at once, or if they are in use
    /// when they are let go. Let the loads land before the saved scenes run.
    ///
    /// Paths that are invalid, repeated or past a limit are skipped. Those of a mod that is absent fail without a word,
    /// and load when it comes.
    pub fn restore(&self, catalog: &Catalog) {
        let files = self.admissible(catalog);
        self.change(|table| {
            let mut fits = |(asset, holder, path, _): &(_, Option<_>, PackagePath, _)| {
                table.insert(*asset, path.clone(), holder.clone()).is_ok()
            };
            if !files.iter().all(&mut fits) {
                table.make_room(&files.iter().map(|(asset, ..)| *asset).collect());
            }
            let mut wanted = FxHashSet::default();
            for (asset, holder, path, file) in files {
                if table.insert(asset, path, holder).is_ok() && file.is_wanted {
                    wanted.insert(asset);
                    table.bring_back(asset, file);
                }
            }
            let others: Vec<_> = table.entries.keys().copied().filter(|asset| !wanted.contains(asset)).collect();
            others.into_iter().for_each(|asset| table.dismiss(asset));
            (table.memory.has_ticked, table.memory.is_restoring) = (false, true);
        });
    }

    /// The valid paths, each once, with its handle and its holder.
    fn admissible<'c>(&self, catalog: &'c Catalog) -> Vec<(Asset, Option<Box<str>>, PackagePath, &'c Listed)> {
        let (library, mut listed) = (self.library(), FxHashSet::default());
        let files = catalog.files.iter().take(MAX_KNOWN).filter_map(|file| {
            let path = self.normal(PackagePath::qualified(&file.path).ok()?);
            let adder = file.added_by.as_deref().filter(|of| check_name(of).is_ok() && !library.has(&path));
            let asset = self.hash(&path);
            listed.insert(asset).then(|| (asset, self.holder(&path).or(adder.map(Box::from)), path, file))
        });
        files.collect()
    }
}

impl Table {
    /// Forgets the paths that neither the saved game nor a scene needs.
    fn make_room(&mut self, listed: &FxHashSet<Asset>) {
        let others = self.entries.keys().filter(|&&asset| !listed.contains(&asset) && !self.memory.is_in_use(asset));
        others.copied().collect::<Vec<_>>().into_iter().for_each(|asset| self.forget(asset));
    }

    fn bring_back(&mut self, asset: Asset, file: &Listed) {
        self.request(asset);
        if let Some(entry) = self.entries.get_mut(&asset) {
            (entry.recency.grace, entry.recency.was_in_use) = (file.grace.min(GRACE), file.was_in_use);
        }
    }

    fn dismiss(&mut self, asset: Asset) {
        match self.entries.get_mut(&asset) {
            Some(entry) if self.memory.is_in_use(asset) => {
                entry.recency.clear();
                entry.recency.is_leftover = true;
            }
            _ => _ = self.unload(asset),
        }
    }
}
