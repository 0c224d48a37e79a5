//! `types`.

use crate::arguments::TypesOptions;
use crate::run::for_files;
use anyhow::{Result, anyhow};
use caffeine::tools::{engine_types, types_of};
use caffeine_cli::definitions::{for_engine, for_package, language_of};
use caffeine_package::{Language, Package};
use std::path::Path;

pub(crate) fn types(TypesOptions { package, types, lang, out, .. }: &TypesOptions) -> Result<()> {
    let named = lang.as_deref().map(caffeine_cli::language).transpose()?;
    let language = named.or_else(|| language_of(out.as_ref()?)).or_else(language_here).unwrap_or(Language::Rust);
    let engine = engine_types(for_files()?)?;
    let (source, whose) = match package {
        Some(package) => {
            let defined = types_of(package, types, for_files()?)?;
            (for_package(language, &defined, &engine), defined.package)
        }
        None => (for_engine(language, &engine).1, "the engine".into()),
    };
    let Some(out) = out else { return crate::print(&source) };
    std::fs::write(out, source).map_err(|error| anyhow!("cannot write {}: {error}", out.display()))?;
    crate::say(&format!("Wrote {}, with the types of {whose}.", out.display()));
    Ok(())
}

/// That of the project in the current folder.
fn language_here() -> Option<Language> {
    Package::open(Path::new(".")).ok()?.manifest().guests.iter().find_map(|guest| Some(guest.source.as_ref()?.language))
}
