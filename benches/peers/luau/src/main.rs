//! The Luau side of the `boundary` benchmark, which starts this program and takes turns with it.
//!
//! Usage: `bench-luau FUNCTION ENTITIES DT`. The input begins with the three columns, of two `f32` for each entity. Each
//! byte after those runs the function of `systems.luau` once, and is answered with its nanoseconds as a `u64`. When the
//! input ends, the columns are written back.
#![forbid(unsafe_code)]

use anyhow::{Context, Result};
use mlua::{Function, Lua, Table, chunk::Compiler};
use std::io::{Read, Write, stdin, stdout};
use std::time::Instant;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [name, entities, dt] = arguments.as_array().context("usage: bench-luau FUNCTION ENTITIES DT")?;
    let (entities, dt): (usize, f32) = (entities.parse()?, dt.parse()?);

    // Without the sandbox, Luau must expect its built-in functions to be replaced, and does not inline them.
    let lua = Lua::new();
    lua.sandbox(true)?;
    lua.enable_jit(true);
    lua.set_compiler(Compiler::new().set_optimization_level(2).set_type_info_level(1).set_debug_level(0));
    let system: Function = lua.load(include_str!("systems.luau")).eval::<Table>()?.get(name.as_str())?;

    let (mut input, mut output, mut columns) = (stdin().lock(), stdout().lock(), Vec::new());
    for _ in 0..3 {
        let mut bytes = vec![0; entities * 8];
        input.read_exact(&mut bytes)?;
        columns.push(lua.create_buffer(bytes)?);
    }
    while input.read(&mut [0])? == 1 {
        let began = Instant::now();
        system.call::<()>((&columns[0], &columns[1], &columns[2], entities, dt))?;
        output.write_all(&(began.elapsed().as_nanos() as u64).to_le_bytes())?;
        output.flush()?;
    }
    columns.iter().try_for_each(|column| output.write_all(&column.to_vec()))?;
    Ok(output.flush()?)
}
