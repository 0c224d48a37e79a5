//! `caffeine:engine/store`.

use super::{Interface, word};
use wasmtime::component::{WasmList, WasmStr};

pub(super) fn define(store: &mut Interface<'_>) -> wasmtime::Result<()> {
    store.function("get", |call, memory, (lifetime, key): (_, WasmStr)| {
        Ok(call.stored(lifetime, &word(&key, memory)?)?.map(<[u8]>::to_vec))
    })?;
    store.function("set", |call, memory, (lifetime, key, value): (_, WasmStr, WasmList<u8>)| {
        call.store(lifetime, &word(&key, memory)?, Some(value.as_le_slice(memory)))
    })?;
    // A key that is too long to be set is not there to be removed.
    store.procedure("remove", |call, memory, (lifetime, key): (_, WasmStr)| {
        call.store(lifetime, &word(&key, memory)?, None).map(drop)
    })?;
    store.function("keys", |call, memory, (lifetime, prefix): (_, WasmStr)| {
        call.stored_keys(lifetime, &word(&prefix, memory)?)
    })
}
