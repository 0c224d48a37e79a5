//! Python guests: the interpreter with the SDK, which is made once, and the author's bytecode as its input.
//!
//! That interpreter also compiles and imports the sources, in the sandbox. So errors are those of the Python that will run
//! them, whichever the user has. `guest-sdk/python/caffeine/_build.py` is the other side of this.

mod hash_seed;
mod repairs;
mod runtime;
mod sources;

use std::borrow::Cow;
use std::fs;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use caffeine_diagnostics::info;
use caffeine_package::{Language, Manifest};
use caffeine_sandbox::{Guest, GuestSettings, INPUT_SECTION, LoadError, Sandbox};
use wasm_encoder::{ComponentSection, CustomSection};

use super::{Detail, Job};
use crate::error::{Error, failed_to};

/// The first byte of an input that is sources, and of a reply that is a program.
const SOURCES: u8 = b'S';
const PROGRAM: u8 = b'P';
/// The first byte of a program that is to mark its lines for the engine.
const MARKING_PROGRAM: u8 = b'M';
/// The game that the sources are imported in. Its limit is on that step, which also compiles what they use of the library.
const MANIFEST: &str = "package.name = 'build'\ngame.start = 'none.json'\nlimits.watchdog_seconds = 20";
/// How long the sandbox may work before the log says so, and how often a request to stop is looked for.
const SILENCE: Duration = Duration::from_secs(3);
const STOP_CHECK: Duration = Duration::from_millis(100);

pub(super) fn compile(job: &Job) -> Result<Vec<u8>, Error> {
    let sdk = job.sdk(Language::Python)?;
    let mut input = vec![SOURCES];
    for part in sources::gather(job)? {
        input.extend((part.len() as u32).to_le_bytes());
        input.extend(part);
    }
    let recipe = runtime::Recipe::of(&sdk)?;
    let kind = if job.detail == Detail::Lines { MARKING_PROGRAM } else { PROGRAM };
    let mut inputs = blake3::Hasher::new();
    inputs.update(recipe.name().as_bytes()).update(&[kind]).update(&input);
    job.unless_fresh(&inputs, || {
        let file = recipe.provide(job)?;
        let runtime = fs::read(&file).map_err(failed_to("read", &file))?;
        let mut program = translate(job, with_input(&runtime, &input))?;
        program[0] = kind;
        Ok(with_input(&runtime, &program))
    })
}

fn with_input(runtime: &[u8], input: &[u8]) -> Vec<u8> {
    let mut component = runtime.to_vec();
    CustomSection { name: INPUT_SECTION.into(), data: Cow::Borrowed(input) }.append_to_component(&mut component);
    component
}

/// Given sources, the interpreter saves the program or the errors in place of private state. The game finds the machine
/// code of this in the cache.
fn translate(job: &Job, component: Vec<u8>) -> Result<Vec<u8>, Error> {
    let sandbox = Sandbox::new(caffeine::cache_folder().map(|folder| folder.join("compiled")))
        .map_err(|error| Error::Tool(format!("cannot start the sandbox: {error}")))?;
    let settings = GuestSettings::new(&Manifest::parse("caffeine.toml", MANIFEST.as_bytes())?, None, job.guest);
    let run = move || Guest::load(&sandbox, settings, &component).and_then(|mut guest| Ok(guest.save()?));
    match watched(job, run)? {
        Ok(program) if program.first() == Some(&PROGRAM) => Ok(program),
        Ok(errors) => Err(job.failed(&String::from_utf8_lossy(errors.get(1..).unwrap_or_default()))),
        Err(LoadError::Fault(fault)) => {
            Err(job.failed(&format!("error: importing the sources failed: {}", fault.cause)))
        }
        Err(error) => Err(job.failed(&format!("error: {error}"))),
    }
}

/// A compile cannot be interrupted, so a build that is stopped leaves it to its thread.
fn watched<T: Send + 'static>(job: &Job, work: impl FnOnce() -> T + Send + 'static) -> Result<T, Error> {
    let (sender, result) = mpsc::channel();
    let failed = |cause: &dyn std::fmt::Display| Error::Tool(format!("cannot run the Python runtime: {cause}"));
    thread::Builder::new().name("python".into()).spawn(move || _ = sender.send(work())).map_err(|it| failed(&it))?;
    let mut silent_since = Some(Instant::now());
    loop {
        match result.recv_timeout(STOP_CHECK) {
            Err(RecvTimeoutError::Timeout) => job.stop.pause()?,
            ended => return ended.map_err(|it| failed(&it)),
        }
        if silent_since.take_if(|since| since.elapsed() > SILENCE).is_some() {
            info!(
                "build",
                "`{}`: compiling the Python runtime, which is done once, and importing the sources", job.guest
            );
        }
    }
}
