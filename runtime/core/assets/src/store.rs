//! The table of assets, and the loads under way.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::fmt;
use std::ops::Deref;
use std::path::Path;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use caffeine_diagnostics::{Problem, error, info, printable};
use caffeine_jobs::{JobHandle, JobPool};
use caffeine_package::{Package, PackagePath, PathError};
use caffeine_schema::Asset;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::loader::{AnyLoader, Loader, Value};

/// The most files that can be requested. It bounds what a guest that invents paths can cost.
pub const MAX_ASSETS: usize = 1 << 16;

/// The assets of a package. Clones share them, and any thread may use one.
#[derive(Clone)]
pub struct Assets(Arc<Store>);

struct Store {
    package: Package,
    pool: JobPool,
    table: RwLock<Table>,
}

#[derive(Default)]
struct Table {
    loaders: BTreeMap<String, Arc<dyn AnyLoader>>,
    /// By normalised path. Guests choose the keys, so this keeps the default hasher.
    handles: HashMap<Box<str>, Asset>,
    entries: FxHashMap<Asset, Entry>,
    /// In the order in which the background thread ends them.
    loads: VecDeque<Load>,
    generation: u64,
}

struct Entry {
    path: PackagePath,
    value: Option<Value>,
    /// Of the last load that landed.
    problem: Option<Problem>,
    version: u64,
    loads_started: u64,
    last_landed: u64,
}

struct Load {
    asset: Asset,
    /// Which of the asset's loads this is, from 1.
    number: u64,
    job: JobHandle<Result<Value, Problem>>,
}

/// How far an asset is, as of the last landing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Nothing has requested a file with this handle.
    Unloaded,
    /// Its first load has not landed.
    Loading,
    /// It has a value. It keeps this status through reloads, even failed ones.
    Loaded,
    /// It is missing or broken, until a reload finds it whole.
    Failed,
}

/// An asset's value, which stays as it is when the file is reloaded.
#[derive(Debug)]
pub struct Loaded<T> {
    /// What the loader made.
    pub value: Arc<T>,
    /// 1 for the first value, and one more for each that replaced it.
    pub version: u64,
}

/// Why a path gets no handle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RequestError {
    /// It is not a path inside the package.
    #[error(transparent)]
    Path(#[from] PathError),
    /// [`MAX_ASSETS`] other files have been requested.
    #[error("cannot load `{0}`: a game can use at most {MAX_ASSETS} files")]
    TooMany(PackagePath),
    /// Another file has the same handle.
    #[error("the paths `{0}` and `{1}` have the same hash; rename one of the files")]
    Collision(PackagePath, PackagePath),
}

impl Assets {
    /// An empty store for the files of `package`, which loads on the background thread of `pool`.
    pub fn new(package: Package, pool: JobPool) -> Self {
        Self(Arc::new(Store { package, pool, table: RwLock::default() }))
    }

    /// The package that the files come from.
    pub fn package(&self) -> &Package {
        &self.0.package
    }

    /// Has `loader` decode the files of its extensions from now on.
    pub fn register<L: Loader>(&self, loader: L) {
        let loader: Arc<dyn AnyLoader> = Arc::new(loader);
        self.write().loaders.extend(L::EXTENSIONS.iter().map(|name| (name.to_ascii_lowercase(), loader.clone())));
    }

    /// The handle of a file, which starts loading if it is new. The file need not exist.
    ///
    /// A known path in its normal form costs one look-up under a shared lock, and no allocation.
    pub fn request(&self, path: &str) -> Result<Asset, RequestError> {
        match self.handle(path)? {
            (asset, Some(new)) => self.insert(asset, new),
            (asset, None) => Ok(asset),
        }
    }

    /// The handle that [`request`](Self::request) would give, and the path if it is new. It changes nothing.
    pub fn handle(&self, path: &str) -> Result<(Asset, Option<PackagePath>), RequestError> {
        if let Some(asset) = self.find(path) {
            return Ok((asset, None));
        }
        let path = PackagePath::new(path)?;
        if let Some(asset) = self.find(path.as_str()) {
            return Ok((asset, None));
        }
        if self.read().entries.len() >= MAX_ASSETS {
            return Err(RequestError::TooMany(path));
        }
        let name = format!("{}:{path}", self.0.package.manifest().name);
        Ok((Asset::from_bits(xxh3_64(name.as_bytes()).max(1)), Some(path)))
    }

    /// The file that was requested to get this handle.
    pub fn path(&self, asset: Asset) -> Option<PackagePath> {
        Some(self.read().entries.get(&asset)?.path.clone())
    }

    /// Whether the asset can be used.
    pub fn status(&self, asset: Asset) -> Status {
        match self.read().entries.get(&asset) {
            None => Status::Unloaded,
            Some(Entry { value: Some(_), .. }) => Status::Loaded,
            Some(Entry { problem: Some(_), .. }) => Status::Failed,
            Some(_) => Status::Loading,
        }
    }

    /// Why the last load or reload failed, if it did.
    pub fn problem(&self, asset: Asset) -> Option<Problem> {
        self.read().entries.get(&asset)?.problem.clone()
    }

    /// The value, if the asset is loaded and is a `T`. It costs one look-up under a shared lock.
    pub fn get<T: Send + Sync + 'static>(&self, asset: Asset) -> Option<Loaded<T>> {
        let table = self.read();
        let entry = table.entries.get(&asset)?;
        Some(Loaded { value: entry.value.clone()?.downcast().ok()?, version: entry.version })
    }

    /// A number that grows whenever a load lands. While it stays the same, so do all values.
    pub fn generation(&self) -> u64 {
        self.read().generation
    }

    /// Loads a file again if it has been requested, and tells whether it has. `path` is relative to
    /// the package's root, or absolute. The old value stays until a new one lands.
    pub fn reload(&self, path: impl AsRef<Path>) -> bool {
        let path = path.as_ref();
        let relative = path.strip_prefix(self.0.package.root()).unwrap_or(path);
        let asset = relative.to_str().and_then(|path| self.find(PackagePath::new(path).ok()?.as_str()));
        asset.inspect(|&asset| self.start_load(&mut self.write(), asset)).is_some()
    }

    /// Makes the loads that have ended visible, logs those that failed, and returns their number.
    pub fn land(&self) -> usize {
        self.land_while(|load| load.job.is_complete())
    }

    /// As [`land`](Self::land), but waits for every load, so that timing decides nothing.
    pub fn land_all(&self) -> usize {
        self.land_while(|_| true)
    }

    fn find(&self, normal_path: &str) -> Option<Asset> {
        self.read().handles.get(normal_path).copied()
    }

    fn insert(&self, asset: Asset, path: PackagePath) -> Result<Asset, RequestError> {
        let mut table = self.write();
        match table.entries.get(&asset) {
            Some(entry) if entry.path == path => return Ok(asset),
            Some(entry) => return Err(RequestError::Collision(entry.path.clone(), path)),
            None if table.entries.len() >= MAX_ASSETS => return Err(RequestError::TooMany(path)),
            None => {}
        }
        table.handles.insert(path.as_str().into(), asset);
        let entry = Entry { path, value: None, problem: None, version: 0, loads_started: 0, last_landed: 0 };
        table.entries.insert(asset, entry);
        self.start_load(&mut table, asset);
        Ok(asset)
    }

    fn start_load(&self, table: &mut Table, asset: Asset) {
        let Some(entry) = table.entries.get_mut(&asset) else { return };
        entry.loads_started += 1;
        // Weak, so that a game that quits does not first decode all that it had asked for.
        let (store, path) = (Arc::downgrade(&self.0), entry.path.clone());
        let job = self.0.pool.spawn_background(move || match store.upgrade() {
            Some(store) => Self(store).load(&path),
            None => Err(Problem::new(path, "is no longer needed")),
        });
        table.loads.push_back(Load { asset, number: entry.loads_started, job });
    }

    fn load(&self, path: &PackagePath) -> Result<Value, Problem> {
        let file = self.0.package.describe(path);
        let loader = self.loader_for(path).map_err(|cause| Problem::new(&file, cause))?;
        loader.load(&file, &self.0.package.read(path, loader.max_bytes())?)
    }

    fn loader_for(&self, path: &PackagePath) -> Result<Arc<dyn AnyLoader>, String> {
        let loaders = &self.read().loaders;
        loaders.get(&path.extension().unwrap_or_default().to_ascii_lowercase()).cloned().ok_or_else(|| {
            let known: Vec<_> = loaders.keys().map(|extension| format!(".{extension}")).collect();
            format!("the engine cannot load this kind of file; it loads: {}", known.join(", "))
        })
    }

    fn land_while(&self, wanted: impl Fn(&Load) -> bool) -> usize {
        let mut landed = 0;
        // The lock is not held while waiting, since loads and the jobs run meanwhile take it.
        let next = || self.write().loads.pop_front_if(|load| wanted(load));
        while let Some(Load { asset, number, job }) = next() {
            let Some(path) = self.path(asset) else { continue };
            let file = self.0.package.describe(&path);
            let outcome = job.wait().unwrap_or_else(|panic| {
                Err(Problem::new(&file, format!("its loader crashed: {}", printable(panic.message()))))
            });
            let news = self.write().record(asset, number, outcome);
            match news {
                News::Nothing => {}
                News::Reloaded => info!("assets", "reloaded {file}"),
                News::Failed(problem) => error!("assets", "{problem}"),
                News::Kept(problem) => error!("assets", "{problem}; the version from before stays in use"),
            }
            landed += 1;
        }
        landed
    }

    fn read(&self) -> RwLockReadGuard<'_, Table> {
        self.0.table.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Table> {
        self.0.table.write().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What a landing gives to log.
#[derive(Debug, PartialEq)]
enum News {
    Nothing,
    Reloaded,
    Failed(Problem),
    Kept(Problem),
}

impl Table {
    fn record(&mut self, asset: Asset, number: u64, outcome: Result<Value, Problem>) -> News {
        // Two threads that land at once may bring an asset's loads out of order.
        let Some(entry) = self.entries.get_mut(&asset).filter(|entry| entry.last_landed < number) else {
            return News::Nothing;
        };
        entry.last_landed = number;
        self.generation += 1;
        match outcome {
            Ok(value) => {
                (entry.value, entry.problem) = (Some(value), None);
                entry.version += 1;
                if number > 1 { News::Reloaded } else { News::Nothing }
            }
            Err(problem) if entry.problem.as_ref() == Some(&problem) => News::Nothing,
            Err(problem) => {
                entry.problem = Some(problem.clone());
                if entry.value.is_some() { News::Kept(problem) } else { News::Failed(problem) }
            }
        }
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Assets").field("count", &self.read().entries.len()).finish_non_exhaustive()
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

#[cfg(test)]
mod tests;
