//! `caffeine:engine/profiler`.

use super::Interface;
use wasmtime::component::WasmStr;

pub(super) fn define(profiler: &mut Interface<'_>) -> wasmtime::Result<()> {
    profiler.procedure("begin", |call, memory, (name,): (WasmStr,)| {
        call.begin_span(&name.to_str(memory)?);
        Ok(())
    })?;
    profiler.procedure("end", |call, _, ()| {
        call.spans.end();
        Ok(())
    })
}
