//! `types`.

use crate::run::for_files;
use anyhow::{Result, anyhow};
use caffeine::tools::{engine_types, types_of};
use std::path::Path;

pub(crate) fn types(package: &Path, wanted: &[String], out: Option<&Path>) -> Result<()> {
    let defined = types_of(package, wanted, for_files()?)?;
    let source = caffeine_cli::definitions::rust_for_package(&defined, &engine_types(for_files()?)?);
    let Some(out) = out else { return crate::print(&source) };
    std::fs::write(out, source).map_err(|error| anyhow!("cannot write {}: {error}", out.display()))?;
    crate::say(&format!("Wrote {}, with the types of {}.", out.display(), defined.package));
    Ok(())
}
