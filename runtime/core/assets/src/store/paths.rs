//! From paths to handles.

use caffeine_diagnostics::error;
use caffeine_package::{Change, ModLimits, PackagePath, PathError};
use caffeine_schema::Asset;
use xxhash_rust::xxh3::xxh3_64;

use super::{Assets, MAX_ASSETS, Status};

/// Why a path gets no handle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RequestError {
    /// It is not a path inside a package that is in reach.
    #[error(transparent)]
    Path(#[from] PathError),
    /// [`MAX_ASSETS`] other files of the game are known.
    #[error("cannot load `{0}`: a game can use at most {MAX_ASSETS} files")]
    TooMany(PackagePath),
    /// A mod has as many known files as it may.
    #[error("cannot load `{path}`: the mod `{of}` can use at most {limit} files{}", ModLimits::cure("files"))]
    TooManyOfMod {
        /// The file.
        path: PackagePath,
        /// The mod.
        of: String,
        /// Its quota.
        limit: u32,
    },
    /// [`MAX_ASSETS`] other files of mods are known.
    #[error("cannot load `{0}`: all mods together can use at most {MAX_ASSETS} files")]
    TooManyOfMods(PackagePath),
    /// A mod names another package's file that is not there. This case holds the whole message.
    #[error("{0}")]
    Missing(String),
    /// Another file has the same handle.
    #[error("the paths `{0}` and `{1}` have the same hash; rename one of the files")]
    Collision(PackagePath, PackagePath),
}

impl Assets {
    /// The handle of a file, which starts loading if it is [`Status::Unloaded`], and becomes the last to be evicted.
    /// The file need not exist. A loaded path in its normal form costs no allocation.
    pub fn request(&self, path: &str) -> Result<Asset, RequestError> {
        let asset = self.know(path)?;
        self.request_known(asset);
        Ok(asset)
    }

    /// As [`request`](Self::request), where a refusal goes to the log. A mod cannot flood that.
    #[doc(hidden)]
    pub fn request_or_log(&self, path: &PackagePath) -> Option<Asset> {
        let log = |refusal: &RequestError| match self.holder(path) {
            Some(of) => self.0.complaints.error(&of, refusal.to_string()),
            None => error!("assets", "{refusal}"),
        };
        self.request(path.as_str()).inspect_err(log).ok()
    }

    /// As [`request`](Self::request), by handle. It tells whether the handle is known.
    #[doc(hidden)]
    pub fn request_known(&self, asset: Asset) -> bool {
        self.change(|table| table.request(asset))
    }

    /// The handle of a file, which [`path`](Self::path) knows from now on. It loads only if it is in use already.
    #[doc(hidden)]
    pub fn know(&self, path: &str) -> Result<Asset, RequestError> {
        if let Some(asset) = self.table().find(path) {
            return Ok(asset);
        }
        let path = self.normal(PackagePath::qualified(path)?);
        let (asset, holder) = (self.hash(&path), self.holder(&path));
        self.change(|table| table.insert(asset, path, holder)).map(|()| asset)
    }

    /// The handle that [`request`](Self::request) would give, and the path if that would start a load. It changes
    /// nothing.
    #[doc(hidden)]
    pub fn handle(&self, path: &str) -> Result<(Asset, Option<PackagePath>), RequestError> {
        if let Some(known) = self.known(path) {
            return Ok(known);
        }
        let path = self.normal(PackagePath::qualified(path)?);
        let (asset, holder) = (self.hash(&path), self.holder(&path));
        let table = self.table();
        table.admit(asset, &path, holder.as_deref())?;
        Ok((asset, (table.status(asset) == Status::Unloaded).then_some(path)))
    }

    /// As [`handle`](Self::handle), for `text` as `package` wrote it. A mod is refused another package's file that does
    /// not exist, so the paths that it invents count against itself alone.
    #[doc(hidden)]
    pub fn handle_for(&self, package: &str, text: &str) -> Result<(Asset, Option<PackagePath>), RequestError> {
        let is_game = package == self.package().manifest().name;
        if is_game && !text.contains(':') {
            return self.handle(text);
        }
        let path = self.library().resolve(package, text)?;
        if is_game || path.package() == Some(package) {
            self.handle(path.as_str())
        } else {
            self.handle_if_there(&path)
        }
    }

    /// As [`handle`](Self::handle), but refuses a new path that leads to nothing.
    #[doc(hidden)]
    pub fn handle_if_there(&self, path: &PackagePath) -> Result<(Asset, Option<PackagePath>), RequestError> {
        if let Some(known) = self.known(path.as_str()) {
            return Ok(known);
        }
        // Each accent has two spellings, which would give one file many paths.
        let (library, path) = (self.library(), path.composed());
        if library.changes(Change::Replace, &path).next().is_none()
            && !library.has(&path)
            && let Err(error) = library.read(&path, 0)
        {
            return Err(RequestError::Missing(error.to_string()));
        }
        self.handle(path.as_str())
    }

    /// The file of a known handle.
    #[doc(hidden)]
    pub fn path(&self, asset: Asset) -> Option<PackagePath> {
        Some(self.table().entries.get(&asset)?.path.clone())
    }

    fn known(&self, normal_path: &str) -> Option<(Asset, Option<PackagePath>)> {
        let table = self.table();
        let asset = table.find(normal_path)?;
        let entry = &table.entries[&asset];
        Some((asset, (entry.status() == Status::Unloaded).then(|| entry.path.clone())))
    }

    /// The game's paths go without its name.
    pub(super) fn normal(&self, path: PackagePath) -> PackagePath {
        if path.package() == Some(&self.package().manifest().name) { path.local() } else { path }
    }

    pub(super) fn hash(&self, path: &PackagePath) -> Asset {
        let whole = path.within(path.package().unwrap_or(&self.package().manifest().name));
        Asset::from_bits(xxh3_64(whole.as_str().as_bytes()).max(1))
    }

    /// The mod that a path counts against: the one that it is in, or that adds it to another package.
    pub(super) fn holder(&self, path: &PackagePath) -> Option<Box<str>> {
        let library = self.library();
        let adder = library.changes(Change::Replace, path).next_back().filter(|_| !library.has(path));
        adder.map(|(of, _)| of.name()).or(path.package()).map(Box::from)
    }
}
