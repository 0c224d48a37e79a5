//! `caffeine:engine/log`.

use super::Interface;
use crate::call::Log;
use wasmtime::component::{ComponentType, Lift, WasmStr};

#[derive(Clone, Copy, ComponentType, Lift)]
#[component(enum)]
#[repr(u8)]
#[expect(dead_code, reason = "lifting makes the cases from their numbers")]
enum Level {
    #[component(name = "trace")]
    Trace,
    #[component(name = "info")]
    Info,
    #[component(name = "warn")]
    Warn,
    #[component(name = "error")]
    Error,
}

pub(super) fn define(log: &mut Interface<'_>) -> wasmtime::Result<()> {
    log.procedure("write", |call, memory, (level, message): (Level, WasmStr)| {
        use caffeine_diagnostics::Level::{Error, Info, Trace, Warn};
        call.log.write([Trace, Info, Warn, Error][level as usize], &message.to_str(memory)?);
        Ok(())
    })?;
    log.procedure("mark", |call, memory, (place,): (WasmStr,)| {
        call.mark.set(&place.to_str(memory)?);
        Ok(())
    })?;
    log.procedure("fail", |_, memory, (message,): (WasmStr,)| {
        wasmtime::bail!("{}", Log::clip(&message.to_str(memory)?))
    })
}
