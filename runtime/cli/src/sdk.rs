//! The copies of the SDKs that a project keeps in `.caffeine/`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use caffeine_package::Language;

use crate::embedded::{self, File};
use crate::error::{Error, failed_to};
use crate::files::{lock, write_if_changed};
use crate::process::Stop;

pub(crate) const FOLDER: &str = ".caffeine";

/// The project excludes the copies from its workspace. Without one of their own, tools that open
/// their manifests would search on upwards, and fail on any workspace around the project.
const WORKSPACE: &str = r#"# `caffeine build` writes this folder, and undoes changes to it.
[workspace]
resolver = "3"
members = ["guest-sdk/rust", "runtime/core/derive", "runtime/core/schema"]
"#;

/// Puts this binary's SDK for a language and the WIT into `home`'s `.caffeine`, and gives the SDK's folder.
pub(crate) fn provide(home: &Path, language: Language, stop: &Stop) -> Result<PathBuf, Error> {
    let (folder, sdk) = (home.join(FOLDER), format!("guest-sdk/{}", language.name()));
    // A link leads to files that are not ours to replace, such as a checkout of the engine.
    if !folder.is_symlink() {
        let _lock = lock(&folder.join(".lock"), stop)?;
        let copy = |part: &str| mirror(&folder.join(part), embedded::inside(embedded::SDK, part));
        [&sdk, "wit"].into_iter().try_for_each(copy)?;
        if language == Language::Rust {
            copy("runtime")?;
            write_if_changed(&folder.join("Cargo.toml"), WORKSPACE.as_bytes())?;
        }
    }
    Ok(folder.join(sdk))
}

/// Makes `folder` hold exactly these files.
fn mirror<'a>(folder: &Path, files: impl IntoIterator<Item = File<'a>>) -> Result<(), Error> {
    let files: Vec<_> = files.into_iter().map(|(path, bytes)| (folder.join(path), bytes)).collect();
    remove_stale(folder, &files.iter().map(|(path, _)| path.clone()).collect())?;
    files.iter().try_for_each(|(path, bytes)| write_if_changed(path, bytes).map(drop))
}

fn remove_stale(path: &Path, wanted: &BTreeSet<PathBuf>) -> Result<(), Error> {
    let Ok(metadata) = fs::symlink_metadata(path) else {
        return Ok(());
    };
    if !metadata.is_dir() {
        return if wanted.contains(path) { Ok(()) } else { fs::remove_file(path).map_err(failed_to("remove", path)) };
    }
    if !wanted.iter().any(|file| file != path && file.starts_with(path)) {
        return fs::remove_dir_all(path).map_err(failed_to("remove", path));
    }
    for entry in fs::read_dir(path).map_err(failed_to("read", path))? {
        remove_stale(&entry.map_err(failed_to("read", path))?.path(), wanted)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn a_mirror_touches_only_what_differs() {
        let folder = tempfile::tempdir().unwrap();
        let path = |file: &str| folder.path().join(file);
        let old: [File; 4] = [("a/same", b"1"), ("a/edited", b"1"), ("a/gone/file", b"1"), ("a/flips/file", b"1")];
        mirror(folder.path(), old).unwrap();
        let same = fs::File::options().write(true).open(path("a/same")).unwrap();
        same.set_modified(SystemTime::UNIX_EPOCH).unwrap();

        mirror(folder.path(), [("a/same", &b"1"[..]), ("a/edited", b"2"), ("a/flips", b"3")]).unwrap();
        assert_eq!(fs::metadata(path("a/same")).unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);
        assert_eq!(fs::read(path("a/edited")).unwrap(), b"2");
        assert_eq!(fs::read(path("a/flips")).unwrap(), b"3");
        assert!(!path("a/gone").exists());
    }
}
