//! Where the files of one scene come from, and how much each mod has had read.

use crate::file::MAX_SCENE_BYTES;
use caffeine_package::{Library, Mod, ModLimits, PackagePath, ReadErrorKind};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64_with_seed;

type Read<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

enum Source<'a> {
    Library(&'a Library),
    Plain(Read<'a>),
}

pub(crate) struct Files<'a> {
    source: Source<'a>,
    /// Every file that was asked for, also in vain.
    pub(crate) paths: BTreeSet<PackagePath>,
    /// A hash of what came of that.
    pub(crate) fingerprint: u64,
    /// By the name of a mod.
    spent: BTreeMap<String, Spent>,
}

#[derive(Default)]
struct Spent {
    files: u32,
    bytes: u64,
}

impl<'a> Files<'a> {
    pub(crate) fn of(library: &'a Library) -> Self {
        Self::new(Source::Library(library))
    }

    /// Those of no package, which no mod changes.
    pub(in crate::file) fn plain(read: Read<'a>) -> Self {
        Self::new(Source::Plain(read))
    }

    fn new(source: Source<'a>) -> Self {
        Self { source, paths: BTreeSet::new(), fingerprint: 0, spent: BTreeMap::new() }
    }

    pub(super) fn library(&self) -> Option<&'a Library> {
        if let Source::Library(library) = self.source { Some(library) } else { None }
    }

    /// The path that a mod, or else the game, means by a text.
    pub(super) fn locate(&self, author: Option<&Mod>, text: &str) -> Result<PackagePath, String> {
        let found = match self.library() {
            Some(library) => library.resolve(author.map_or(&library.game().manifest().name, Mod::name), text),
            None => PackagePath::new(text),
        };
        found.map_err(|error| error.to_string())
    }

    pub(super) fn author(&self, path: &PackagePath) -> Option<Arc<Mod>> {
        self.library()?.installed(path.package()?).cloned()
    }

    pub(super) fn describe(&self, path: &PackagePath) -> String {
        self.library().map_or_else(|| path.to_string(), |library| library.describe(path))
    }

    pub(super) fn note(&mut self, bytes: &[u8]) {
        self.fingerprint = xxh3_64_with_seed(bytes, self.fingerprint);
    }

    /// `payer` is the mod on whose account it is read. The error is the cause alone.
    pub(super) fn read(&mut self, path: &PackagePath, payer: Option<&Mod>) -> Result<Vec<u8>, String> {
        let read = match (&self.source, payer) {
            (Source::Plain(read), _) => read(path.as_str()),
            (Source::Library(library), None) => library.read(path, MAX_SCENE_BYTES).map_err(|bad| explain(&bad.kind)),
            (Source::Library(library), Some(payer)) => {
                self.spent.entry(payer.name().into()).or_default().read(library, path, payer.name())
            }
        };
        self.paths.insert(path.clone());
        self.note(path.as_str().as_bytes());
        self.note(read.as_deref().unwrap_or_else(String::as_bytes));
        read
    }
}

impl Spent {
    fn read(&mut self, library: &Library, path: &PackagePath, payer: &str) -> Result<Vec<u8>, String> {
        let ModLimits { files, file_mb, .. } = library.game().manifest().limits.mods;
        let refuse = |amount: String, key| {
            format!("the mod `{payer}` would have more than {amount} read for one scene{}", ModLimits::cure(key))
        };
        if self.files == files {
            return Err(refuse(format!("{files} files"), "files"));
        }
        self.files += 1;
        let left = (u64::from(file_mb) << 20) - self.bytes;
        let bytes = library.read(path, left).map_err(|error| match error.kind {
            ReadErrorKind::TooLarge { .. } => refuse(format!("{file_mb} MiB of files"), "file_mb"),
            kind => {
                // It may have been unpacked to its end before the damage showed.
                self.bytes += if matches!(kind, ReadErrorKind::Damaged(_)) { left } else { 0 };
                explain(&kind)
            }
        })?;
        self.bytes += bytes.len() as u64;
        Ok(bytes)
    }
}

fn explain(kind: &ReadErrorKind) -> String {
    match kind {
        ReadErrorKind::Missing { hint } if hint.is_empty() => {
            "no such file; a scene's path starts at the folder of caffeine.toml".into()
        }
        kind => kind.to_string(),
    }
}
