//! Finding a clang that has the libraries for WASI.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::error::Error;
use crate::files::write_if_changed;
use crate::languages::{Job, tools};

const OLDEST: u32 = 16;
/// Of the versions that are looked for by name.
const NEWEST: u32 = 30;
/// One target has had both names.
const TARGETS: [&str; 2] = ["wasm32-wasip1", "wasm32-wasi"];
/// Where wasi-sdk and Homebrew put theirs, which are not on `PATH`.
const HOMES: [&str; 3] = ["/opt/wasi-sdk", "/opt/homebrew/opt/llvm", "/usr/local/opt/llvm"];

const ADVICE: &str = "\
Debian or Ubuntu: sudo apt install clang-19 lld-19 wasi-libc libclang-rt-19-dev-wasm32
  and for C++:    sudo apt install libc++-19-dev-wasm32 libc++abi-19-dev-wasm32
Windows, macOS or any Linux: unpack wasi-sdk from https://github.com/WebAssembly/wasi-sdk/releases,
  and set WASI_SDK_PATH to its folder";

pub(super) struct Clang {
    program: PathBuf,
    target: &'static str,
}

impl Clang {
    /// The first that can build a small program. The guest's work folder remembers which, so that is tried only once.
    pub(super) fn find(job: &Job, needs_cpp: bool) -> Result<Self, Error> {
        let with_targets = |program: PathBuf| TARGETS.map(|target| Self { program: program.clone(), target });
        let mut all: Vec<_> = programs()?.into_iter().flat_map(with_targets).collect();
        let note = job.work_folder()?.join("clang");
        let (noted, stamp) = (fs::read_to_string(&note).ok(), |it: &Self| format!("{} {needs_cpp}", it.identity()));
        if let Some(index) = all.iter().position(|clang| Some(stamp(clang)) == noted) {
            return Ok(all.swap_remove(index));
        }
        let mut attempts = String::new();
        for clang in all {
            let Some(problem) = clang.problem(job, needs_cpp)? else {
                write_if_changed(&note, stamp(&clang).as_bytes())?;
                return Ok(clang);
            };
            attempts += &format!("\n  {} for {}: {problem}", clang.program.display(), clang.target);
        }
        let (language, attempts) =
            (if needs_cpp { "C++" } else { "C" }, if attempts.is_empty() { ", and found none" } else { &attempts });
        Err(Error::Tool(format!(
            "building a {language} guest needs clang {OLDEST} or later with the libraries for WASI{attempts}\n{ADVICE}"
        )))
    }

    /// It changes when the compiler is replaced.
    pub(super) fn identity(&self) -> String {
        let file = fs::metadata(&self.program).map(|it| (it.len(), it.modified().ok())).ok();
        format!("{:?} {file:?} {}", self.program, self.target)
    }

    pub(super) fn command(&self, folder: &Path) -> Command {
        let mut command = Command::new(&self.program);
        command.current_dir(folder).arg(format!("--target={}", self.target));
        // These lead to the headers of this machine's own programs.
        for variable in ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"] {
            command.env_remove(variable);
        }
        command
    }

    /// The first error, unless it works.
    fn problem(&self, job: &Job, needs_cpp: bool) -> Result<Option<String>, Error> {
        let (name, header, flags) = match needs_cpp {
            true => ("probe.cpp", "vector", &["-fno-exceptions", "-lc++", "-lc++abi"][..]),
            false => ("probe.c", "stdio.h", &[][..]),
        };
        let text = format!("#if __clang_major__ < {OLDEST}\n#error it is too old\n#endif\n#include <{header}>\n");
        let folder = job.work_folder()?;
        write_if_changed(&folder.join(name), text.as_bytes())?;
        let mut command = self.command(&folder);
        let output =
            match job.run("trying clang", command.args(["-mexec-model=reactor", name, "-o", "probe"]).args(flags)) {
                Err(error @ Error::Io { .. }) => return Ok(Some(error.to_string())),
                output => output?,
            };
        let error = output.text.split_once("error: ").and_then(|(_, rest)| rest.lines().next());
        Ok((!output.succeeded).then(|| error.unwrap_or("it failed").to_owned()))
    }
}

/// In the order in which they are tried.
fn programs() -> Result<Vec<PathBuf>, Error> {
    let in_home = |home: &Path| std::path::absolute(home.join("bin").join(format!("clang{EXE_SUFFIX}"))).ok();
    if let Some(home) = env::var_os("WASI_SDK_PATH").filter(|home| !home.is_empty()).map(PathBuf::from) {
        let missing = || Error::Tool(format!("WASI_SDK_PATH is {}, which has no bin/clang\n{ADVICE}", home.display()));
        return Ok(vec![in_home(&home).filter(|program| program.is_file()).ok_or_else(missing)?]);
    }
    let names = (OLDEST..=NEWEST).rev().map(|version| format!("clang-{version}")).chain(["clang".into()]);
    let others = HOMES.iter().filter_map(|home| in_home(Path::new(home))).filter(|program| program.is_file());
    Ok(names.filter_map(|name| tools::find(&name)).chain(others).collect())
}
