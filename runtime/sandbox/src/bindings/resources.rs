//! `caffeine:engine/resources`.

use super::Interface;
use wasmtime::component::WasmList;

pub(super) fn define(resources: &mut Interface<'_>) -> wasmtime::Result<()> {
    resources.lending("get", |call, (resource,)| call.get_resource(resource))?;
    resources.procedure("set", |call, memory, (resource, value): (_, WasmList<u8>)| {
        call.set_resource(resource, value.as_le_slice(memory))
    })
}
