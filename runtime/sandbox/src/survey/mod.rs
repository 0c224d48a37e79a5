//! One quick pass over a component, before the compiler or the cache sees it.
//!
//! The cost of compiling is far from linear in the size of the file, and only a mod's can be cut short, so whatever
//! drives that cost is counted here first. Validation is left to wasmtime.

mod function;
mod module;
mod quota;
#[cfg(test)]
mod tests;
mod wiring;

pub use quota::{CodeLimits, CompileLimits};

use crate::error::LoadError;
use crate::lines::Lines;
use crate::program::short;
use module::{Module, Totals};
use wasmparser::{BinaryReaderError, Encoding, Parser, Payload};
use wiring::Wiring;

impl From<BinaryReaderError> for LoadError {
    fn from(error: BinaryReaderError) -> Self {
        Self::Invalid(short(error.message()))
    }
}

/// Refuses a component that passes a limit, and otherwise gives the source lines that it carries.
pub(crate) fn survey(bytes: &[u8], limits: CodeLimits) -> Result<Lines, LoadError> {
    limits.component_bytes().check(bytes.len() as u64)?;
    let (mut totals, mut wiring) = (Totals::default(), Wiring::default());
    // Modules do not nest, so whatever comes while this is `None` belongs to a component.
    let mut module: Option<Module<'_>> = None;
    let mut tables = Vec::new();
    for payload in Parser::new(0).parse_all(bytes) {
        match (payload?, &mut module) {
            (Payload::Version { encoding: Encoding::Module, .. }, _) => module = Some(Module::new(&mut totals)?),
            (Payload::End(_), Some(ended)) => {
                tables.extend(ended.finish()?);
                totals.check(limits)?;
                module = None;
            }
            (payload, Some(module)) => module.read(payload, limits, &mut totals)?,
            (payload, None) => wiring.read(payload, limits)?,
        }
    }
    Ok(Lines::read(tables))
}
