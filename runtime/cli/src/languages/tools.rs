//! Finding programs, and installing pinned ones into the user's cache.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use caffeine_diagnostics::info;

use crate::error::{Error, failed_to};
use crate::files::lock;
use crate::process::Stop;

/// A tool's folder has this file once it is filled. Its time is that of the last use.
const COMPLETE: &str = ".complete";
/// How long a version is kept unused.
const KEPT: Duration = Duration::from_hours(30 * 24);

/// The first program of this name on `PATH`.
pub(super) fn find(name: &str) -> Option<PathBuf> {
    let endings: &[&str] = if cfg!(windows) { &[EXE_SUFFIX, ".cmd"] } else { &[""] };
    let path = env::var_os("PATH")?;
    let mut files =
        env::split_paths(&path).flat_map(|it| endings.iter().map(move |end| it.join(format!("{name}{end}"))));
    files.find(|file| file.is_file()).and_then(|file| std::path::absolute(file).ok())
}

/// The folder of a tool in the user's cache. Unless that is complete, `fill` is first given it, empty. `name` ends with the
/// version, as in `esbuild-0.25.0`. It is filled in place, since installers write its path into their files. Other versions
/// that have long been unused are then removed.
pub(super) fn install(
    name: &str,
    stop: &Stop,
    fill: impl FnOnce(&Path) -> Result<(), Error>,
) -> Result<PathBuf, Error> {
    let cache = caffeine::cache_folder().ok_or_else(|| {
        Error::Tool(format!("there is no cache folder to install {name} into; set CAFFEINE_CACHE_DIR to one"))
    })?;
    let folder = std::path::absolute(cache.join("toolchains").join(name)).map_err(failed_to("find", &cache))?;
    install_at(folder, name, stop, fill)
}

fn install_at(
    folder: PathBuf,
    name: &str,
    stop: &Stop,
    fill: impl FnOnce(&Path) -> Result<(), Error>,
) -> Result<PathBuf, Error> {
    let mark = folder.join(COMPLETE);
    if mark.is_file() {
        // The cache may be read-only.
        _ = File::options().write(true).open(&mark).and_then(|file| file.set_modified(SystemTime::now()));
        return Ok(folder);
    }
    let _lock = lock(&folder.with_added_extension("lock"), stop)?;
    if !mark.is_file() {
        if folder.exists() {
            fs::remove_dir_all(&folder).map_err(failed_to("remove", &folder))?;
        }
        fs::create_dir_all(&folder).map_err(failed_to("create", &folder))?;
        info!("build", "installing {name} into {}", folder.display());
        fill(&folder)?;
        fs::write(&mark, "").map_err(failed_to("write", &mark))?;
        // What cannot be removed only takes room.
        other_versions(&folder).iter().for_each(|other| _ = remove_if_unused(other));
    }
    Ok(folder)
}

fn other_versions(folder: &Path) -> Vec<PathBuf> {
    fn tool(folder: &Path) -> Option<&str> {
        Some(folder.file_name()?.to_str()?.rsplit_once('-')?.0)
    }
    let entries = folder.parent().and_then(|parent| fs::read_dir(parent).ok()).into_iter().flatten().flatten();
    let all = entries.map(|entry| entry.path());
    all.filter(|other| other != folder && other.is_dir() && tool(other) == tool(folder)).collect()
}

fn remove_if_unused(folder: &Path) -> io::Result<()> {
    let (mark, lock_file) = (folder.join(COMPLETE), folder.with_added_extension("lock"));
    let lock = File::options().read(true).append(true).create(true).open(&lock_file)?;
    lock.try_lock()?;
    let used = fs::metadata(&mark).or_else(|_| fs::metadata(folder))?.modified()?;
    if used.elapsed().is_ok_and(|idle| idle > KEPT) {
        // The mark goes first, so that what is half removed never counts as complete.
        if mark.exists() {
            fs::remove_file(&mark)?;
        }
        fs::remove_dir_all(folder)?;
        fs::remove_file(&lock_file)?;
    }
    Ok(())
}

#[cfg(test)]
#[test]
fn a_new_version_removes_those_of_the_same_tool_that_have_long_been_unused() {
    let cache = tempfile::tempdir().unwrap();
    let provide = |name: &str| install_at(cache.path().join(name), name, &Stop::default(), |_| Ok(())).unwrap();
    let ages = [("c-sdk-old", 31), ("c-sdk-recent", 29), ("c-sdk-reused", 31), ("c-sdk-busy", 31), ("c-old", 31)];
    for (folder, days) in ages.map(|(name, days)| (provide(name), days)) {
        let mark = File::create(folder.join(COMPLETE)).unwrap();
        mark.set_modified(SystemTime::now() - Duration::from_hours(days * 24)).unwrap();
    }
    let _busy = lock(&cache.path().join("c-sdk-busy.lock"), &Stop::default()).unwrap();
    provide("c-sdk-reused");
    assert!(cache.path().join("c-sdk-old").exists());

    provide("c-sdk-new");
    let is_left = |name: &str| cache.path().join(name).exists();
    assert_eq!(ages.map(|(name, _)| is_left(name)), [false, true, true, true, true]);
    assert!(is_left("c-sdk-new") && !is_left("c-sdk-old.lock"));
}
