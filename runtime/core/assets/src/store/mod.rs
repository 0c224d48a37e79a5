//! The assets of a game and its mods: their handles, and what is known of each.

mod audit;
mod catalog;
mod changes;
mod complaints;
mod files;
mod loading;
mod memory;
mod paths;
mod quota;
mod survey;
mod table;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use caffeine_diagnostics::{Problem, error};
use caffeine_jobs::JobPool;
use caffeine_package::{Library, Package, PackagePath};
use caffeine_schema::Asset;

pub use self::audit::{Finding, FindingKind};
pub use self::catalog::Catalog;
use self::complaints::Complaints;
pub use self::loading::Landing;
pub use self::memory::Stats;
pub use self::paths::RequestError;
use self::table::Table;
use crate::dialect::Dialect;
use crate::links::{Linking, LinkingLoader};
use crate::loader::{AnyLoader, Bytes, BytesLoader, Loader};

/// The most files of a game that can be known. It bounds what a guest that invents paths can cost.
pub const MAX_ASSETS: usize = 1 << 16;

/// The same with those of mods, which together can have as many again.
pub const MAX_KNOWN: usize = 2 * MAX_ASSETS;

/// Fewer bytes than this are freed sooner than a job is queued.
const FREE_IN_BACKGROUND: u64 = 256 << 10;

/// The assets of a game and its mods. Clones share them, and any thread may use one.
#[derive(Clone)]
pub struct Assets(Arc<Store>);

struct Store {
    package: Package,
    pool: JobPool,
    /// Never held while a file is read or decoded, a value is freed, or a line is logged.
    table: RwLock<Table>,
    complaints: Complaints,
}

/// How far an asset is, as of the last landing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Nothing has requested it, or it has been dropped from memory since.
    Unloaded,
    /// It is wanted, and its load has not landed.
    Loading,
    /// It has a value. It keeps this status through reloads, even failed ones.
    Loaded,
    /// It is missing or broken, until a reload finds it whole.
    Failed,
}

/// An asset's value, which stays as it is when the file is reloaded or the asset is dropped.
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded<T> {
    /// What the loader made.
    pub value: Arc<T>,
    /// 1 for the first value, and one more for each that came after it.
    pub version: u64,
}

impl Assets {
    /// An empty store for the files of a game and its mods, with the game's budget, which loads on the background
    /// thread of `pool`.
    #[doc(hidden)]
    pub fn new(library: impl Into<Library>, pool: JobPool) -> Self {
        let library = library.into();
        let (package, table) = (library.game().clone(), RwLock::new(Table::new(library)));
        Self(Arc::new(Store { package, pool, table, complaints: Complaints::default() }))
    }

    /// The game.
    #[doc(hidden)]
    pub fn package(&self) -> &Package {
        &self.0.package
    }

    /// The pool that it was given.
    #[doc(hidden)]
    pub fn pool(&self) -> &JobPool {
        &self.0.pool
    }

    /// The packages that the files come from. Every path in this API is one of the library's.
    #[doc(hidden)]
    pub fn library(&self) -> Library {
        self.table().library.clone()
    }

    /// How often the library has been [set](Self::set_library).
    #[doc(hidden)]
    pub fn edition(&self) -> u64 {
        self.table().edition
    }

    /// Has `loader` decode the files of its extensions from now on. Other files load as [`Bytes`].
    pub fn register<L: Loader>(&self, loader: L) {
        self.register_any(Arc::new(loader), L::EXTENSIONS);
    }

    /// The same for files that name others.
    #[doc(hidden)]
    pub fn register_linking<L: LinkingLoader>(&self, loader: L) {
        self.register_any(Arc::new(Linking(loader)), L::EXTENSIONS);
    }

    fn register_any(&self, loader: Arc<dyn AnyLoader>, extensions: &[&str]) {
        let loaders = extensions.iter().map(|name| (name.to_ascii_lowercase(), loader.clone()));
        self.change(|table| table.loaders.extend(loaders));
    }

    /// Has `D` decode the JSON files that it recognises from now on.
    #[doc(hidden)]
    pub fn register_dialect<D: Dialect>(&self) {
        self.change(|table| {
            table.dialects.add::<D>();
            let loader: Arc<dyn AnyLoader> = Arc::new(table.dialects.clone());
            table.loaders.extend(crate::json::EXTENSIONS.map(|name| (name.into(), loader.clone())));
        });
    }

    /// The files that a loaded asset has brought along, as a sheet does its image.
    #[doc(hidden)]
    pub fn needs(&self, asset: Asset) -> Vec<Asset> {
        let table = self.table();
        let value = table.entries.get(&asset).and_then(|entry| entry.value());
        value.iter().flat_map(|value| &value.needs).filter_map(|path| table.find(path.as_str())).collect()
    }

    /// Whether the asset can be used.
    pub fn status(&self, asset: Asset) -> Status {
        self.table().status(asset)
    }

    /// How far the asset was at the last landing: from 0, and 1 once it has loaded or failed.
    pub fn progress(&self, asset: Asset) -> f32 {
        self.table().entries.get(&asset).map_or(0.0, |entry| entry.progress())
    }

    /// Why the last load or reload failed, if it did.
    pub fn problem(&self, asset: Asset) -> Option<Problem> {
        self.table().entries.get(&asset)?.problem().cloned()
    }

    /// The value, if the asset is loaded and is a `T`. It costs one look-up under a shared lock, and is no use of the
    /// asset as far as eviction goes, so that drawing cannot change what a game sees.
    pub fn get<T: Send + Sync + 'static>(&self, asset: Asset) -> Option<Loaded<T>> {
        let table = self.table();
        let entry = table.entries.get(&asset)?;
        Some(Loaded { value: entry.value()?.data.clone().downcast().ok()?, version: entry.version })
    }

    /// A number that grows whenever a load lands or a value is dropped. While it stays the same, so do all values.
    #[doc(hidden)]
    pub fn generation(&self) -> u64 {
        self.table().generation
    }

    /// Logs that a loaded asset is not `wanted`, such as `"an image"`, once for each of its versions.
    #[doc(hidden)]
    pub fn report_wrong_kind(&self, asset: Asset, wanted: &str) {
        let is_news =
            self.table().entries.get(&asset).is_some_and(|it| it.value().is_some() && it.is_first_complaint());
        if let Some(problem) = is_news.then(|| self.wrong_kind(asset, wanted)).flatten() {
            self.complain(asset, problem.to_string());
        }
    }

    /// The same problem, for a caller that tells of it itself.
    #[doc(hidden)]
    pub fn wrong_kind(&self, asset: Asset, wanted: &str) -> Option<Problem> {
        let table = self.table();
        let entry = table.entries.get(&asset)?;
        let found = entry.value()?.kind;
        let is_wanted = |kind| wanted.split(' ').any(|word| word == kind);
        let fitting = table.loaders.iter().filter(|(_, loader)| is_wanted(loader.kind()));
        let extensions: Vec<_> = fitting.map(|(extension, _)| format!(".{extension}")).collect();
        let mut message = format!("this file loads as {found}, and cannot be used as {wanted}");
        if crate::json::is_json(&entry.path) {
            let kind = wanted.split(' ').nth(1).unwrap_or(wanted);
            message += &format!("; JSON that is written by hand says what it is, as in `\"caffeine\": \"{kind}\"`");
        } else if !extensions.is_empty() {
            message += &format!("; use one of: {}", extensions.join(", "));
        }
        Some(Problem::new(table.library.describe(&entry.path), message))
    }

    fn loader(&self, path: &PackagePath) -> Arc<dyn AnyLoader> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        self.table().loaders.get(&extension).cloned().unwrap_or_else(|| Arc::new(BytesLoader))
    }

    /// Logs an asset's problem, as one of the mod's if it has a holder.
    fn complain(&self, asset: Asset, text: String) {
        let table = self.table();
        let Some(entry) = table.entries.get(&asset).filter(|entry| !table.is_away(entry)) else { return };
        let holder = entry.holder.clone();
        drop(table);
        match holder {
            Some(of) => self.0.complaints.error(&of, text),
            None => error!("assets", "{text}"),
        }
    }

    fn table(&self) -> RwLockReadGuard<'_, Table> {
        self.0.table.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// The only way to change the table. It starts the loads that the change asks for, and frees what it has dropped.
    fn change<R>(&self, change: impl FnOnce(&mut Table) -> R) -> R {
        let mut table = self.0.table.write().unwrap_or_else(PoisonError::into_inner);
        let result = change(&mut table);
        self.start_loads(&mut table);
        let dropped = std::mem::take(&mut table.dropped);
        drop(table);
        if dropped.iter().map(|value| value.size).sum::<u64>() >= FREE_IN_BACKGROUND {
            self.0.pool.spawn_background(move || drop(dropped));
        }
        result
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Assets").field("count", &self.table().entries.len()).finish_non_exhaustive()
    }
}

impl<T> Clone for Loaded<T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), version: self.version }
    }
}

impl<T> Deref for Loaded<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}
