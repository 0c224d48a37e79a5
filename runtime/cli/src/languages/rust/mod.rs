//! Rust, through cargo.

mod cargo;
mod messages;
mod rustflags;
mod toolchain;

use std::fs;
use std::path::Path;

use caffeine_package::Language;

use super::Job;
use crate::error::{Error, failed_to};
use crate::files::write_if_changed;
use crate::process::Stop;
use crate::{component, embedded, sdk};
pub(crate) use cargo::shared_target_folder;

pub(super) fn compile(job: &Job) -> Result<Vec<u8>, Error> {
    let inside = job.source.ancestors().take_while(|folder| folder.starts_with(job.root));
    let manifest = inside.map(|folder| folder.join("Cargo.toml")).find(|manifest| manifest.is_file());
    let manifest =
        manifest.ok_or_else(|| Error::NoCargoManifest { guest: job.guest.to_owned(), folder: job.source.into() })?;
    prepare(job.root, &manifest, job.stop)?;
    component::from_built(&cargo::compile(&manifest, job)?, job)
}

/// Gives a crate the SDK, and a lock file if its workspace is in the package and has none. The SDK goes beside a
/// manifest that looks for it there, and else into the package's `root`, for several crates to share.
pub(crate) fn prepare(root: &Path, manifest: &Path, stop: &Stop) -> Result<(), Error> {
    let text = fs::read_to_string(manifest).map_err(failed_to("read", manifest))?;
    let beside = ['"', '\''].iter().any(|quote| text.contains(&format!("{quote}{}/", sdk::FOLDER)));
    sdk::provide(manifest.parent().filter(|_| beside).unwrap_or(root), Language::Rust, stop)?;
    let is_workspace = |folder: &&Path| {
        let text = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
        text.lines().any(|line| line.trim_start().starts_with("[workspace"))
    };
    let workspace = manifest.ancestors().skip(1).take_while(|folder| folder.starts_with(root)).find(is_workspace);
    if let Some(lock_file) = workspace.map(|folder| folder.join("Cargo.lock")).filter(|file| !file.exists()) {
        write_if_changed(&lock_file, embedded::CARGO_LOCK)?;
    }
    Ok(())
}
