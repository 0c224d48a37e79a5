//! `caffeine:engine/batches`.

use super::Interface;
use wasmtime::component::WasmList;

pub(super) fn define(batches: &mut Interface<'_>) -> wasmtime::Result<()> {
    batches.lending("rows", |call, (query,)| call.batch_rows(query))?;
    batches.lending("entities", |call, (query, batch)| call.batch_entities(query, batch))?;
    batches.function("has", |call, _, (query, batch, term)| call.batch_has(query, batch, term))?;
    batches.lending("read", |call, (query, batch, term)| call.read_column(query, batch, term))?;
    batches.procedure("write", |call, memory, (query, batch, term, column): (_, _, _, WasmList<u8>)| {
        call.write_column(query, batch, term, column.as_le_slice(memory))
    })
}
