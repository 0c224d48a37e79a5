//! Boiling a module's DWARF down to the table from which the sandbox gives a fault's source lines.

use std::collections::HashMap;
use std::path::Path;

use addr2line::Context;
use addr2line::gimli::{self, Dwarf, EndianSlice, LittleEndian};
use caffeine_sandbox::{LineTable, Place};
use wasm_encoder::{CustomSection, Module, RawSection};
use wasmparser::{Parser, Payload};

/// The module without its DWARF, which is large and full of this machine's paths. Given the package's `root`, it gets
/// the lines of the files in there instead, by their paths in the package.
pub(crate) fn replace_dwarf(module: &[u8], root: Option<&Path>) -> anyhow::Result<Vec<u8>> {
    let (mut stripped, mut dwarf, mut code_bytes) = (Module::new(), HashMap::new(), 0);
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::CustomSection(section) if section.name().starts_with(".debug_") => {
                dwarf.insert(section.name(), section.data());
            }
            payload => {
                if let Payload::CodeSectionStart { range, .. } = &payload {
                    code_bytes = range.len() as u64;
                }
                if let Some((id, range)) = payload.as_section() {
                    let data = module.get(range).ok_or_else(|| anyhow::anyhow!("the module is cut short"))?;
                    stripped.section(&RawSection { id, data });
                }
            }
        }
    }
    if let Some(root) = root {
        // Lines are a convenience, and no reason to keep the author from playing.
        match table(&dwarf, code_bytes, root) {
            Ok(table) => {
                let data = serde_json::to_vec(&table)?.into();
                stripped.section(&CustomSection { name: LineTable::SECTION.into(), data });
            }
            Err(error) => caffeine_diagnostics::warn!("build", "backtraces will have no lines: {error}"),
        }
    }
    Ok(stripped.finish())
}

fn table(sections: &HashMap<&str, &[u8]>, code_bytes: u64, root: &Path) -> gimli::Result<LineTable> {
    let section = |id: gimli::SectionId| sections.get(id.name()).copied().unwrap_or_default();
    let dwarf = Dwarf::load(|id| gimli::Result::Ok(EndianSlice::new(section(id), LittleEndian)))?;
    let context = Context::from_dwarf(dwarf)?;
    let rows = context.find_location_range(0, code_bytes)?;
    let mut offsets: Vec<u64> = rows.flat_map(|(start, length, _)| [start, start.saturating_add(length)]).collect();
    offsets.sort_unstable();
    offsets.dedup();

    let mut builder = Builder::default();
    let (mut files, mut functions, mut stack) = (HashMap::new(), HashMap::new(), Vec::new());
    for offset in offsets {
        let mut frames = context.find_frames(offset).skip_all_loads()?;
        while let Some(frame) = frames.next()? {
            let Some((function, location)) = frame.function.zip(frame.location) else { continue };
            let Some(path) = location.file else { continue };
            let file = *files.entry(path).or_insert_with(|| own_path(path, root).map(|path| builder.name(path)));
            let Some(file) = file else { continue };
            let function = *functions
                .entry(function.name.slice())
                .or_insert_with(|| builder.name(demangled(&function.name.to_string_lossy())));
            let (line, column) = (location.line.unwrap_or(0), location.column.unwrap_or(0));
            stack.push(Place { function, file, line, column, caller: None });
        }
        let place = stack.drain(..).rev().fold(None, |caller, place| Some(builder.place(Place { caller, ..place })));
        if builder.table.spans.last().and_then(|&(_, last)| last) != place {
            builder.table.spans.push((offset as u32, place));
        }
    }
    Ok(builder.table)
}

/// A function's name as its source has it, from a symbol of Rust or C++.
fn demangled(symbol: &str) -> String {
    let options = cpp_demangle::DemangleOptions::new().no_params().no_return_type();
    // The prefix keeps a function of C that is called `f` from being read as the type `float`.
    let cpp = || cpp_demangle::Symbol::new(symbol).ok().filter(|_| symbol.starts_with("_Z"));
    match rustc_demangle::try_demangle(symbol) {
        Ok(rust) => format!("{rust:#}"),
        Err(_) => cpp().and_then(|it| it.demangle_with_options(&options).ok()).unwrap_or_else(|| symbol.to_owned()),
    }
}

/// The path in the package, unless the file is elsewhere or in a hidden folder, as the copy of the SDK is.
fn own_path(file: &str, root: &Path) -> Option<String> {
    let parts: Vec<_> = Path::new(file).strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy()).collect();
    parts.iter().all(|part| part == ".." || !part.starts_with('.')).then(|| parts.join("/"))
}

#[derive(Default)]
struct Builder {
    table: LineTable,
    places: HashMap<Place, u32>,
}

impl Builder {
    fn name(&mut self, name: String) -> u32 {
        self.table.names.push(name);
        self.table.names.len() as u32 - 1
    }

    fn place(&mut self, place: Place) -> u32 {
        *self.places.entry(place).or_insert_with(|| {
            self.table.places.push(place);
            self.table.places.len() as u32 - 1
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_of_each_language_are_demangled() {
        let names = ["_ZN4game4burn17h0123456789abcdefE", "_ZN4game4burnEif", "f"].map(demangled);
        assert_eq!(names, ["game::burn", "game::burn", "f"]);
    }

    #[test]
    fn broken_dwarf_is_dropped_and_the_rest_kept() {
        let module =
            |more: &str| wat::parse_str(format!("(module (func $f) (@custom \"kept\" \"1\") {more})")).unwrap();
        let broken = module("(@custom \".debug_info\" \"\\ff\\ff\\ff\")");
        for root in [None, Some(Path::new("/game"))] {
            assert_eq!(replace_dwarf(&broken, root).unwrap(), module(""));
        }
    }
}
