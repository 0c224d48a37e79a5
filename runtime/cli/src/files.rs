//! Writing files that other programs watch.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::Path;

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
        draft.persist(path)?;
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

fn create_parent(path: &Path) -> Result<&Path, Error> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map_err(failed_to("create", folder))?;
    Ok(folder)
}
