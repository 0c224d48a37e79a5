//! WASI 0.2, closed. It is there so that the runtimes of other languages start, print and tell the time.
//!
//! `wasmtime-wasi` could be configured to nearly this, but it would link code that opens files and sockets, and its
//! sleeps block where no epoch can end them. Here there is no such code to reach: nothing hands out a descriptor or a
//! socket, and a function that is not written out traps.

mod streams;

use crate::bindings::Interface;
use crate::call::Call;
use crate::instance::Host;
use caffeine_ecs::Time;
use wasmtime::component::types::{ComponentExtern, ComponentItem};
use wasmtime::component::{
    ComponentNamedList, ComponentType, Lift, LinkerInstance, Lower, Resource, ResourceType, Val,
};
use wasmtime::{Result, bail, ensure};

/// Each takes room in a table of the host's.
const MAX_HANDLES: usize = 4096;
const MAX_RANDOM_BYTES: u64 = 1 << 20;

/// Every WASI resource is of this one type. Its number is 0, or says which stream it is.
struct Handle;

#[derive(ComponentType, Lower)]
#[component(record)]
struct Datetime {
    seconds: u64,
    nanoseconds: u32,
}

/// `io/poll` for `wasi:io/poll@0.2.3`.
pub(crate) fn interface(import: &str) -> Option<&str> {
    let (interface, version) = import.strip_prefix("wasi:")?.split_once('@')?;
    version.starts_with("0.2.").then_some(interface)
}

/// Defines whatever the component imports of one interface, at whichever patch version.
pub(crate) fn define<'a>(
    interface: &str,
    instance: LinkerInstance<'_, Host>,
    items: impl Iterator<Item = (&'a str, ComponentExtern<'a>)>,
) -> Result<()> {
    let mut wasi = Interface(instance, "wasi");
    for (name, item) in items {
        match item.ty {
            ComponentItem::Resource(_) => wasi.0.resource(name, ResourceType::host::<Handle>(), |mut store, _| {
                store.data_mut().wasi_handles -= 1;
                Ok(())
            })?,
            ComponentItem::ComponentFunc(_) => function(&mut wasi, interface, name)?,
            _ => {}
        }
    }
    Ok(())
}

fn function(wasi: &mut Interface<'_>, interface: &str, name: &str) -> Result<()> {
    match (interface, name) {
        ("cli/environment", "get-environment") => wasi.function(name, |_, _, ()| Ok(Vec::<(String, String)>::new())),
        ("cli/environment", "get-arguments") => wasi.function(name, |_, _, ()| Ok(Vec::<String>::new())),
        ("cli/environment", "initial-cwd") => wasi.function(name, |_, _, ()| Ok(None::<String>)),
        ("cli/exit", "exit") => wasi.procedure(name, |_, _, (_,): (Result<(), ()>,)| bail!("it called `exit`")),
        ("cli/terminal-stdin" | "cli/terminal-stdout" | "cli/terminal-stderr", _) => {
            wasi.function(name, |_, _, ()| Ok(None::<Resource<Handle>>))
        }
        ("filesystem/preopens", "get-directories") => {
            wasi.function(name, |_, _, ()| Ok(Vec::<(Resource<Handle>, String)>::new()))
        }
        ("filesystem/types", "filesystem-error-code") => constant(wasi, name, Val::Option(None)),

        ("sockets/instance-network", "instance-network") => opener::<()>(wasi, name, 0),
        ("sockets/tcp-create-socket" | "sockets/udp-create-socket", _)
        | ("sockets/ip-name-lookup", "resolve-addresses") => {
            constant(wasi, name, Val::Result(Err(Some(Box::new(Val::Enum("access-denied".into()))))))
        }

        ("clocks/monotonic-clock", "now") => wasi.function(name, |call, _, ()| Ok(nanoseconds(call))),
        ("clocks/monotonic-clock", "resolution") => wasi.function(name, |_, _, ()| Ok(1_u64)),
        // Every pollable is ready, so a sleep ends at once.
        ("clocks/monotonic-clock", "subscribe-instant" | "subscribe-duration") => opener::<(u64,)>(wasi, name, 0),
        ("clocks/wall-clock", "now") => wasi.function(name, |call, _, ()| Ok(datetime(nanoseconds(call)))),
        ("clocks/wall-clock", "resolution") => wasi.function(name, |_, _, ()| Ok(datetime(1))),

        ("random/random", "get-random-u64") | ("random/insecure", "get-insecure-random-u64") => {
            wasi.function(name, |call, _, ()| Ok(call.wasi_random.next()))
        }
        ("random/random", "get-random-bytes") | ("random/insecure", "get-insecure-random-bytes") => {
            wasi.function(name, |call, _, (count,): (u64,)| {
                ensure!(
                    count <= MAX_RANDOM_BYTES,
                    "it asked for {count} random bytes; the limit is {MAX_RANDOM_BYTES}"
                );
                Ok((0..count).map(|_| call.wasi_random.next() as u8).collect::<Vec<_>>())
            })
        }
        // It seeds hash tables, whose order should not depend on when an instance was made.
        ("random/insecure-seed", "insecure-seed") => wasi.function(name, |_, _, ()| Ok((0_u64, 0_u64))),

        _ => streams::function(wasi, interface, name).unwrap_or_else(|| {
            let message = crate::program::short(&format!("`{name}` of `wasi:{interface}` is closed to guests"));
            wasi.0.func_new(name, move |_, _, _, _| bail!("{message}"))
        }),
    }
}

/// A function that gives a new handle with this number.
fn opener<P: ComponentNamedList + Lift + 'static>(wasi: &mut Interface<'_>, name: &str, number: u32) -> Result<()> {
    wasi.0.func_wrap(name, move |mut store, _: P| {
        store.data_mut().wasi_handles += 1;
        ensure!(store.data().wasi_handles <= MAX_HANDLES, "it holds more than {MAX_HANDLES} WASI handles");
        Ok((Resource::<Handle>::new_own(number),))
    })
}

/// A function of any parameters that always gives the same result.
fn constant(wasi: &mut Interface<'_>, name: &str, value: Val) -> Result<()> {
    wasi.0.func_new(name, move |mut store, _, params, results| {
        for param in params {
            if let Val::Resource(handle) = param {
                handle.resource_drop(&mut store)?;
            }
        }
        results.fill(value.clone());
        Ok(())
    })
}

/// Simulation time.
fn nanoseconds(call: &Call) -> u64 {
    call.world()
        .map(|world| world.resource::<Time>())
        .map_or(0, |time| (u128::from(time.tick) * 1_000_000_000 / u128::from(time.tick_rate.max(1))) as u64)
}

fn datetime(nanoseconds: u64) -> Datetime {
    Datetime { seconds: nanoseconds / 1_000_000_000, nanoseconds: (nanoseconds % 1_000_000_000) as u32 }
}
