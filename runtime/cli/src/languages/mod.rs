//! The route from sources to a component, for each language.

mod c;
mod job;
mod js;
mod python;
pub(crate) mod rust;
mod tools;

use caffeine_package::Language;

use crate::error::Error;
pub(crate) use job::{Detail, Job, work_root};

pub(crate) fn compile(language: Language, job: &Job) -> Result<Vec<u8>, Error> {
    match language {
        Language::Rust => rust::compile(job),
        Language::C => c::compile(job),
        Language::Python => python::compile(job),
        Language::Js => js::compile(job),
    }
}

/// The language with this name in a manifest.
pub fn language(name: &str) -> Result<Language, Error> {
    Language::ALL.into_iter().find(|it| it.name() == name).ok_or_else(|| Error::Language(name.to_owned()))
}

/// How the names of its source files end.
pub(crate) fn extensions(language: Language) -> &'static [&'static str] {
    match language {
        Language::Rust => &["rs"],
        Language::C => &["c", "h", "cpp", "cc", "cxx", "hpp", "hh"],
        Language::Python => &["py", "pyi"],
        Language::Js => &["js", "mjs", "cjs", "ts", "mts"],
    }
}
