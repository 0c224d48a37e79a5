//! Types as source code: the engine's for the SDKs, and a package's for the mods that use them.

mod c;
mod items;
mod js;
mod python;
mod rust;

use std::path::Path;

use caffeine::tools::Defined;
use caffeine_package::Language;
use caffeine_schema::Schema;

use crate::languages::extensions;

/// The file of an SDK that has the engine's types: its path in the checkout, and its text.
pub fn for_engine(language: Language, types: &[Schema]) -> (&'static str, String) {
    match language {
        Language::Rust => (rust::ENGINE_FILE, rust::for_engine(types)),
        Language::C => (c::ENGINE_FILE, c::for_engine(types)),
        Language::Python => (python::ENGINE_FILE, python::for_engine(types)),
        Language::Js => (js::ENGINE_FILE, js::for_engine(types)),
    }
}

/// A source file with a view of each of a package's types. A field of one of the `engine`'s types gets the SDK's.
pub fn for_package(language: Language, defined: &Defined, engine: &[Schema]) -> String {
    match language {
        Language::Rust => rust::for_package(defined, engine),
        Language::C => c::for_package(defined, engine),
        Language::Python => python::for_package(defined, engine),
        Language::Js => js::for_package(defined, engine),
    }
}

/// The language that a file's name stands for.
pub fn language_of(file: &Path) -> Option<Language> {
    let extension = file.extension()?.to_str()?;
    Language::ALL.into_iter().find(|language| extensions(*language).contains(&extension))
}
