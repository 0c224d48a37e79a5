//! Reads a package that is a folder, with the same outcome on every file system.
//!
//! The checks hold against what a package contains. They do not hold against another program that
//! swaps a folder for a link between a check and the read; no guest can do that.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::tree::{self, Tree};
use crate::{FolderEntry, Manifest, PackagePath, ReadErrorKind};

/// The place on disk of a package that is no zip, for building, watching and packing it.
#[derive(Debug)]
pub struct Folder {
    root: PathBuf,
    /// Whether its `mods` folder, and any package that lies in it, are no part of it.
    pub(crate) is_game: bool,
}

impl Folder {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        Ok(Self { root: path.canonicalize()?, is_game: false })
    }

    /// Absolute, with links resolved.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where `path` is or would be under [`root`](Self::root). Checks nothing: content should come through
    /// [`Package::read`](crate::Package::read).
    pub fn locate(&self, path: &PackagePath) -> PathBuf {
        let mut place = self.root.clone();
        place.extend(path.parts());
        place
    }

    /// What reading or listing `path` would reach under [`root`](Self::root), with links resolved.
    pub fn resolve(&self, path: &PackagePath) -> Result<PathBuf, ReadErrorKind> {
        tree::resolve(self, path)
    }

    fn follow(&self, link: &Path) -> Option<PathBuf> {
        fs::canonicalize(link).ok().filter(|target| target.starts_with(&self.root))
    }

    /// Whether a place on disk is a game's folder of mods, or another package inside a game. Those are no part of it:
    /// a mod that could name its own files as the game's would have the game's rights with them.
    pub fn is_foreign(&self, place: &Path) -> bool {
        let is_mods =
            place.parent() == Some(&self.root) && place.file_name().is_some_and(|it| it.eq_ignore_ascii_case("mods"));
        self.is_game && (is_mods || place.join(Manifest::FILE_NAME).symlink_metadata().is_ok())
    }

    /// Where a name in a folder of the package leads.
    fn reach(&self, place: PathBuf, written: &dyn Fn() -> String) -> Result<PathBuf, ReadErrorKind> {
        let is_foreign = |place: &Path| self.is_foreign(place);
        let target = match place.is_symlink() {
            _ if is_foreign(&place) => None,
            false => Some(place),
            true => Some(self.follow(&place).ok_or_else(|| ReadErrorKind::Escapes { link: written() })?)
                .filter(|target| !target.ancestors().take_while(|&above| above != self.root).any(is_foreign)),
        };
        target.ok_or_else(|| ReadErrorKind::Foreign { folder: written() })
    }

    fn entry(&self, entry: &fs::DirEntry) -> Option<FolderEntry> {
        let name = entry.file_name().into_string().ok()?;
        let mut kind = entry.file_type().ok()?;
        if !kind.is_file() {
            kind = fs::metadata(self.reach(entry.path(), &String::new).ok()?).ok()?.file_type();
        }
        (kind.is_dir() || kind.is_file()).then(|| FolderEntry { name, is_folder: kind.is_dir() })
    }
}

impl Tree for Folder {
    type Node = PathBuf;

    fn top(&self) -> PathBuf {
        self.root.clone()
    }

    /// Where the name exists and its opposite in case does not, the file system tells cases apart.
    fn surely_has(&self, folder: &PathBuf, name: &str) -> bool {
        let exists = |name: &str| folder.join(name).symlink_metadata().is_ok();
        exists(name) && !exists(&flip_case(name))
    }

    fn names(&self, folder: &PathBuf) -> Result<Vec<String>, ReadErrorKind> {
        match fs::read_dir(folder) {
            Err(error) if error.kind() == ErrorKind::NotADirectory => Ok(Vec::new()),
            entries => Ok(entries?.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect()),
        }
    }

    fn enter(&self, folder: PathBuf, name: &str, written: &dyn Fn() -> String) -> Result<PathBuf, ReadErrorKind> {
        self.reach(folder.join(name), written)
    }

    fn entries(
        &self,
        folder: &PathBuf,
    ) -> Result<impl Iterator<Item = io::Result<Option<FolderEntry>>>, ReadErrorKind> {
        if !fs::metadata(folder)?.is_dir() {
            return Err(ReadErrorKind::NotAFolder);
        }
        Ok(fs::read_dir(folder)?.map(|entry| Ok(self.entry(&entry?))))
    }

    fn content(&self, file: &PathBuf) -> Result<(u64, impl Read), ReadErrorKind> {
        // Before opening, which for a pipe would wait for a writer.
        let metadata = fs::metadata(file)?;
        if !metadata.is_file() {
            return Err(ReadErrorKind::NotAFile);
        }
        Ok((metadata.len(), File::open(file)?))
    }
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
    use crate::tree::{STRIDE, list, read};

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

        fn folder(&self) -> Folder {
            Folder::open(&self.root).unwrap()
        }

        fn read(&self, path: &str) -> Result<String, ReadErrorKind> {
            let bytes = read(&self.folder(), &path.parse().unwrap(), 100, &mut |_| {})?;
            Ok(String::from_utf8(bytes).unwrap())
        }

        /// Folders end in `/`.
        fn list(&self, path: &str) -> Result<String, ReadErrorKind> {
            let entries = list(&self.folder(), &path.parse().unwrap(), 8)?.into_iter();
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
        let bytes = read(&game.folder(), &"big".parse().unwrap(), u64::MAX, &mut |share| told.push(share)).unwrap();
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
    fn a_game_does_not_reach_into_mods() {
        let game = Fixture::new(&["art/mods/a", "mods/evil.zip", "extra/evil/caffeine.toml", "extra/evil/art/a"]);
        std::os::unix::fs::symlink("extra/evil/art", game.root.join("link")).unwrap();
        let folder = Folder { is_game: true, ..game.folder() };
        for (path, foreign) in [("mods/evil.zip", "mods"), ("extra/evil/art/a", "extra/evil"), ("link/a", "link")] {
            assert_eq!(folder.resolve(&path.parse().unwrap()), Err(ReadErrorKind::Foreign { folder: foreign.into() }));
        }
        assert!(folder.resolve(&"art/mods/a".parse().unwrap()).is_ok());
        let names = list(&folder, &".".parse().unwrap(), 8).unwrap().into_iter().map(|entry| entry.name);
        assert_eq!(Vec::from_iter(names), ["art", "extra"]);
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
