//! The copy of the Rust SDK that a project keeps in `.caffeine/`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::embedded::{self, Files};
use crate::error::{Error, failed_to};
use crate::files::{lock, write_if_changed};
use crate::process::Stop;

const FOLDER: &str = ".caffeine";

/// The project excludes the copies from its workspace. Without one of their own, tools that open
/// their manifests would search on upwards, and fail on any workspace around the project.
const WORKSPACE: &str = r#"# `caffeine build` writes this folder, and undoes changes to it.
[workspace]
resolver = "3"
members = ["guest-sdk/rust", "runtime/core/derive", "runtime/core/schema"]
"#;

/// Gives the crate of `cargo_manifest` this binary's SDK, and a lock file if its workspace is in
/// the package and has none. The SDK goes beside a manifest that looks for it there, and else into the package's
/// `root`, for several crates to share.
pub(crate) fn provide(root: &Path, cargo_manifest: &Path, stop: &Stop) -> Result<(), Error> {
    let text = fs::read_to_string(cargo_manifest).map_err(failed_to("read", cargo_manifest))?;
    let beside = ['"', '\''].iter().any(|quote| text.contains(&format!("{quote}{FOLDER}/")));
    let folder = if beside { cargo_manifest.with_file_name(FOLDER) } else { root.join(FOLDER) };
    // A link leads to files that are not ours to replace, such as a checkout of the engine.
    if !folder.is_symlink() {
        let _lock = lock(&folder.join(".lock"), stop)?;
        mirror(&folder, embedded::SDK)?;
        write_if_changed(&folder.join("Cargo.toml"), WORKSPACE.as_bytes())?;
    }
    let is_workspace = |folder: &&Path| {
        let text = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
        text.lines().any(|line| line.trim_start().starts_with("[workspace"))
    };
    let workspace = cargo_manifest.ancestors().skip(1).take_while(|folder| folder.starts_with(root)).find(is_workspace);
    if let Some(lock_file) = workspace.map(|folder| folder.join("Cargo.lock")).filter(|file| !file.exists()) {
        write_if_changed(&lock_file, embedded::CARGO_LOCK)?;
    }
    Ok(())
}

/// Makes the top folders that `files` name hold exactly those files.
fn mirror(folder: &Path, files: Files) -> Result<(), Error> {
    let wanted: BTreeSet<PathBuf> = files.iter().map(|(path, _)| folder.join(path)).collect();
    let tops: BTreeSet<&str> = files.iter().filter_map(|(path, _)| path.split('/').next()).collect();
    for top in tops {
        remove_stale(&folder.join(top), &wanted)?;
    }
    files.iter().try_for_each(|(path, bytes)| write_if_changed(&folder.join(path), bytes).map(drop))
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
        let old: Files = &[("a/same", b"1"), ("a/edited", b"1"), ("a/gone/file", b"1"), ("a/flips/file", b"1")];
        mirror(folder.path(), old).unwrap();
        fs::write(path("other"), "").unwrap();
        let same = fs::File::options().write(true).open(path("a/same")).unwrap();
        same.set_modified(SystemTime::UNIX_EPOCH).unwrap();

        mirror(folder.path(), &[("a/same", b"1"), ("a/edited", b"2"), ("a/flips", b"3")]).unwrap();
        assert_eq!(fs::metadata(path("a/same")).unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);
        assert_eq!(fs::read(path("a/edited")).unwrap(), b"2");
        assert_eq!(fs::read(path("a/flips")).unwrap(), b"3");
        assert!(!path("a/gone").exists() && path("other").exists());
    }
}
