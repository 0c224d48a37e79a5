//! Takes the names of functions out of a component. They are CPython's, and would bury the author's lines in a backtrace.

use wasm_encoder::Encode;
use wasmparser::{BinaryReader, Parser, Result};

/// The magic number and the version.
const HEADER_BYTES: usize = 8;
const CUSTOM: u8 = 0;
/// The sections of a component that hold a module and a component.
const NESTED: [u8; 2] = [1, 4];

/// It takes a component or a module.
pub(super) fn stripped(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut reader = BinaryReader::new(wasm, 0);
    let mut out = reader.read_bytes(HEADER_BYTES)?.to_vec();
    while !reader.eof() {
        let (id, length) = (reader.read_u8()?, reader.read_var_u32()?);
        let content = reader.read_bytes(length as usize)?;
        if id == CUSTOM && BinaryReader::new(content, 0).read_string()? == "name" {
            continue;
        }
        out.push(id);
        if Parser::is_component(wasm) && NESTED.contains(&id) {
            stripped(content)?.encode(&mut out);
        } else {
            content.encode(&mut out);
        }
    }
    Ok(out)
}
