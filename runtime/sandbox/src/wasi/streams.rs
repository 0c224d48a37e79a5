//! Standard streams, and pollables that never wait. Input comes from the component, and output goes to the log.

use super::{Handle, opener};
use crate::bindings::Interface;
use wasmtime::Result;
use wasmtime::component::{ComponentType, Lower, Resource, WasmList};

const STDERR: u32 = 2;
/// What one write may hold. The rest of a longer one is not looked at.
const MAX_WRITE_BYTES: usize = 1 << 16;
const MAX_READ_BYTES: u64 = 1 << 20;

type Own = Resource<Handle>;

#[derive(ComponentType, Lower)]
#[component(variant)]
enum StreamError {
    #[component(name = "last-operation-failed")]
    #[expect(dead_code, reason = "the type must match WASI's")]
    Failed(Own),
    #[component(name = "closed")]
    Closed,
}

type Streamed<T> = Result<T, StreamError>;

/// Defines a function if it is one of these.
pub(super) fn function(wasi: &mut Interface<'_>, interface: &str, name: &str) -> Option<Result<()>> {
    Some(match (interface, name.strip_prefix("[method]").unwrap_or(name)) {
        ("cli/stdin", "get-stdin") => opener::<()>(wasi, name, 0),
        ("cli/stdout", "get-stdout") => opener::<()>(wasi, name, 1),
        ("cli/stderr", "get-stderr") => opener::<()>(wasi, name, STDERR),

        ("io/streams", "input-stream.subscribe" | "output-stream.subscribe") => opener::<(Own,)>(wasi, name, 0),
        ("io/streams", "input-stream.read" | "input-stream.blocking-read") => {
            wasi.0.func_wrap(name, |mut store, (_, most): (Own, u64)| {
                store.data_mut().check_time()?;
                let bytes = store.data_mut().input.read(most.min(MAX_READ_BYTES) as usize);
                Ok((bytes.map(<[u8]>::to_vec).ok_or(StreamError::Closed),))
            })
        }
        ("io/streams", "output-stream.check-write") => {
            wasi.function(name, |_, _, _: (Own,)| Ok(Streamed::Ok(MAX_WRITE_BYTES as u64)))
        }
        ("io/streams", "output-stream.write" | "output-stream.blocking-write-and-flush") => {
            wasi.function(name, |call, memory, (stream, bytes): (Own, WasmList<u8>)| {
                call.log.print(stream.rep() == STDERR, &bytes.as_le_slice(memory)[..bytes.len().min(MAX_WRITE_BYTES)]);
                Ok(Streamed::Ok(()))
            })
        }
        ("io/streams", "output-stream.flush" | "output-stream.blocking-flush") => {
            wasi.function(name, |_, _, _: (Own,)| Ok(Streamed::Ok(())))
        }

        ("io/poll", "pollable.ready") => wasi.function(name, |_, _, _: (Own,)| Ok(true)),
        ("io/poll", "pollable.block") => wasi.procedure(name, |_, _, _: (Own,)| Ok(())),
        ("io/poll", "poll") => {
            wasi.function(name, |_, _, (all,): (Vec<Own>,)| Ok((0..all.len() as u32).collect::<Vec<_>>()))
        }
        _ => return None,
    })
}
