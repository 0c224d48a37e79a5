//! Reads a package that is a folder, with the same outcome on every file system.
//!
//! The checks hold against what a package contains. They do not hold against another program that
//! swaps a folder for a link between a check and the read; no guest can do that.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use caffeine_diagnostics::nearest;
use unicode_normalization::UnicodeNormalization;

use crate::{PackagePath, ReadErrorKind};

/// The most entries that a folder can have and still be listed.
pub const MAX_FOLDER_ENTRIES: usize = 1 << 16;

/// How much is read between two reports of progress.
const STRIDE: u64 = 4 << 20;

/// A file or a folder in a folder of a package.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FolderEntry {
    /// Without the folder that it is in, and with accents composed.
    pub name: String,
    /// Whether it can be listed in turn. Otherwise it can be read.
    pub is_folder: bool,
}

/// `root` must be canonical.
pub(crate) fn read(
    root: &Path,
    path: &PackagePath,
    limit: u64,
    progress: &mut dyn FnMut(f32),
) -> Result<Vec<u8>, ReadErrorKind> {
    let real = resolve(root, path)?;
    // Before opening, which for a pipe would wait for a writer.
    let metadata = fs::metadata(&real)?;
    if !metadata.is_file() {
        return Err(ReadErrorKind::NotAFile);
    }
    let check_size = |size| match size {
        size if size > limit => Err(ReadErrorKind::TooLarge { size, limit }),
        _ => Ok(()),
    };
    check_size(metadata.len())?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(usize::try_from(metadata.len()).unwrap_or(usize::MAX)).map_err(std::io::Error::from)?;
    // The file may be growing under an editor or a compiler.
    let mut file = File::open(&real)?.take(limit.saturating_add(1));
    while file.by_ref().take(STRIDE).read_to_end(&mut bytes)? > 0 {
        progress((bytes.len() as f32 / metadata.len() as f32).min(1.0));
    }
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

/// `root` must be canonical.
pub(crate) fn list(root: &Path, path: &PackagePath, limit: usize) -> Result<Vec<FolderEntry>, ReadErrorKind> {
    let real = resolve(root, path)?;
    if !fs::metadata(&real)?.is_dir() {
        return Err(ReadErrorKind::NotAFolder);
    }
    let mut entries = Vec::new();
    for (index, entry) in fs::read_dir(&real)?.enumerate() {
        if index == limit {
            return Err(ReadErrorKind::TooManyEntries);
        }
        entries.extend(listed(root, &entry?));
    }
    entries.sort_unstable();
    entries.dedup();
    Ok(entries)
}

/// Nothing for what is hidden, and for what no path could read or list.
fn listed(root: &Path, entry: &fs::DirEntry) -> Option<FolderEntry> {
    let name = entry.file_name().into_string().ok()?;
    if name.starts_with('.') || name.contains('\\') || PackagePath::new(&name).is_err() {
        return None;
    }
    let mut kind = entry.file_type().ok()?;
    if kind.is_symlink() {
        let target = fs::canonicalize(entry.path()).ok().filter(|target| target.starts_with(root))?;
        kind = fs::metadata(target).ok()?.file_type();
    }
    (kind.is_dir() || kind.is_file()).then(|| FolderEntry { name: name.nfc().collect(), is_folder: kind.is_dir() })
}

/// How well a name on disk fits the one asked for. A path fits as well as its worst part.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Same,
    OtherCase,
    Similar,
}

/// Walks down one part at a time, so that nothing outside `root` is listed, even for a hint. Past
/// a misspelt folder it walks on, to offer a whole path that exists.
fn resolve(root: &Path, path: &PackagePath) -> Result<PathBuf, ReadErrorKind> {
    let missing = || ReadErrorKind::Missing { hint: String::new() };
    let mut real = root.to_owned();
    let mut spelling = Vec::new();
    let mut worst = Fit::Same;
    for part in path.parts() {
        let (fit, name) = find(&real, part)?.ok_or_else(missing)?;
        worst = worst.max(fit);
        real.push(&name);
        spelling.push(name);
        if real.is_symlink() {
            real = match fs::canonicalize(&real) {
                Ok(target) if target.starts_with(root) => target,
                _ if worst == Fit::Similar => return Err(missing()),
                _ => return Err(ReadErrorKind::Escapes { link: spelling.join("/") }),
            };
        }
    }
    match worst {
        Fit::Same => Ok(real),
        Fit::OtherCase => Err(ReadErrorKind::WrongCase { real: spelling.join("/") }),
        Fit::Similar => Err(ReadErrorKind::Missing { hint: format!("; did you mean `{}`?", spelling.join("/")) }),
    }
}

/// The entry of `folder` that best fits `name`.
fn find(folder: &Path, name: &str) -> Result<Option<(Fit, String)>, ReadErrorKind> {
    // Where the name exists and its opposite in case does not, the file system tells cases apart,
    // and the folder need not be listed.
    let exists = |name: &str| folder.join(name).symlink_metadata().is_ok();
    if exists(name) && !exists(&flip_case(name)) {
        return Ok(Some((Fit::Same, name.to_owned())));
    }
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotADirectory => return Ok(None),
        entries => entries?,
    };
    let mut names: Vec<_> = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
    names.sort_unstable();
    Ok(best_fit(&names, name).map(|(fit, name)| (fit, name.clone())))
}

fn best_fit<'a>(names: &'a [String], wanted: &str) -> Option<(Fit, &'a String)> {
    // macOS stores `é` as a letter and an accent, where editors write one character.
    let same = |name: &&String| name.nfc().eq(wanted.nfc());
    let lower = wanted.to_lowercase();
    let other_case = |name: &&String| name.to_lowercase().nfc().eq(lower.nfc());
    let with = |fit| move |name| (fit, name);
    let exact = names.iter().find(|&name| name == wanted);
    (exact.or_else(|| names.iter().find(same)).map(with(Fit::Same)))
        .or_else(|| names.iter().find(other_case).map(with(Fit::OtherCase)))
        .or_else(|| nearest(wanted, names).map(with(Fit::Similar)))
}

fn flip_case(name: &str) -> String {
    let flip = |c: char| match c {
        'a'..='z' => c.to_ascii_uppercase(),
        _ => c.to_ascii_lowercase(),
    };
    name.chars().map(flip).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Fixture {
        _outer: tempfile::TempDir,
        root: PathBuf,
    }

    impl Fixture {
        /// Each file holds its own path.
        fn new(files: &[&str]) -> Self {
            let outer = tempfile::tempdir().unwrap();
            let root = outer.path().canonicalize().unwrap().join("game");
            for file in files {
                fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
                fs::write(root.join(file), file).unwrap();
            }
            Self { _outer: outer, root }
        }

        fn read(&self, path: &str) -> Result<String, ReadErrorKind> {
            let bytes = read(&self.root, &path.parse().unwrap(), 100, &mut |_| {})?;
            Ok(String::from_utf8(bytes).unwrap())
        }

        /// Folders end in `/`.
        fn list(&self, path: &str) -> Result<String, ReadErrorKind> {
            let entries = list(&self.root, &path.parse().unwrap(), 8)?.into_iter();
            let names: Vec<_> = entries.map(|entry| entry.name + if entry.is_folder { "/" } else { "" }).collect();
            Ok(names.join(" "))
        }
    }

    #[test]
    fn a_listing_is_sorted_and_has_nothing_hidden() {
        let game = Fixture::new(&["Art/b", "Art/a/x", "Art/Z", "Art/.DS_Store", "Art/e\u{301}", ".git/x"]);
        assert_eq!(game.list(".").unwrap(), "Art/");
        assert_eq!(game.list("Art\\").unwrap(), "Z a/ b \u{e9}");
        assert_eq!(game.list("art"), Err(ReadErrorKind::WrongCase { real: "Art".into() }));
        assert_eq!(game.list("Art/b"), Err(ReadErrorKind::NotAFolder));
        (0..3).for_each(|index| fs::write(game.root.join(format!("Art/{index}")), "").unwrap());
        assert!(game.list("Art").is_ok());
        fs::write(game.root.join("Art/one-more"), "").unwrap();
        assert_eq!(game.list("Art"), Err(ReadErrorKind::TooManyEntries));
    }

    #[test]
    fn a_long_read_tells_how_far_it_is() {
        let game = Fixture::new(&["big"]);
        fs::write(game.root.join("big"), vec![7; 2 * STRIDE as usize]).unwrap();
        let mut told = Vec::new();
        let bytes = read(&game.root, &"big".parse().unwrap(), u64::MAX, &mut |share| told.push(share)).unwrap();
        assert_eq!((bytes.len() as u64, bytes.capacity() as u64, told), (2 * STRIDE, 2 * STRIDE, vec![0.5, 1.0]));
    }

    #[test]
    fn names_match_however_accents_are_composed() {
        let game = Fixture::new(&["art/cafe\u{301}.png", "日本/1"]);
        assert_eq!(game.read("art\\caf\u{e9}.png").unwrap(), "art/cafe\u{301}.png");
        assert_eq!(game.read("日本/1").unwrap(), "日本/1");
    }

    #[test]
    fn the_wrong_case_names_the_real_file() {
        let game = Fixture::new(&["Art/Hero.png"]);
        for path in ["art/hero.PNG", "Art/hero.png", "aRT/Hero.png"] {
            let real = "Art/Hero.png".into();
            assert_eq!(game.read(path), Err(ReadErrorKind::WrongCase { real }));
        }
    }

    #[test]
    fn a_missing_file_offers_a_path_that_exists() {
        let game = Fixture::new(&["art/hero.png"]);
        for path in ["art/heor.png", "arts/hero.png", "art/hero", "Art/hero.jpg"] {
            let hint = "; did you mean `art/hero.png`?".into();
            assert_eq!(game.read(path), Err(ReadErrorKind::Missing { hint }), "{path}");
        }
        for path in ["arts/dragon.ogg", "art/hero.png/x", "music/a"] {
            assert_eq!(game.read(path), Err(ReadErrorKind::Missing { hint: "".into() }));
        }
    }

    #[test]
    fn folders_and_large_files_are_refused() {
        let game = Fixture::new(&["art/a"]);
        assert_eq!(game.read("art"), Err(ReadErrorKind::NotAFile));
        assert_eq!(game.read("."), Err(ReadErrorKind::NotAFile));
        fs::write(game.root.join("big"), [0; 100]).unwrap();
        assert_eq!(game.read("big").unwrap().len(), 100);
        fs::write(game.root.join("big"), [0; 150]).unwrap();
        assert_eq!(game.read("big"), Err(ReadErrorKind::TooLarge { size: 150, limit: 100 }));
    }

    #[cfg(unix)]
    #[test]
    fn a_pipe_is_refused_without_waiting() {
        let game = Fixture::new(&["a"]);
        let made = std::process::Command::new("mkfifo").arg(game.root.join("pipe")).status();
        assert!(made.unwrap().success());
        assert_eq!(game.read("pipe"), Err(ReadErrorKind::NotAFile));
    }

    #[cfg(unix)]
    #[test]
    fn links_are_followed_only_inside_the_package() {
        let game = Fixture::new(&["art/a", "../game-other/private"]);
        let link = |name, target| std::os::unix::fs::symlink(target, game.root.join(name)).unwrap();
        link("inside", "art");
        link("file", "../game-other/private");
        link("folder", "../game-other");
        link("dangling", "nothing");
        link("cycle", "cycle");
        assert_eq!(game.read("inside/a").unwrap(), "art/a");
        assert_eq!(game.list(".").unwrap(), "art/ inside/");
        assert_eq!(game.list("folder"), Err(ReadErrorKind::Escapes { link: "folder".into() }));
        for path in ["file", "folder/private", "folder/privat", "dangling", "cycle"] {
            let link = path.split('/').next().unwrap().into();
            assert_eq!(game.read(path), Err(ReadErrorKind::Escapes { link }));
        }
    }
}
