//! Reads a package that is a zip, in place.
//!
//! A zip comes from a stranger. Opening checks all that its directory claims, and reading checks an entry against
//! that. Nothing is written to disk, and every read names its own offset, so threads share one handle and no lock.

mod content;
mod directory;
mod index;
mod name;
mod refusal;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use rawzip::{FileReader, ZipArchive};

use self::content::Content;
use self::index::{Index, Node};
use self::refusal::Refusal;
use crate::tree::Tree;
use crate::{FolderEntry, ReadErrorKind};

/// What a zip may hold. A zip that is past one of them does not open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ZipLimits {
    /// Files and folders, also the folders that only a file's path names. By default 100,000.
    pub entries: usize,
    /// The size of the central directory, which holds their names. By default 32 MiB.
    pub directory_bytes: u64,
    /// The sizes of all files together, once unpacked. By default 16 GiB.
    pub unpacked_bytes: u64,
    /// Whether they come from `[limits.mods]`, whose key a refusal then names.
    pub of_mod: bool,
}

impl Default for ZipLimits {
    fn default() -> Self {
        Self { entries: 100_000, directory_bytes: 32 << 20, unpacked_bytes: 16 << 30, of_mod: false }
    }
}

/// By its name or, since downloads get renamed, by how it starts. `path` must be no pipe.
pub(crate) fn looks_like_one(path: &Path) -> bool {
    let mut start = [0; 4];
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
        || (File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"PK\x03\x04")
}

#[derive(Debug)]
pub(crate) struct Zip {
    file: FileReader,
    index: Index,
    top: Node,
}

impl Zip {
    pub(crate) fn open(path: &Path, limits: ZipLimits) -> Result<Self, Refusal> {
        // Room for the longest record: a name, extra fields and a comment of 64 KiB each.
        let mut buffer = vec![0; 200 << 10];
        let file = File::open(path).map_err(|error| Refusal::Io(error.to_string()))?;
        let archive = ZipArchive::from_file(file, &mut buffer)?;
        let index = directory::read(&archive, &mut buffer, limits)?;
        Ok(Self { file: archive.into_inner(), top: index.package(), index })
    }
}

impl Tree for Zip {
    type Node = Node;

    fn top(&self) -> Node {
        self.top
    }

    fn surely_has(&self, folder: &Node, name: &str) -> bool {
        self.index.child(*folder, name).is_some()
    }

    fn names(&self, folder: &Node) -> Result<Vec<String>, ReadErrorKind> {
        Ok(self.index.children(*folder).map(|(name, _)| name.to_owned()).collect())
    }

    fn enter(&self, folder: Node, name: &str, _: &dyn Fn() -> String) -> Result<Node, ReadErrorKind> {
        self.index.child(folder, name).ok_or(ReadErrorKind::Missing { hint: String::new() })
    }

    fn entries(&self, folder: &Node) -> Result<impl Iterator<Item = io::Result<Option<FolderEntry>>>, ReadErrorKind> {
        if self.index.file(*folder).is_some() {
            return Err(ReadErrorKind::NotAFolder);
        }
        let entry = |(name, node): (&str, Node)| {
            Ok(Some(FolderEntry { name: name.to_owned(), is_folder: self.index.file(node).is_none() }))
        };
        Ok(self.index.children(*folder).map(entry))
    }

    fn content(&self, file: &Node) -> Result<(u64, impl Read), ReadErrorKind> {
        let packed = self.index.file(*file).ok_or(ReadErrorKind::NotAFile)?;
        Ok((packed.size, Content::new(&self.file, packed)))
    }
}
