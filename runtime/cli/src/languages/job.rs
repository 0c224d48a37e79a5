//! One guest's build, and the steps that every language takes alike.

use std::fs;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use caffeine_diagnostics::{info, printable};
use caffeine_package::Language;

use crate::error::{Error, failed_to};
use crate::files::write_if_changed;
use crate::process::{Stop, run_watched};
use crate::sdk;

/// How long a step may be silent.
const PROGRESS: Duration = Duration::from_secs(5);

/// What a component's backtraces will tell.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    Names,
    Lines,
}

pub(crate) struct Job<'a> {
    /// The guest's name in the manifest.
    pub(crate) guest: &'a str,
    /// The package's folder, with links resolved. It and the next two are [`plain`](crate::files::plain).
    pub(crate) root: &'a Path,
    /// The guest's `source`: a folder or a file in there, which exists.
    pub(crate) source: &'a Path,
    /// Where the component will be written, and the last one may lie.
    pub(crate) file: &'a Path,
    pub(crate) detail: Detail,
    pub(crate) stop: &'a Stop,
}

/// How a program ended.
pub(crate) struct Output {
    pub(crate) succeeded: bool,
    /// Its standard output and error.
    pub(crate) text: String,
}

impl Job<'_> {
    /// Brings the package's copy of an SDK up to date, and gives its folder. The WIT is then in `../../wit` from there.
    pub(crate) fn sdk(&self, language: Language) -> Result<PathBuf, Error> {
        sdk::provide(self.root, language, self.stop)
    }

    /// A folder of this guest's own that lasts from build to build, and that `pack` and `dev` pass over.
    pub(crate) fn work_folder(&self) -> Result<PathBuf, Error> {
        let folder = work_root(self.root).join(self.guest);
        fs::create_dir_all(&folder).map_err(failed_to("create", &folder))?;
        Ok(folder)
    }

    /// Runs a program with no input, and collects what it prints. While it takes long, the log says so with `step`, as
    /// in "compiling".
    pub(crate) fn run(&self, step: &str, command: &mut Command) -> Result<Output, Error> {
        // A file and not a pipe, which would need a thread to drain it.
        let scratch = || failed_to("use a temporary file in", std::env::temp_dir());
        let mut file = tempfile::tempfile().map_err(scratch())?;
        command.stdin(Stdio::null()).stdout(file.try_clone().map_err(scratch())?);
        command.stderr(file.try_clone().map_err(scratch())?);
        let (start, mut told) = (Instant::now(), Duration::ZERO);
        let status = run_watched(command, self.stop, || {
            if start.elapsed() > told + PROGRESS {
                told += PROGRESS;
                info!("build", "`{}`: still {step} after {} s", self.guest, told.as_secs());
            }
            true
        })?;
        let mut bytes = Vec::new();
        file.rewind().and_then(|()| file.read_to_end(&mut bytes)).map_err(scratch())?;
        let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
        Ok(Output { succeeded: status.is_some_and(|status| status.success()), text })
    }

    /// Like [`run`](Self::run), and what it prints is shown: as warnings, or as the errors of a failed build.
    pub(crate) fn succeed(&self, step: &str, command: &mut Command) -> Result<(), Error> {
        let output = self.run(step, command)?;
        if !output.succeeded {
            return Err(self.failed(&output.text));
        }
        show(&output.text);
        Ok(())
    }

    /// Shows a compiler's errors, and gives the error that ends the build.
    pub(crate) fn failed(&self, errors: &str) -> Error {
        show(errors);
        Error::Compile { guest: self.guest.to_owned(), errors: errors.to_owned() }
    }

    /// Gives the last component again if it was made from the same `inputs`, and else calls `build`. They must hold all
    /// that decides the result, the SDK and the versions of tools too.
    pub(crate) fn unless_fresh(
        &self,
        inputs: &blake3::Hasher,
        build: impl FnOnce() -> Result<Vec<u8>, Error>,
    ) -> Result<Vec<u8>, Error> {
        let note = self.work_folder()?.join("built-from");
        let stamp = |component: &[u8]| format!("{} {}\n", inputs.finalize(), blake3::hash(component));
        if let (Ok(last), Ok(noted)) = (fs::read(self.file), fs::read_to_string(&note))
            && noted == stamp(&last)
        {
            return Ok(last);
        }
        let component = build()?;
        write_if_changed(&note, stamp(&component).as_bytes())?;
        Ok(component)
    }
}

/// The folder that holds each guest's work folder.
pub(crate) fn work_root(package: &Path) -> PathBuf {
    package.join("target").join("caffeine")
}

/// Passes a tool's messages to the terminal.
pub(crate) fn show(messages: &str) {
    if !messages.trim().is_empty() {
        caffeine::log::flush();
        // Nobody may be reading any more.
        let _ = writeln!(io::stderr(), "{}", printable(messages.trim_end()));
    }
}
