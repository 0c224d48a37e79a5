//! The assets of a package: their handles, and what is known of each.

mod catalog;
mod changes;
mod loading;
mod memory;
mod survey;
mod table;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use caffeine_diagnostics::{Problem, error};
use caffeine_jobs::JobPool;
use caffeine_package::{Package, PackagePath, PathError, ReadError, ReadErrorKind};
use caffeine_schema::Asset;
use xxhash_rust::xxh3::xxh3_64;

pub use self::catalog::Catalog;
pub use self::memory::Stats;
use self::table::Table;
use crate::loader::{AnyLoader, Bytes, Loader};

/// The most files that can be known. It bounds what a guest that invents paths can cost.
pub const MAX_ASSETS: usize = 1 << 16;

/// Fewer bytes than this are freed sooner than a job is queued.
const FREE_IN_BACKGROUND: u64 = 256 << 10;

/// The assets of a package. Clones share them, and any thread may use one.
#[derive(Clone)]
pub struct Assets(Arc<Store>);

struct Store {
    package: Package,
    pool: JobPool,
    /// Never held while a file is read or decoded, a value is freed, or a line is logged.
    table: RwLock<Table>,
}

/// How far an asset is, as of the last landing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
pub struct Loaded<T> {
    /// What the loader made.
    pub value: Arc<T>,
    /// 1 for the first value, and one more for each that came after it.
    pub version: u64,
}

/// Why a path gets no handle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RequestError {
    /// It is not a path inside the package.
    #[error(transparent)]
    Path(#[from] PathError),
    /// [`MAX_ASSETS`] other files are known.
    #[error("cannot load `{0}`: a game can use at most {MAX_ASSETS} files")]
    TooMany(PackagePath),
    /// Another file has the same handle.
    #[error("the paths `{0}` and `{1}` have the same hash; rename one of the files")]
    Collision(PackagePath, PackagePath),
}

impl Assets {
    /// An empty store for the files of `package`, with its manifest's budget, which loads on the background thread of
    /// `pool`.
    pub fn new(package: Package, pool: JobPool) -> Self {
        let table = Table::new(u64::from(package.manifest().limits.asset_cache_mb) << 20);
        Self(Arc::new(Store { package, pool, table: RwLock::new(table) }))
    }

    /// The package that the files come from.
    pub fn package(&self) -> &Package {
        &self.0.package
    }

    /// Has `loader` decode the files of its extensions from now on. Other files load as [`Bytes`].
    pub fn register<L: Loader>(&self, loader: L) {
        let loader: Arc<dyn AnyLoader> = Arc::new(loader);
        let loaders = L::EXTENSIONS.iter().map(|name| (name.to_ascii_lowercase(), loader.clone()));
        self.change(|table| table.loaders.extend(loaders));
    }

    /// The handle of a file, which starts loading if it is [`Status::Unloaded`], and becomes the last to be evicted.
    /// The file need not exist. A loaded path in its normal form costs no allocation.
    pub fn request(&self, path: &str) -> Result<Asset, RequestError> {
        let asset = self.know(path)?;
        self.request_known(asset);
        Ok(asset)
    }

    /// As [`request`](Self::request), by handle. It tells whether the handle is known.
    pub fn request_known(&self, asset: Asset) -> bool {
        self.change(|table| table.request(asset))
    }

    /// The handle of a file, which [`path`](Self::path) knows from now on. It loads only if it is in use already.
    pub fn know(&self, path: &str) -> Result<Asset, RequestError> {
        if let Some(asset) = self.table().find(path) {
            return Ok(asset);
        }
        let path = PackagePath::new(path)?;
        let asset = self.hash(&path);
        self.change(|table| table.insert(asset, path)).map(|()| asset)
    }

    /// The handle that [`request`](Self::request) would give, and the path if that would start a load. It changes
    /// nothing.
    pub fn handle(&self, path: &str) -> Result<(Asset, Option<PackagePath>), RequestError> {
        let table = self.table();
        if let Some(asset) = table.find(path) {
            let entry = &table.entries[&asset];
            return Ok((asset, (entry.status() == Status::Unloaded).then(|| entry.path.clone())));
        }
        let path = PackagePath::new(path)?;
        let asset = self.hash(&path);
        table.admit(asset, &path)?;
        Ok((asset, (table.status(asset) == Status::Unloaded).then_some(path)))
    }

    /// The file of a known handle.
    pub fn path(&self, asset: Asset) -> Option<PackagePath> {
        Some(self.table().entries.get(&asset)?.path.clone())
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
    pub fn generation(&self) -> u64 {
        self.table().generation
    }

    /// Any file of the package as it is, at once: from memory if it is loaded as [`Bytes`], and otherwise from the
    /// disk. It changes nothing.
    pub fn read(&self, path: &PackagePath, max_bytes: u64) -> Result<Bytes, Problem> {
        let package = self.package();
        match self.get::<Bytes>(self.hash(path)) {
            Some(bytes) if bytes.len() as u64 > max_bytes => {
                let kind = ReadErrorKind::TooLarge { size: bytes.len() as u64, limit: max_bytes };
                Err(ReadError { file: package.describe(path), kind }.into())
            }
            Some(bytes) => Ok(Bytes::clone(&bytes)),
            None => Ok(package.read(path, max_bytes)?.into()),
        }
    }

    /// Logs that a loaded asset is not `wanted`, such as `"an image"`, once for each of its versions.
    pub fn report_wrong_kind(&self, asset: Asset, wanted: &str) {
        if let Some(problem) = self.unreported_wrong_kind(asset, wanted) {
            error!("assets", "{problem}");
        }
    }

    fn unreported_wrong_kind(&self, asset: Asset, wanted: &str) -> Option<Problem> {
        let table = self.table();
        let entry = table.entries.get(&asset)?;
        let found = entry.value()?.kind;
        if !entry.is_first_complaint() {
            return None;
        }
        let is_wanted = |kind| wanted.split(' ').any(|word| word == kind);
        let fitting = table.loaders.iter().filter(|(_, loader)| is_wanted(loader.kind()));
        let extensions: Vec<_> = fitting.map(|(extension, _)| format!(".{extension}")).collect();
        let mut message = format!("this file loads as {found}, and cannot be used as {wanted}");
        if !extensions.is_empty() {
            message += &format!("; use one of: {}", extensions.join(", "));
        }
        Some(Problem::new(self.package().describe(&entry.path), message))
    }

    fn hash(&self, path: &PackagePath) -> Asset {
        let name = format!("{}:{path}", self.0.package.manifest().name);
        Asset::from_bits(xxh3_64(name.as_bytes()).max(1))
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
