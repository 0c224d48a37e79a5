//! From a core module to a component of the world `guest`.

use std::fs;
use std::path::Path;

use anyhow::{Context, bail};
use wasi_preview1_component_adapter_provider::{
    WASI_SNAPSHOT_PREVIEW1_ADAPTER_NAME as PREVIEW_1, WASI_SNAPSHOT_PREVIEW1_REACTOR_ADAPTER,
};
use wasmparser::{Parser, Payload};
use wit_component::{ComponentEncoder, StringEncoding};
use wit_parser::{Resolve, SourceMap};

use crate::error::{Error, failed_to};
use crate::files::{plain, write_if_changed};
use crate::languages::{Detail, Job};
use crate::{embedded, lines};

/// Writes the files of the WIT package into `folder`.
pub fn write_wit(folder: &Path) -> Result<(), Error> {
    let mut files = embedded::inside(embedded::SDK, "wit");
    files.try_for_each(|(name, bytes)| write_if_changed(&folder.join(name), bytes).map(drop))
}

/// Makes a component at `out` of a core module that follows the canonical ABI. If the module has DWARF, faults tell the
/// lines of the sources under `sources`.
pub fn wrap(module: &Path, out: &Path, sources: &Path) -> Result<(), Error> {
    let bytes = fs::read(module).map_err(failed_to("read", module))?;
    let sources = plain(&sources.canonicalize().map_err(failed_to("find", sources))?);
    let component = encode(&bytes, Some(&sources)).map_err(|cause| refusal(module.display().to_string(), &cause))?;
    write_if_changed(out, &component).map(drop)
}

/// The same for what a compiler has made of a guest. Under `dev` its DWARF becomes a table of lines.
pub(crate) fn from_built(module: &[u8], job: &Job) -> Result<Vec<u8>, Error> {
    encode(module, (job.detail == Detail::Lines).then_some(job.root))
        .map_err(|cause| refusal(format!("the module of guest `{}`", job.guest), &cause))
}

fn refusal(module: String, cause: &anyhow::Error) -> Error {
    Error::NotComponent { module, cause: format!("{cause:#}") }
}

/// A module that does not name its world is given ours. The adapter is left out unless the module imports WASI 0.1.
fn encode(module: &[u8], root: Option<&Path>) -> anyhow::Result<Vec<u8>> {
    if Parser::is_component(module) {
        bail!("it is one already");
    } else if !Parser::is_core_wasm(module) {
        bail!("it is not WebAssembly");
    }
    let mut module = lines::replace_dwarf(module, root)?;
    let names_world =
        |payload| matches!(payload, Ok(Payload::CustomSection(it)) if it.name().starts_with("component-type"));
    if !Parser::new(0).parse_all(&module).any(names_world) {
        add_world(&mut module).context("the engine's WIT")?;
    }
    let encoder = ComponentEncoder::default().validate(true).module(&module)?;
    encoder.adapter(PREVIEW_1, WASI_SNAPSHOT_PREVIEW1_REACTOR_ADAPTER)?.encode()
}

fn add_world(module: &mut Vec<u8>) -> anyhow::Result<()> {
    let (mut resolve, mut files) = (Resolve::new(), SourceMap::new());
    for (name, bytes) in embedded::inside(embedded::SDK, "wit") {
        files.push_str(name, str::from_utf8(bytes)?);
    }
    let package = resolve.push_group(files.parse().map_err(|(_, error)| error)?)?;
    let world = resolve.select_world(&[package], Some("guest"))?;
    wit_component::embed_component_metadata(module, &resolve, world, StringEncoding::UTF8)
}
