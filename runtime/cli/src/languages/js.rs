//! JavaScript and TypeScript. esbuild bundles the sources with the SDK, and componentize-qjs runs the bundle's top level
//! in QuickJS and makes a component of the result. The SDK's `tools` folder has a script for each, and pins both.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use caffeine_diagnostics::info;
use caffeine_package::Language;

use super::{Detail, Job, tools};
use crate::embedded;
use crate::error::{Error, failed_to};

const ENTRIES: [&str; 4] = ["main.js", "main.ts", "main.mjs", "main.mts"];
const OLDEST_NODE: u32 = 18;
const NEEDED: &str =
    "install Node.js 18 or later with npm, from https://nodejs.org or as the packages `nodejs` and `npm`";

pub(super) fn compile(job: &Job) -> Result<Vec<u8>, Error> {
    let entry = entry(job)?;
    let scripts = job.sdk(Language::Js)?.join("tools");
    let node = program("node")?;
    let installed = install(job, &node)?;
    let work = job.work_folder()?;
    let (bundle, component) = (work.join("bundle.js"), work.join("component.wasm"));
    let step = |name: &str, script: &str, input: &Path, output: &Path| {
        let wit = scripts.ancestors().nth(3).unwrap_or(job.root).join("wit");
        let mut command = Command::new(&node);
        command.args([&scripts.join(script), &installed, &wit, input, output]);
        command.args((job.detail == Detail::Lines).then_some("lines"));
        job.succeed(name, command.current_dir(job.root).env_remove("NODE_OPTIONS"))?;
        fs::read(output).map_err(failed_to("read", output))
    };
    let mut inputs = blake3::Hasher::new();
    inputs.update(&step("bundling", "bundle.mjs", &entry, &bundle)?);
    for (_, bytes) in ["wit", "guest-sdk/js/tools"].into_iter().flat_map(|it| embedded::inside(embedded::SDK, it)) {
        inputs.update(bytes);
    }
    job.unless_fresh(&inputs, || {
        info!("build", "`{}`: making a component of the bundle", job.guest);
        step("making a component", "componentize.mjs", &bundle, &component)
    })
}

/// The module that the guest starts from.
fn entry(job: &Job) -> Result<PathBuf, Error> {
    if job.source.is_file() {
        return Ok(job.source.to_owned());
    }
    let found: Vec<_> = ENTRIES.into_iter().filter(|name| job.source.join(name).is_file()).collect();
    let problem = match found[..] {
        [name] => return Ok(job.source.join(name)),
        [] => "neither main.js nor main.ts".to_owned(),
        _ => format!("both {}", found.join(" and ")),
    };
    let cause = format!("{} has {problem}; `source` may also name the entry itself", job.source.display());
    Err(Error::Sources { guest: job.guest.to_owned(), cause })
}

fn program(name: &str) -> Result<PathBuf, Error> {
    tools::find(name).ok_or_else(|| Error::Tool(format!("a JavaScript guest needs `{name}` on PATH: {NEEDED}")))
}

/// The folder with the pinned packages.
fn install(job: &Job, node: &Path) -> Result<PathBuf, Error> {
    let pins = embedded::inside(embedded::SDK, "guest-sdk/js/tools").filter(|(name, _)| name.starts_with("package"));
    let pins: Vec<_> = pins.collect();
    let mut hasher = blake3::Hasher::new();
    pins.iter().for_each(|(_, bytes)| _ = hasher.update(bytes));
    tools::install(&format!("js-{}", &hasher.finalize().to_hex()[..12]), job.stop, |folder| {
        let version = job.run("asking for the version", Command::new(node).arg("--version"))?.text;
        let major = version.trim_start_matches('v').split('.').next().and_then(|major| major.parse::<u32>().ok());
        if major.is_none_or(|major| major < OLDEST_NODE) {
            return Err(Error::Tool(format!("{} is {}: {NEEDED}", node.display(), version.trim())));
        }
        for (name, bytes) in &pins {
            fs::write(folder.join(name), bytes).map_err(failed_to("write", folder.join(name)))?;
        }
        let mut npm = Command::new(program("npm")?);
        npm.args(["ci", "--include=optional", "--ignore-scripts", "--no-audit", "--no-fund"]);
        let output = job.run("installing esbuild and componentize-qjs", npm.current_dir(folder))?;
        let failure = || format!("npm could not install esbuild and componentize-qjs:\n{}", output.text.trim_end());
        if output.succeeded { Ok(()) } else { Err(Error::Tool(failure())) }
    })
}
