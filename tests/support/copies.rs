//! Copies of projects, which a test may change.

use std::fs;
use std::path::{Path, PathBuf};

/// A file, a text in it, and what takes its place.
pub(crate) type Edit = [&'static str; 3];

/// With its components, and without what only a build needs.
pub(crate) fn copy_built(from: &Path, to: &Path) {
    copy_but(&[".caffeine", "target"], from, to);
}

/// Leaves out all that a build has made.
pub(crate) fn copy_sources(from: &Path, to: &Path) {
    copy_but(&[".caffeine", "target", "build"], from, to);
}

fn copy_but(unwanted: &[&str], from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.file_name() {
            name if unwanted.iter().any(|it| name == *it) => {}
            name if entry.path().is_dir() => copy_but(unwanted, &entry.path(), &to.join(name)),
            name => _ = fs::copy(entry.path(), to.join(name)).unwrap(),
        }
    }
}

/// The copy is the folder `name` of `CARGO_TARGET_TMPDIR`. All guests share a target folder, so the edits must rename the crates.
pub(crate) fn build_edited(project: &Path, name: &str, edits: &[Edit]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    copy_built(project, &folder);
    for [file, old, new] in edits {
        let text = fs::read_to_string(folder.join(file)).unwrap();
        assert!(text.contains(old), "{file} has no {old:?}");
        fs::write(folder.join(file), text.replace(old, new)).unwrap();
    }
    super::build(folder)
}
