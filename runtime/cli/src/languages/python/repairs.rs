//! Changes to what `componentize-py` makes.
//!
//! The names of functions go: they are CPython's, and would bury the author's lines in a backtrace. And its bindings get
//! two leaks mended, which would end any game within minutes. They never free the copy of a `bytes` that goes to the engine,
//! nor the allocation of an empty list. Each function at fault gets a wrapper, which takes its place as the export.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use wasm_encoder::{BlockType, Encode, ExportKind, ExportSection, Function, MemArg, Section, SectionId, ValType::I32};
use wasmparser::{BinaryReader, ExportSectionReader, ExternalKind, Validator};

/// The magic number and the version.
const HEADER_BYTES: usize = 8;
/// The section of a component that holds a module.
const MODULE: u8 = 1;
/// `(call, type, address of the result) -> length`. The result is the copy, or 0 for a list of anything but bytes.
const POP_LIST: &str = "wit_dylib_pop_list";
/// `(call, address, length, alignment, whether to wait for the end of the call)`.
const DEALLOCATE: &str = "wit_dylib_dealloc_bytes";
/// `(old address, old size, alignment, size) -> address`.
const ALLOCATE: &str = "cabi_realloc";

pub(super) fn repaired(component: &[u8]) -> Result<Vec<u8>> {
    let (mut out, mut is_mended) = (header(component)?, false);
    for (id, content) in sections(component)? {
        out.push(id);
        if id == MODULE {
            let mended = without_leaks(content)?;
            is_mended |= mended.is_some();
            without_names(mended.as_deref().unwrap_or(content))?.encode(&mut out);
        } else {
            content.encode(&mut out);
        }
    }
    ensure!(is_mended, "no module exports `{POP_LIST}`");
    Ok(out)
}

fn header(wasm: &[u8]) -> Result<Vec<u8>> {
    Ok(wasm.get(..HEADER_BYTES).context("it is not WebAssembly")?.to_vec())
}

fn sections(wasm: &[u8]) -> Result<Vec<(u8, &[u8])>> {
    let (mut reader, mut sections) = (BinaryReader::new(wasm, 0), Vec::new());
    reader.read_bytes(HEADER_BYTES)?;
    while !reader.eof() {
        let (id, length) = (reader.read_u8()?, reader.read_var_u32()?);
        sections.push((id, reader.read_bytes(length as usize)?));
    }
    Ok(sections)
}

fn without_names(module: &[u8]) -> Result<Vec<u8>> {
    let mut out = header(module)?;
    for (id, content) in sections(module)? {
        if id != SectionId::Custom as u8 || BinaryReader::new(content, 0).read_string()? != "name" {
            out.push(id);
            content.encode(&mut out);
        }
    }
    Ok(out)
}

/// Nothing, unless it is the module that has them.
fn without_leaks(module: &[u8]) -> Result<Option<Vec<u8>>> {
    let sections = sections(module)?;
    let find =
        |wanted: SectionId| sections.iter().find(|(id, _)| *id == wanted as u8).map(|(_, it)| BinaryReader::new(it, 0));
    let (Some(mut types), Some(exports)) = (find(SectionId::Type), find(SectionId::Export)) else { return Ok(None) };
    let exports = ExportSectionReader::new(exports)?.into_iter().collect::<Result<Vec<_>, _>>()?;
    let indices: BTreeMap<_, _> = exports.iter().map(|export| (export.name, export.index)).collect();
    let [Some(&pop_list), Some(&deallocate), Some(&allocate)] =
        [POP_LIST, DEALLOCATE, ALLOCATE].map(|it| indices.get(it))
    else {
        return Ok(None);
    };
    let wrappers = [(POP_LIST, 3, popping(pop_list, deallocate)), (ALLOCATE, 4, allocating(allocate))];
    let (first_type, first_function) =
        (types.read_var_u32()?, Validator::new().validate_all(module)?.as_ref().function_count());

    let (mut new_types, mut functions, mut code) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (_, parameters, body)) in (first_type..).zip(&wrappers) {
        const FUNCTION_TYPE: u8 = 0x60;
        new_types.push(FUNCTION_TYPE);
        [vec![I32; *parameters], vec![I32]].iter().for_each(|list| list.encode(&mut new_types));
        index.encode(&mut functions);
        body.encode(&mut code);
    }
    let mut new_exports = ExportSection::new();
    for export in &exports {
        let wrapper = (first_function..).zip(&wrappers).find(|(_, (name, ..))| *name == export.name);
        let kind = if export.kind == ExternalKind::Global { ExportKind::Global } else { ExportKind::Func };
        new_exports.export(export.name, kind, wrapper.map_or(export.index, |(index, _)| index));
    }

    let added = [(SectionId::Type, new_types), (SectionId::Function, functions), (SectionId::Code, code)];
    let mut out = header(module)?;
    for (id, content) in sections {
        if id == SectionId::Export as u8 {
            new_exports.append_to(&mut out);
            continue;
        }
        out.push(id);
        match added.iter().find(|(to, _)| *to as u8 == id) {
            Some((_, items)) => extended(content, wrappers.len(), items)?.encode(&mut out),
            None => content.encode(&mut out),
        }
    }
    Validator::new().validate_all(&out)?;
    Ok(Some(out))
}

/// A section's content with so many more items.
fn extended(content: &[u8], count: usize, items: &[u8]) -> Result<Vec<u8>> {
    let (mut reader, mut out) = (BinaryReader::new(content, 0), Vec::new());
    (reader.read_var_u32()? as usize + count).encode(&mut out);
    Ok([&out, &content[reader.current_position()..], items].concat())
}

/// Has the copy freed at the end of the call.
fn popping(pop_list: u32, deallocate: u32) -> Function {
    let [call, kind, result, length, copy] = [0, 1, 2, 3, 4];
    let mut function = Function::new([(2, I32)]);
    let mut code = function.instructions();
    code.local_get(call).local_get(kind).local_get(result).call(pop_list).local_set(length);
    code.local_get(result)
        .i32_load(MemArg { offset: 0, align: 2, memory_index: 0 })
        .local_tee(copy)
        .if_(BlockType::Empty);
    code.local_get(call).local_get(copy).local_get(length).i32_const(1).i32_const(1).call(deallocate).end();
    code.local_get(length).end();
    function
}

/// Gives 0 for no bytes, which may be freed or not.
fn allocating(allocate: u32) -> Function {
    let [old, old_size, alignment, size] = [0, 1, 2, 3];
    let mut function = Function::new([]);
    let mut code = function.instructions();
    code.local_get(size).if_(BlockType::Result(I32));
    code.local_get(old).local_get(old_size).local_get(alignment).local_get(size).call(allocate);
    code.else_().i32_const(0).end().end();
    function
}
