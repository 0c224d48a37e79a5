//! Assets that are made of several files.

use std::collections::BTreeSet;
use std::sync::Arc;

use caffeine_diagnostics::{Problem, excerpt};
use caffeine_package::{Change, Library, Mod, PackagePath};

use crate::assembly::{Assembly, Setback};
use crate::loader::{AnyLoader, BytesLoader, Place, Value};

type Decode<'a, T> = &'a (dyn Fn(&str, &[u8], &mut Links<'_>) -> Result<T, Problem> + Sync);

/// As [`Loader`](crate::Loader), for a format whose files name others. The asset loads again when any of them changes.
pub trait LinkingLoader: Send + Sync + 'static {
    /// What [`Assets::get`](crate::Assets::get) hands out for these files.
    type Output: Send + Sync + 'static;

    /// The extensions, without the dot. Case does not matter.
    const EXTENSIONS: &'static [&'static str];
    /// What its assets are called in messages.
    const KIND: &'static str;
    /// Larger files are refused unread.
    const MAX_BYTES: u64;

    /// Whether a file of one of those extensions is for it. Others load as [`Bytes`](crate::Bytes).
    fn recognizes(_path: &PackagePath, _bytes: &[u8]) -> bool {
        true
    }

    /// Decodes `bytes`, which may be anything. `file` is the name to give a [`Problem`].
    fn load(&self, file: &str, bytes: &[u8], links: &mut Links<'_>) -> Result<Self::Output, Problem>;

    /// The bytes that a value counts as against the budget. It must follow from the files alone.
    fn size(value: &Self::Output) -> u64;

    /// The files that start to load when this one lands, since it is of no use without them.
    fn needs(value: &Self::Output) -> Vec<PackagePath>;
}

/// The way from a file that is being loaded to those that it names.
pub struct Links<'a> {
    library: &'a Library,
    /// Where the file stands, which for a replacement is the place of its target.
    path: &'a PackagePath,
    /// The mod that has written this file.
    writer: Option<&'a str>,
    claim: &'a mut dyn FnMut(&str, u64) -> bool,
    trail: &'a mut Trail,
}

/// What the making of one asset has touched, besides its own file.
#[derive(Default)]
pub(crate) struct Trail {
    /// Also those that were missing or broken, since mending one mends the asset.
    pub(crate) files: BTreeSet<PackagePath>,
    pub(crate) setbacks: Vec<Setback>,
    /// Of the last attempt.
    authors: Vec<String>,
}

impl<'a> Links<'a> {
    /// For `path`, whose content is that of `file`.
    pub(crate) fn new(
        library: &'a Library,
        path: &'a PackagePath,
        file: &'a PackagePath,
        claim: &'a mut dyn FnMut(&str, u64) -> bool,
        trail: &'a mut Trail,
    ) -> Self {
        trail.authors = file.package().into_iter().map(Into::into).collect();
        Self { library, path, writer: file.package(), claim, trail }
    }

    /// The mod that has written this file.
    pub fn writer(&self) -> Option<&Arc<Mod>> {
        self.library.installed(self.writer?)
    }

    /// Whether the file stands in for another package's.
    pub fn is_replacement(&self) -> bool {
        self.writer != self.path.package()
    }

    /// Whether a mod has written the file.
    pub fn is_from_mod(&self) -> bool {
        self.writer.is_some()
    }

    /// The most that the file's assets can take, if a mod has written it.
    pub fn quota(&self) -> Option<u64> {
        self.writer.map(|_| u64::from(self.library.game().manifest().limits.mods.asset_mb) << 20)
    }

    /// Charges a mod that has written the file for what another's asset holds of it. Tells whether it has the room.
    pub fn claim(&mut self, bytes: u64) -> bool {
        self.writer.is_none_or(|of| (self.claim)(of, bytes))
    }

    /// The library's path for one that is written in the file: from its folder, or else after `package:`.
    pub fn resolve(&self, written: &str) -> Result<PackagePath, String> {
        let home = self.library.home(self.path);
        let whole = match written {
            _ if written.contains(':') || written.starts_with(['/', '\\']) => written.to_owned(),
            _ => format!("{home}:{}/../{written}", self.path.local()),
        };
        let resolved = self.library.resolve(self.writer.unwrap_or(home), &whole);
        resolved.map_err(|error| format!("\"{}\": {error}", excerpt(written)))
    }

    /// Whether a path has an extension, and is there.
    pub fn has_file(&self, path: &PackagePath) -> bool {
        path.extension().is_some() && self.library.has(path)
    }

    /// As [`resolve`](Self::resolve), for a file that is to get a handle. The paths that a mod invents count against itself alone.
    pub fn resolve_asset(&self, written: &str) -> Result<PackagePath, String> {
        let path = self.resolve(written)?;
        let is_anothers = self.writer.is_some_and(|of| path.package() != Some(of));
        match is_anothers && !self.library.has(&path) && self.library.changes(Change::Replace, &path).next().is_none() {
            true => Err(format!("there is no file {}", self.library.describe(&path))),
            false => Ok(path),
        }
    }

    /// Decodes another file, with mods' replacements and within their quotas. `decode` may be given several
    /// versions, and the last that it accepts counts.
    pub fn load<T: Send + Sync + 'static>(
        &mut self,
        path: &PackagePath,
        max_bytes: u64,
        decode: Decode<'_, T>,
    ) -> Result<T, Problem> {
        let (library, loader, claim) = (self.library, &Part(decode, max_bytes), &mut *self.claim);
        let mut assembly = Assembly { library, loader, max_bytes, claim, progress: &|_| {}, trail: Trail::default() };
        let mut assembled = assembly.run(path);
        self.trail.files.insert(path.composed());
        self.trail.files.append(&mut assembled.links);
        self.trail.setbacks.append(&mut assembled.setbacks);
        for author in assembly.trail.authors {
            if !self.trail.authors.contains(&author) {
                self.trail.authors.push(author);
            }
        }
        let value = assembled.value?.data.downcast().ok().and_then(Arc::into_inner);
        Ok(value.expect("that loader has just made it"))
    }

    /// The mods that have a part in this file and in those that it has loaded, its own writer first.
    pub fn authors(&self) -> &[String] {
        &self.trail.authors
    }
}

/// Decodes a file that no store is to know of, for a tool. A replacement that would be passed over is an error.
pub fn decode_alone<L: LinkingLoader>(loader: &L, library: &Library, path: &PackagePath) -> Result<L::Output, Problem> {
    let (claim, trail) = (&mut |_: &str, _| true, &mut Trail::default());
    let decode = |file: &str, bytes: &[u8], links: &mut Links<'_>| loader.load(file, bytes, links);
    let decoded = Links::new(library, path, path, claim, trail).load(path, L::MAX_BYTES, &decode);
    std::mem::take(&mut trail.setbacks).into_iter().next().map_or(decoded, |setback| Err(setback.problem))
}

pub(crate) struct Linking<L>(pub(crate) L);

impl<L: LinkingLoader> AnyLoader for Linking<L> {
    fn kind(&self) -> &'static str {
        L::KIND
    }

    fn max_bytes(&self) -> u64 {
        L::MAX_BYTES
    }

    fn reading_share(&self) -> f32 {
        0.5
    }

    fn load(&self, place: Place<'_>, bytes: Vec<u8>) -> Result<Value, Problem> {
        try_out(self, place, bytes)
    }

    fn has_links(&self) -> bool {
        true
    }

    fn load_linked(&self, place: Place<'_>, bytes: Vec<u8>, links: &mut Links<'_>) -> Result<Value, Problem> {
        if !L::recognizes(place.path, &bytes) && !links.is_replacement() {
            return BytesLoader.load(place, bytes);
        }
        let value = self.0.load(place.file, &bytes, links)?;
        Ok(Value { size: L::size(&value), needs: L::needs(&value), data: Arc::new(value), kind: L::KIND })
    }
}

/// The loader of a file that another names. What it makes is counted with the whole.
struct Part<'a, T>(Decode<'a, T>, u64);

impl<T: Send + Sync + 'static> AnyLoader for Part<'_, T> {
    fn kind(&self) -> &'static str {
        "part"
    }

    fn has_links(&self) -> bool {
        true
    }

    fn max_bytes(&self) -> u64 {
        self.1
    }

    fn reading_share(&self) -> f32 {
        0.5
    }

    fn load(&self, place: Place<'_>, bytes: Vec<u8>) -> Result<Value, Problem> {
        try_out(self, place, bytes)
    }

    fn load_linked(&self, place: Place<'_>, bytes: Vec<u8>, links: &mut Links<'_>) -> Result<Value, Problem> {
        Ok(Value { size: 0, needs: Vec::new(), data: Arc::new(self.0(place.file, &bytes, links)?), kind: self.kind() })
    }
}

/// With links that charge and remember nothing.
fn try_out(loader: &dyn AnyLoader, place: Place<'_>, bytes: Vec<u8>) -> Result<Value, Problem> {
    let (claim, trail) = (&mut |_: &str, _| true, &mut Trail::default());
    loader.load_linked(place, bytes, &mut Links::new(place.library, place.path, place.path, claim, trail))
}
