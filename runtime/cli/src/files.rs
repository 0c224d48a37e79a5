//! Files that other programs watch or are given.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use caffeine_diagnostics::info;

use crate::error::{Error, failed_to};
use crate::process::Stop;

/// Gives `path` these contents, and tells whether that changed it. An equal file keeps its time
/// stamp, and no reader ever sees a part of the new one.
pub(crate) fn write_if_changed(path: &Path, contents: &[u8]) -> Result<bool, Error> {
    if fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(false);
    }
    let folder = create_parent(path)?;
    // `make_in` gives the usual permissions, where `tempfile_in` would give 0600.
    let write = || {
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.write_all(contents)?;
        // On Windows `persist` would fail while the old file is being read, and on a long path.
        fs::rename(draft.path(), path)?;
        draft.disable_cleanup(true);
        Ok(true)
    };
    write().map_err(failed_to("write", path))
}

/// Takes a lock that excludes other processes and threads until the returned file is closed.
pub(crate) fn lock(path: &Path, stop: &Stop) -> Result<File, Error> {
    create_parent(path)?;
    let file = File::options().read(true).append(true).create(true).open(path).map_err(failed_to("open", path))?;
    let mut announced = false;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(error)) => return Err(failed_to("lock", path)(error)),
            Err(TryLockError::WouldBlock) if announced => stop.pause()?,
            Err(TryLockError::WouldBlock) => {
                info!("build", "waiting for another build to release {}", path.display());
                announced = true;
            }
        }
    }
}

/// Without the `\\?\` that Windows puts before a resolved path. Node.js cannot start a script from such a path, `/`
/// does not part folders in it, and compilers leave it out of the paths that they report.
pub(crate) fn plain(path: &Path) -> PathBuf {
    match path.to_str().and_then(|text| text.strip_prefix(r"\\?\")) {
        Some(rest) if let Some(share) = rest.strip_prefix(r"UNC\") => format!(r"\\{share}").into(),
        Some(rest) if rest.get(1..2) == Some(":") => rest.into(),
        _ => path.to_owned(),
    }
}

fn create_parent(path: &Path) -> Result<&Path, Error> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map_err(failed_to("create", folder))?;
    Ok(folder)
}

#[cfg(test)]
#[test]
fn a_resolved_path_of_windows_is_spelled_as_tools_spell_it() {
    for (resolved, spelled) in [
        (r"\\?\C:\games\a", r"C:\games\a"),
        (r"\\?\UNC\server\share\a", r"\\server\share\a"),
        (r"\\?\Volume{1}\a", r"\\?\Volume{1}\a"),
        ("/games/a", "/games/a"),
    ] {
        assert_eq!(plain(Path::new(resolved)).as_os_str(), spelled);
    }
}
