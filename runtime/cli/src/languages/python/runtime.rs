//! Makes the component that all Python guests share: CPython, with the SDK imported.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{hash_seed, repairs, sources};
use crate::component::write_wit;
use crate::embedded;
use crate::error::{Error, failed_to};
use crate::files::write_if_changed;
use crate::languages::{Job, tools};

const COMPONENTIZE_PY: &str = "0.25.1";
const FILE: &str = "runtime.wasm";
/// Runs the tool from the folder that is the first argument.
const LAUNCH: &str =
    "import sys; sys.path.insert(0, sys.argv.pop(1)); import componentize_py; componentize_py.script()";
const ADVICE: &str = "On Debian or Ubuntu run `sudo apt install python3 python3-pip`; on Fedora, \
    `sudo dnf install python3 python3-pip`.\nOn macOS or Windows, install Python from https://www.python.org/downloads.";

/// The files that it is made of, by their paths on Python's search path.
pub(super) struct Recipe(Vec<(PathBuf, Vec<u8>)>);

impl Recipe {
    pub(super) fn of(sdk: &Path) -> Result<Self, Error> {
        let mut files = vec![(hash_seed::FILE.into(), hash_seed::library())];
        for file in sources::python_files(&sdk.join("caffeine"))? {
            let text = fs::read(&file).map_err(failed_to("read", &file))?;
            files.push((file.strip_prefix(sdk).unwrap_or(&file).to_owned(), text));
        }
        Ok(Self(files))
    }

    /// It is another whenever the result would be.
    pub(super) fn name(&self) -> String {
        let mut hasher = blake3::Hasher::new();
        // The repairs decide the result too, and their source stands for them.
        hasher.update(COMPONENTIZE_PY.as_bytes()).update(include_bytes!("repairs.rs"));
        let own = self.0.iter().map(|(path, text)| (path.as_os_str().as_encoded_bytes(), &text[..]));
        let wit = embedded::inside(embedded::SDK, "wit").map(|(name, text)| (name.as_bytes(), text));
        for (path, text) in own.chain(wit) {
            hasher.update(blake3::hash(path).as_bytes()).update(blake3::hash(text).as_bytes());
        }
        format!("python-runtime-{}", &hasher.finalize().to_hex()[..16])
    }

    /// Its file in the user's cache. Only making that takes Python.
    pub(super) fn provide(&self, job: &Job) -> Result<PathBuf, Error> {
        Ok(tools::install(&self.name(), job.stop, |folder| self.make(job, folder))?.join(FILE))
    }

    fn make(&self, job: &Job, folder: &Path) -> Result<(), Error> {
        let python = find_python(job)?;
        let tool =
            tools::install(&format!("componentize-py-{COMPONENTIZE_PY}"), job.stop, |to| install(job, &python, to))?;

        let scratch = tempfile::tempdir_in(folder).map_err(failed_to("create a folder in", folder))?;
        let scratch = scratch.path();
        self.0.iter().try_for_each(|(path, text)| write_if_changed(&scratch.join("sdk").join(path), text).map(drop))?;
        write_wit(&scratch.join("wit"))?;
        // Without an environment that is empty, the tool would search the user's packages for code to link in.
        let packages = scratch.join("lib/site-packages");
        fs::create_dir_all(&packages).map_err(failed_to("create", &packages))?;

        let mut command = Command::new(python);
        command.current_dir(scratch).env("VIRTUAL_ENV", scratch).env("RUST_BACKTRACE", "0");
        command.args(["-I", "-c", LAUNCH]).arg(tool).args(["--quiet", "--wit-path", "wit", "--world", "guest"]);
        command.args(["componentize", "--python-path", "sdk", "caffeine._exports", "--output", FILE]);
        let output = job.run("making the Python runtime, which is done once,", &mut command)?;
        let refusal = |cause: &str| Error::Tool(format!("componentize-py could not make the Python runtime:\n{cause}"));
        if !output.succeeded {
            return Err(refusal(output.text.trim_end()));
        }
        let made = fs::read(scratch.join(FILE)).map_err(failed_to("read", scratch.join(FILE)))?;
        let component = repairs::repaired(&made).map_err(|error| refusal(&format!("{error:#}")))?;
        write_if_changed(&folder.join(FILE), &component).map(drop)
    }
}

/// The first that is recent enough. On Windows, `python3` may be a link to the store.
fn find_python(job: &Job) -> Result<PathBuf, Error> {
    for python in ["python3", "python", "py"].into_iter().filter_map(tools::find) {
        let mut check = Command::new(&python);
        check.args(["-I", "-c", "import sys; sys.exit(sys.version_info < (3, 9))"]);
        match job.run("starting Python", &mut check) {
            Ok(output) if output.succeeded => return Ok(python),
            Err(Error::Stopped) => return Err(Error::Stopped),
            _ => {}
        }
    }
    Err(Error::Tool(format!("building a Python guest needs Python 3.9 or later with pip, on PATH.\n{ADVICE}")))
}

/// With pip, or else with uv. Neither needs `venv`, which Debian ships apart, or touches the user's own packages.
fn install(job: &Job, python: &Path, folder: &Path) -> Result<(), Error> {
    let has_pip =
        job.run("starting pip", Command::new(python).current_dir(folder).args(["-m", "pip", "--version"]))?.succeeded;
    let mut command;
    if has_pip {
        command = Command::new(python);
        command.args(["-m", "pip", "install", "--disable-pip-version-check", "--no-user"]);
        command.env("PIP_REQUIRE_VIRTUALENV", "false");
    } else if let Some(uv) = tools::find("uv") {
        command = Command::new(uv);
        command.args(["pip", "install", "--python"]).arg(python);
    } else {
        return Err(Error::Tool(format!(
            "building a Python guest needs pip, which {} lacks.\n{ADVICE}",
            python.display()
        )));
    }
    let wanted = format!("componentize-py=={COMPONENTIZE_PY}");
    command.current_dir(folder).args(["--no-deps", "--only-binary", ":all:", "--target"]).arg(folder).arg(&wanted);
    let output = job.run("installing componentize-py", &mut command)?;
    if output.succeeded {
        Ok(())
    } else {
        Err(Error::Tool(format!("cannot install {wanted} from PyPI:\n{}", output.text.trim_end())))
    }
}
