//! Finds the modules of a guest.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Error, failed_to};
use crate::languages::Job;

/// A folder that has one of these is an environment, another package or a tool's cache.
const FOREIGN: [&str; 3] = ["pyvenv.cfg", "caffeine.toml", "CACHEDIR.TAG"];

/// The path in the package of the entry, and then the path and the text of each module beside and below it.
pub(super) fn gather(job: &Job) -> Result<Vec<Vec<u8>>, Error> {
    let entry = if job.source.is_dir() { job.source.join("main.py") } else { job.source.to_owned() };
    let shown = |file: &Path| {
        let parts = file.strip_prefix(job.root).unwrap_or(file).iter().map(|part| part.to_string_lossy());
        parts.collect::<Vec<_>>().join("/")
    };
    let files = python_files(entry.parent().unwrap_or(job.root))?;
    if !files.contains(&entry) {
        let cause =
            format!("there is no Python file {}; `source` names one, or a folder with a main.py", shown(&entry));
        return Err(Error::Sources { guest: job.guest.into(), cause });
    }
    let mut parts = vec![shown(&entry).into_bytes()];
    for file in &files {
        parts.extend([shown(file).into_bytes(), fs::read(file).map_err(failed_to("read", file))?]);
    }
    Ok(parts)
}

/// The `.py` files in and below a folder, in order. Links are followed, so that guests can share modules.
pub(super) fn python_files(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    walk(folder, &mut Vec::new(), &mut files)?;
    files.sort();
    Ok(files)
}

fn walk(folder: &Path, above: &mut Vec<PathBuf>, files: &mut Vec<PathBuf>) -> Result<(), Error> {
    let real = folder.canonicalize().map_err(failed_to("find", folder))?;
    if above.contains(&real) {
        return Ok(());
    }
    above.push(real);
    for entry in fs::read_dir(folder).map_err(failed_to("read", folder))? {
        let entry = entry.map_err(failed_to("read", folder))?;
        let path = entry.path();
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        } else if !path.is_dir() {
            files.extend(path.extension().is_some_and(|ending| ending == "py").then_some(path));
        } else if !FOREIGN.iter().any(|mark| path.join(mark).exists()) {
            walk(&path, above, files)?;
        }
    }
    above.pop();
    Ok(())
}
