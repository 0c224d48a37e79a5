//! How a path finds its file, and what reading and listing allow: the same for a folder and for a zip.

use std::io::{self, Read};

use caffeine_diagnostics::nearest;
use unicode_normalization::UnicodeNormalization;

use crate::{PackagePath, ReadErrorKind};

/// The most entries that a folder can have and still be listed.
pub const MAX_FOLDER_ENTRIES: usize = 1 << 16;

/// How much is read between two reports of progress.
pub(crate) const STRIDE: u64 = 4 << 20;

/// A file or a folder in a folder of a package.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FolderEntry {
    /// Without the folder that it is in, and with accents composed.
    pub name: String,
    /// Whether it can be listed in turn. Otherwise it can be read.
    pub is_folder: bool,
}

/// Files and folders, however they are kept.
pub(crate) trait Tree {
    /// A file or a folder that exists.
    type Node;

    /// The package's own folder.
    fn top(&self) -> Self::Node;

    /// Whether `folder` has this very name, where that can be told without going through its names.
    fn surely_has(&self, folder: &Self::Node, name: &str) -> bool;

    /// All names in `folder`, in any order. A file has none.
    fn names(&self, folder: &Self::Node) -> Result<Vec<String>, ReadErrorKind>;

    /// What one of the names in `folder` stands for. `written` gives the path up to there, for an error.
    fn enter(&self, folder: Self::Node, name: &str, written: &dyn Fn() -> String) -> Result<Self::Node, ReadErrorKind>;

    /// What `folder` holds, in any order, with `None` for each thing that can be neither read nor listed.
    fn entries(
        &self,
        folder: &Self::Node,
    ) -> Result<impl Iterator<Item = io::Result<Option<FolderEntry>>>, ReadErrorKind>;

    /// The size of a regular file, and its bytes.
    fn content(&self, file: &Self::Node) -> Result<(u64, impl Read), ReadErrorKind>;
}

pub(crate) fn read(
    tree: &impl Tree,
    path: &PackagePath,
    limit: u64,
    progress: &mut dyn FnMut(f32),
) -> Result<Vec<u8>, ReadErrorKind> {
    let file = resolve(tree, path)?;
    let (size, content) = tree.content(&file)?;
    let check_size = |size| match size {
        size if size > limit => Err(ReadErrorKind::TooLarge { size, limit }),
        _ => Ok(()),
    };
    check_size(size)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(usize::try_from(size).unwrap_or(usize::MAX)).map_err(io::Error::from)?;
    // The file may be growing under an editor or a compiler.
    let mut content = content.take(limit.saturating_add(1));
    while content.by_ref().take(STRIDE).read_to_end(&mut bytes)? > 0 {
        progress((bytes.len() as f32 / size as f32).min(1.0));
    }
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

pub(crate) fn list(tree: &impl Tree, path: &PackagePath, limit: usize) -> Result<Vec<FolderEntry>, ReadErrorKind> {
    let folder = resolve(tree, path)?;
    let mut entries = Vec::new();
    for (index, entry) in tree.entries(&folder)?.enumerate() {
        if index == limit {
            return Err(ReadErrorKind::TooManyEntries);
        }
        let entry = entry?.filter(|entry| is_listed(&entry.name));
        entries.extend(entry.map(|entry| FolderEntry { name: composed(&entry.name), ..entry }));
    }
    entries.sort_unstable();
    entries.dedup();
    Ok(entries)
}

/// Not what is hidden, nor what no path could name.
fn is_listed(name: &str) -> bool {
    !name.starts_with('.') && !name.contains('\\') && PackagePath::new(name).is_ok()
}

/// macOS stores `é` as a letter and an accent, where editors write one character.
pub(crate) fn composed(name: &str) -> String {
    if name.is_ascii() { name.to_owned() } else { name.nfc().collect() }
}

/// How well a name in the package fits the one asked for. A path fits as well as its worst part.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Same,
    OtherCase,
    Similar,
}

/// Walks down one part at a time, so that nothing outside the package is listed, even for a hint. Past
/// a misspelt folder it walks on, to offer a whole path that exists.
pub(crate) fn resolve<T: Tree>(tree: &T, path: &PackagePath) -> Result<T::Node, ReadErrorKind> {
    let missing = || ReadErrorKind::Missing { hint: String::new() };
    let mut node = tree.top();
    let mut spelling = Vec::new();
    let mut worst = Fit::Same;
    for part in path.parts() {
        let (fit, name) = if tree.surely_has(&node, part) {
            (Fit::Same, part.to_owned())
        } else {
            best_fit(tree.names(&node)?, part).ok_or_else(missing)?
        };
        worst = worst.max(fit);
        spelling.push(composed(&name));
        node = match tree.enter(node, &name, &|| spelling.join("/")) {
            Err(_) if worst == Fit::Similar => return Err(missing()),
            entered => entered?,
        };
    }
    match worst {
        Fit::Same => Ok(node),
        Fit::OtherCase => Err(ReadErrorKind::WrongCase { real: spelling.join("/") }),
        Fit::Similar => Err(ReadErrorKind::Missing { hint: format!("; did you mean `{}`?", spelling.join("/")) }),
    }
}

fn best_fit(names: Vec<String>, wanted: &str) -> Option<(Fit, String)> {
    if names.iter().any(|name| name == wanted) {
        return Some((Fit::Same, wanted.to_owned()));
    }
    let mut names: Vec<_> = names.into_iter().map(|name| (composed(&name), name)).collect();
    names.sort_unstable();
    let (wanted, plain) = (composed(wanted), || names.iter().map(|(plain, _)| plain));
    let lower = wanted.to_lowercase();
    let with = |fit| move |name| (fit, name);
    let (fit, best) = (plain().find(|&name| *name == wanted).map(with(Fit::Same)))
        .or_else(|| plain().find(|name| name.to_lowercase() == lower).map(with(Fit::OtherCase)))
        .or_else(|| nearest(&wanted, plain()).map(with(Fit::Similar)))?;
    names.iter().find(|(plain, _)| plain == best).map(|(_, name)| (fit, name.clone()))
}
