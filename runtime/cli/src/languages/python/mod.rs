//! Python guests: the interpreter with the SDK, which is made once, and the author's bytecode as its input.
//!
//! That interpreter also compiles and imports the sources, in the sandbox. So errors are those of the Python that will run
//! them, whichever the user has. `guest-sdk/python/caffeine/_build.py` is the other side of this.

mod hash_seed;
mod names;
mod runtime;
mod sources;

use std::borrow::Cow;
use std::fs;

use caffeine_package::{Language, Manifest};
use caffeine_sandbox::{Guest, GuestSettings, INPUT_SECTION, LoadError, Sandbox};
use wasm_encoder::{ComponentSection, CustomSection};

use super::Job;
use crate::error::{Error, failed_to};

/// The first byte of an input that is sources, and of a reply that is a program.
const SOURCES: u8 = b'S';
const PROGRAM: u8 = b'P';
/// The game that the sources are imported in. Its limit is on that step, which also compiles what they use of the library.
const MANIFEST: &str = "package.name = 'build'\ngame.start = 'none.json'\nlimits.watchdog_seconds = 20";

pub(super) fn compile(job: &Job) -> Result<Vec<u8>, Error> {
    let sdk = job.sdk(Language::Python)?;
    let mut input = vec![SOURCES];
    for part in sources::gather(job)? {
        input.extend((part.len() as u32).to_le_bytes());
        input.extend(part);
    }
    let recipe = runtime::Recipe::of(&sdk)?;
    let mut inputs = blake3::Hasher::new();
    inputs.update(recipe.name().as_bytes()).update(&input);
    job.unless_fresh(&inputs, || {
        let file = recipe.provide(job)?;
        let runtime = fs::read(&file).map_err(failed_to("read", &file))?;
        let program = translate(job, &with_input(&runtime, &input))?;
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
fn translate(job: &Job, component: &[u8]) -> Result<Vec<u8>, Error> {
    let sandbox = Sandbox::new(caffeine::cache_folder().map(|folder| folder.join("compiled")))
        .map_err(|error| Error::Tool(format!("cannot start the sandbox: {error}")))?;
    let settings = GuestSettings::new(&Manifest::parse("caffeine.toml", MANIFEST.as_bytes())?, None, job.guest);
    let reply = Guest::load(&sandbox, settings, component).and_then(|mut guest| Ok(guest.save()?));
    match reply {
        Ok(program) if program.first() == Some(&PROGRAM) => Ok(program),
        Ok(errors) => Err(job.failed(&String::from_utf8_lossy(errors.get(1..).unwrap_or_default()))),
        Err(LoadError::Fault(fault)) => {
            Err(job.failed(&format!("error: importing the sources failed: {}", fault.cause)))
        }
        Err(error) => Err(job.failed(&format!("error: {error}"))),
    }
}
