//! Compiling one crate to a wasm module.

use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use super::messages::keep_errors;
use super::rustflags;
use super::toolchain::{Cargo, TARGET, path_variable};
use crate::error::{Error, failed_to};
use crate::files::{lock, write_if_changed};
use crate::languages::{Detail, Job};
use crate::process::{Stop, run};

/// Debug information for the workspace's own crates alone, so that the SDK and other dependencies are the same with and
/// without it and are compiled once. `line-tables-only` would name an inlined function without its module.
const WITH_LINES: [&str; 4] =
    ["--config", "profile.release.debug='limited'", "--config", "profile.release.package.'*'.debug=false"];

struct Artifact {
    module: PathBuf,
    package_id: String,
    /// Cargo found it up to date and did not compile it.
    fresh: bool,
}

/// The target folder that the user has asked all projects to share.
pub(crate) fn shared_target_folder() -> Option<PathBuf> {
    path_variable("CARGO_TARGET_DIR").or_else(|| path_variable("CARGO_BUILD_TARGET_DIR"))
}

/// Builds the crate of `manifest`, a canonical path. Cargo's messages go to standard error.
pub(crate) fn compile(manifest: &Path, job: &Job) -> Result<Vec<u8>, Error> {
    let (detail, stop) = (job.detail, job.stop);
    let project = manifest.parent().unwrap_or(manifest);
    let cargo = Cargo::find(project, stop)?;
    let shared = shared_target_folder();
    let command = |verb: &str| {
        let mut command = cargo.command();
        command.args([verb, "--release", "--target", TARGET]).envs([rustflags::for_guest(project)]);
        if detail == Detail::Lines {
            command.args(WITH_LINES);
        }
        command.envs(shared.iter().map(|folder| ("CARGO_TARGET_DIR", folder)));
        command
    };

    // In a shared target folder, cargo takes two projects of one name for the same: it calls one
    // fresh after building the other. So a note beside the module says whose it is, and a lock
    // keeps both ours until they are read.
    let _lock = shared.as_deref().map(|folder| lock_target_folder(folder, stop)).transpose()?;
    let mut artifact = build(command("build"), manifest, job)?;
    let (note, us) = (artifact.module.with_extension("owner"), manifest.as_os_str().as_encoded_bytes());
    if artifact.fresh && fs::read(&note).ok().as_deref() != Some(us) {
        succeed(command("clean").args(["--quiet", "--package", &artifact.package_id]), job)?;
        artifact = build(command("build"), manifest, job)?;
    }
    write_if_changed(&note, us)?;
    fs::read(&artifact.module).map_err(failed_to("read", &artifact.module))
}

fn lock_target_folder(folder: &Path, stop: &Stop) -> Result<File, Error> {
    // Cargo marks the folder as a cache, for backups to skip, only when it creates the folder itself.
    if !folder.exists() {
        write_if_changed(&folder.join("CACHEDIR.TAG"), b"Signature: 8a477f597d28d172789f06886806bc55\n")?;
    }
    lock(&folder.join(".caffeine-lock"), stop)
}

fn build(mut command: Command, manifest: &Path, job: &Job) -> Result<Artifact, Error> {
    // A file and not a pipe, which would need a thread to drain it.
    let scratch = || failed_to("use a temporary file in", std::env::temp_dir());
    let mut output = tempfile::tempfile().map_err(scratch())?;
    command.arg("--message-format=json-render-diagnostics").stdout(output.try_clone().map_err(scratch())?);
    // Only `dev` has a window to show errors in, and a pipe costs cargo's progress bar.
    let kept = (job.detail == Detail::Lines).then(|| keep_errors(&mut command)).transpose();
    let kept = kept.map_err(failed_to("read the messages about", manifest))?;
    let mut outcome = succeed(&mut command, job);
    drop(command);
    if let (Err(Error::Compile { errors, .. }), Some(kept)) = (&mut outcome, kept) {
        *errors = kept.join().unwrap_or_default();
    }
    outcome?;

    let mut messages = Vec::new();
    output.rewind().and_then(|()| output.read_to_end(&mut messages)).map_err(scratch())?;
    let artifact = String::from_utf8_lossy(&messages).lines().find_map(|line| artifact_of(manifest, line));
    artifact.ok_or_else(|| Error::NotCdylib { manifest: manifest.to_owned() })
}

fn succeed(command: &mut Command, job: &Job) -> Result<(), Error> {
    match run(command, None, job.stop)? {
        Some(status) if status.success() => Ok(()),
        _ => Err(Error::Compile { guest: job.guest.to_owned(), errors: String::new() }),
    }
}

/// Reads one line of cargo's output, where a macro may also have printed anything.
fn artifact_of(manifest: &Path, line: &str) -> Option<Artifact> {
    let message: Value = serde_json::from_str(line).ok()?;
    let is_cdylib = message["target"]["crate_types"].as_array()?.iter().any(|kind| kind == "cdylib");
    if !is_cdylib
        || Path::new(message["manifest_path"].as_str()?).canonicalize().ok()? != manifest.canonicalize().ok()?
    {
        return None;
    }
    let mut files = message["filenames"].as_array()?.iter().filter_map(Value::as_str);
    Some(Artifact {
        module: files.find(|file| file.ends_with(".wasm"))?.into(),
        package_id: message["package_id"].as_str()?.to_owned(),
        fresh: message["fresh"].as_bool()?,
    })
}
