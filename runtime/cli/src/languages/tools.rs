//! Finding programs, and installing pinned ones into the user's cache.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};

use caffeine_diagnostics::info;

use crate::error::{Error, failed_to};
use crate::files::lock;
use crate::process::Stop;

/// The first program of this name on `PATH`.
pub(super) fn find(name: &str) -> Option<PathBuf> {
    let endings: &[&str] = if cfg!(windows) { &[EXE_SUFFIX, ".cmd"] } else { &[""] };
    let path = env::var_os("PATH")?;
    let mut files =
        env::split_paths(&path).flat_map(|it| endings.iter().map(move |end| it.join(format!("{name}{end}"))));
    files.find(|file| file.is_file()).and_then(|file| std::path::absolute(file).ok())
}

/// The folder of a tool in the user's cache. Unless that is complete, `fill` is first given it, empty. `name` holds the
/// version, as in `esbuild-0.25.0`. It is filled in place, since installers write its path into their files.
pub(super) fn install(
    name: &str,
    stop: &Stop,
    fill: impl FnOnce(&Path) -> Result<(), Error>,
) -> Result<PathBuf, Error> {
    let cache = caffeine::cache_folder().ok_or_else(|| {
        Error::Tool(format!("there is no cache folder to install {name} into; set CAFFEINE_CACHE_DIR to one"))
    })?;
    let folder = std::path::absolute(cache.join("toolchains").join(name)).map_err(failed_to("find", &cache))?;
    let mark = folder.join(".complete");
    if mark.is_file() {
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
    }
    Ok(folder)
}
