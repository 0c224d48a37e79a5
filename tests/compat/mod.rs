//! What each release has frozen, in a folder of its name, keeps working. `docs/compatibility.md` has the promises.

mod commands;
mod freeze;
mod guests;
mod interfaces;
mod manifests;
mod samples;
mod saves;
mod scenes;
mod sdks;

use crate::support::{Lab, Outcome, caffeine, checkout};
use caffeine::{Game, GameBuilder};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use tempfile::TempDir;

const LANGUAGES: [&str; 4] = ["rust", "c", "python", "js"];
const CHECKSUMS: &str = "checksums.txt";

/// The folders of the releases, oldest first. With `CAFFEINE_FREEZE`, that of this version is made before any is read.
fn releases() -> &'static [PathBuf] {
    static RELEASES: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        if let Ok(mode) = std::env::var("CAFFEINE_FREEZE") {
            freeze::this_version(&mode);
        }
        release_folders()
    });
    assert!(RELEASES.iter().any(|release| release.ends_with("0.1.0")), "the first release is gone");
    &RELEASES
}

fn release_folders() -> Vec<PathBuf> {
    let entries = fs::read_dir(checkout().join("tests/compat")).unwrap();
    let mut folders = Vec::from_iter(entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()));
    folders.sort_by_key(|folder| {
        let name = folder.file_name().unwrap().to_str().unwrap();
        Vec::from_iter(name.split('.').map(|number| number.parse::<u32>().unwrap()))
    });
    folders
}

/// A copy of a release's folder, which a test may change.
struct Scratch(TempDir);

impl Scratch {
    fn of_each() -> impl Iterator<Item = Self> {
        releases().iter().map(|release| Self::of(release))
    }

    fn of(release: &Path) -> Self {
        // The test runner shows this for a test that fails.
        eprintln!("From {}:", release.display());
        let scratch = Self(tempfile::tempdir().unwrap());
        copy(release, scratch.0.path());
        scratch
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.path(file)).unwrap()
    }

    fn text(&self, file: &str) -> String {
        String::from_utf8(self.read(file)).unwrap()
    }

    fn json(&self, file: &str) -> Value {
        serde_json::from_slice(&self.read(file)).unwrap()
    }

    fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        write(&self.path(file), content);
    }

    /// Runs the command there, which must succeed.
    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        Outcome::of(caffeine().current_dir(self.0.path()).args(arguments.split(' '))).succeeded()
    }

    /// The game `keepsake`, for a player whose files are in the folder `data`.
    fn keepsake(&self, data: &str) -> GameBuilder {
        Lab::builder(&self.path("keepsake")).data(self.path(data))
    }
}

/// The paths of all files at or below a folder, in order and with `/`, but for what a build has left there.
fn files_in(folder: &Path) -> Vec<String> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        match entry.file_name().to_str().unwrap() {
            ".caffeine" | "build" | "target" | "Cargo.lock" | ".DS_Store" => {}
            name if entry.path().is_dir() => {
                files.extend(files_in(&entry.path()).iter().map(|file| format!("{name}/{file}")));
            }
            name => files.push(name.into()),
        }
    }
    files.sort();
    files
}

fn copy(from: &Path, to: &Path) {
    files_in(from).iter().for_each(|file| write(&to.join(file), fs::read(from.join(file)).unwrap()));
}

fn write(path: &Path, content: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

fn dump(game: &Game) -> Value {
    serde_json::from_str(&game.dump()).unwrap()
}

/// All that `old` has is in `new`, whose objects may have more keys. Fractions may be off by `tolerance`.
#[track_caller]
fn assert_holds(new: &Value, old: &Value, tolerance: f64, place: &str) {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            for (key, old) in old {
                let Some(new) = new.get(key) else { panic!("{place}.{key} is gone") };
                assert_holds(new, old, tolerance, &format!("{place}.{key}"));
            }
        }
        (Value::Array(new), Value::Array(old)) => {
            assert_eq!(new.len(), old.len(), "the length of {place}");
            for (index, (new, old)) in new.iter().zip(old).enumerate() {
                assert_holds(new, old, tolerance, &format!("{place}[{index}]"));
            }
        }
        (Value::Number(new), Value::Number(old)) if new.is_f64() || old.is_f64() => {
            let difference = new.as_f64().unwrap() - old.as_f64().unwrap();
            assert!(difference.abs() <= tolerance, "{place} is {new}, and should be {old}");
        }
        _ => assert_eq!(new, old, "{place}"),
    }
}

/// A line for each file. The program that embeds the engine is compiled with the tests, and is not among them.
fn checksums(release: &Path) -> String {
    let line =
        |file: String| format!("{}  {file}\n", &blake3::hash(&fs::read(release.join(&file)).unwrap()).to_hex()[..16]);
    files_in(release).into_iter().filter(|file| file != CHECKSUMS && file != "embedding.rs").map(line).collect()
}

#[test]
fn no_frozen_file_has_changed_or_gone() {
    for release in releases() {
        let (then, now) = (fs::read_to_string(release.join(CHECKSUMS)).unwrap(), checksums(release));
        let lacks = |all: &str, line: &str| !all.lines().any(|other| other == line);
        let changed =
            then.lines().filter(|line| lacks(&now, line)).chain(now.lines().filter(|line| lacks(&then, line)));
        assert_eq!(Vec::from_iter(changed), [""; 0], "in {}", release.display());
    }
}
