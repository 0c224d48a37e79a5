//! Finding, and if need be installing, a Rust that compiles to wasm.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fmt::Write;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, io};

use caffeine_diagnostics::info;

use crate::error::{Error, failed_to};
use crate::files::lock;
use crate::process::{Stop, run};

pub(crate) const TARGET: &str = "wasm32-unknown-unknown";

/// The oldest release for which conda-forge has the wasm library. `scripts/lint` names it too.
const CONDA_RUST: &str = "1.96.0";

/// Where rustup's servers cannot be reached, it hangs.
const RUSTUP_LIMIT: Duration = Duration::from_secs(60);

/// Starts of the names of variables by which an outer `cargo run` or `cargo test` describes its own
/// build. `RUSTUP_TOOLCHAIN` would override the project's `rust-toolchain.toml`.
const OUTER_CARGO: [&str; 11] = [
    "CARGO_BIN_",
    "CARGO_CRATE_NAME",
    "CARGO_MAKEFLAGS",
    "CARGO_MANIFEST_",
    "CARGO_PKG_",
    "CARGO_PRIMARY_PACKAGE",
    "CARGO_TARGET_TMPDIR",
    "OUT_DIR",
    "RUSTC_WORKSPACE_WRAPPER",
    "RUSTUP_TOOLCHAIN",
    "RUST_RECURSION_COUNT",
];

#[derive(Debug, PartialEq)]
enum Toolchain {
    OnPath,
    /// Installed from conda-forge under this prefix.
    Cached(PathBuf),
}

/// The places where a toolchain or an installer may be.
struct Machine<'a> {
    path: OsString,
    cache: Option<PathBuf>,
    rustup_limit: Duration,
    /// Commands run here, since rustup chooses a toolchain by folder.
    project: &'a Path,
}

/// Starts cargo for one project, with a toolchain that has [`TARGET`].
pub(crate) struct Cargo<'a> {
    machine: Machine<'a>,
    toolchain: Toolchain,
}

impl<'a> Cargo<'a> {
    pub(crate) fn find(project: &'a Path, stop: &Stop) -> Result<Self, Error> {
        let path = env::var_os("PATH").unwrap_or_default();
        let machine = Machine { path, cache: caffeine::cache_folder(), rustup_limit: RUSTUP_LIMIT, project };
        Ok(Self { toolchain: machine.toolchain(stop)?, machine })
    }

    pub(crate) fn command(&self) -> Command {
        let Toolchain::Cached(prefix) = &self.toolchain else {
            return self.machine.command("cargo");
        };
        let mut command = self.machine.command(executable(prefix, "cargo"));
        let folders = [prefix.join("bin")].into_iter().chain(env::split_paths(&self.machine.path));
        if let Ok(path) = env::join_paths(folders) {
            command.env("PATH", path);
        }
        command.env("RUSTC", executable(prefix, "rustc"));
        // Build scripts and macros are linked for the host, by default with conda's own compiler.
        let system = if cfg!(target_os = "macos") { "APPLE_DARWIN" } else { "UNKNOWN_LINUX_GNU" };
        let linker = format!("CARGO_TARGET_{}_{system}_LINKER", env::consts::ARCH.to_uppercase());
        if env::var_os(&linker).is_none() {
            command.env(linker, "cc");
        }
        command
    }
}

impl Machine<'_> {
    fn toolchain(&self, stop: &Stop) -> Result<Toolchain, Error> {
        if let Some(toolchain) = self.installed() {
            return Ok(toolchain);
        }
        let prefix = self.prefix();
        let lock = prefix.as_ref().map(|prefix| lock(&prefix.with_added_extension("lock"), stop)).transpose()?;
        if let Some(toolchain) = self.installed() {
            return Ok(toolchain);
        }

        let mut attempts = String::new();
        let mut failed = |installer: &str, how: &str| write!(attempts, "; {installer} {how}").unwrap_or_default();
        if self.has("rustup") {
            info!("build", "adding the target {TARGET} with rustup");
            let status = run(self.command("rustup").args(["target", "add", TARGET]), Some(self.rustup_limit), stop)?;
            if self.path_has_target() {
                return Ok(Toolchain::OnPath);
            }
            failed("rustup", if status.is_some() { "could not add it" } else { "ran out of time adding it" });
        }
        if let (Some(prefix), Some(lock), true) = (prefix, lock, self.has("micromamba")) {
            if self.install_with_micromamba(&prefix, lock, stop)? {
                return Ok(Toolchain::Cached(prefix));
            }
            failed("micromamba", "could not install it");
        }
        Err(Error::NoToolchain { attempts })
    }

    fn installed(&self) -> Option<Toolchain> {
        if self.path_has_target() {
            return Some(Toolchain::OnPath);
        }
        // In this order: the mark is made before the first file and removed after the last.
        self.prefix().filter(|prefix| has_tools(prefix) && !unfinished_mark(prefix).exists()).map(Toolchain::Cached)
    }

    fn path_has_target(&self) -> bool {
        let answer = self.command("rustc").args(["--print", "target-libdir", "--target", TARGET]).output();
        let has_library = |folder: &[u8]| Path::new(String::from_utf8_lossy(folder).trim()).is_dir();
        self.has("cargo") && answer.is_ok_and(|answer| answer.status.success() && has_library(&answer.stdout))
    }

    /// A conda prefix cannot be moved, so it is built in place, marked as unfinished meanwhile.
    fn install_with_micromamba(&self, prefix: &Path, lock: File, stop: &Stop) -> Result<bool, Error> {
        info!("build", "installing Rust {CONDA_RUST} for wasm from conda-forge into {}", prefix.display());
        let mark = unfinished_mark(prefix);
        fs::write(&mark, "").map_err(failed_to("write", &mark))?;
        if prefix.exists() {
            fs::remove_dir_all(prefix).map_err(failed_to("remove", prefix))?;
        }
        let mut command = self.command("micromamba");
        command.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"]);
        command.arg(prefix).arg(format!("rust={CONDA_RUST}")).arg(format!("rust-std-{TARGET}={CONDA_RUST}"));
        // As its input, the lock stays held by an installer that outlives this process.
        command.stdin(lock).stdout(io::stderr());
        let installed = run(&mut command, None, stop)?.is_some_and(|status| status.success()) && has_tools(prefix);
        if installed {
            fs::remove_file(&mark).map_err(failed_to("remove", &mark))?;
        }
        Ok(installed)
    }

    /// None on Windows, where conda lays a prefix out in another way.
    fn prefix(&self) -> Option<PathBuf> {
        Some(self.cache.as_ref().filter(|_| cfg!(unix))?.join("toolchains").join(format!("rust-{CONDA_RUST}")))
    }

    fn has(&self, program: &str) -> bool {
        env::split_paths(&self.path).any(|folder| folder.join(format!("{program}{EXE_SUFFIX}")).is_file())
    }

    fn command(&self, program: impl Into<OsString>) -> Command {
        let mut command = Command::new(program.into());
        command.current_dir(self.project).env("PATH", &self.path).stdin(Stdio::null());
        if env::var_os("CARGO").is_some() {
            command.env_remove("CARGO");
            for (name, _) in env::vars_os() {
                if OUTER_CARGO.iter().any(|start| name.as_encoded_bytes().starts_with(start.as_bytes())) {
                    command.env_remove(name);
                }
            }
        }
        command
    }
}

/// The path in a variable, made absolute, since commands run in another folder than we do.
pub(crate) fn path_variable(name: &str) -> Option<PathBuf> {
    std::path::absolute(env::var_os(name)?).ok()
}

fn executable(prefix: &Path, name: &str) -> PathBuf {
    prefix.join("bin").join(format!("{name}{EXE_SUFFIX}"))
}

fn has_tools(prefix: &Path) -> bool {
    executable(prefix, "cargo").is_file() && prefix.join("lib/rustlib").join(TARGET).is_dir()
}

fn unfinished_mark(prefix: &Path) -> PathBuf {
    prefix.with_added_extension("unfinished")
}

#[cfg(all(test, unix))]
mod tests;
