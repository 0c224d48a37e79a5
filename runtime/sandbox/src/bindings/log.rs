//! `caffeine:engine/log`.

use super::{Interface, word};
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

impl From<Level> for caffeine_diagnostics::Level {
    fn from(level: Level) -> Self {
        [Self::Trace, Self::Info, Self::Warn, Self::Error][level as usize]
    }
}

pub(super) fn define(log: &mut Interface<'_>) -> wasmtime::Result<()> {
    log.procedure("write", |call, memory, (level, message): (Level, WasmStr)| {
        call.log.write(level.into(), &message.to_str(memory)?);
        Ok(())
    })?;
    log.procedure("write-in", |call, memory, (category, level, message): (WasmStr, Level, WasmStr)| {
        let written = call.log.write_in(&word(&category, memory)?, level.into(), &message.to_str(memory)?);
        written.map_err(|error| wasmtime::format_err!("a category of the log: {error}"))
    })?;
    log.procedure("mark", |call, memory, (place,): (WasmStr,)| {
        call.mark.set(&place.to_str(memory)?);
        Ok(())
    })?;
    log.procedure("fail", |_, memory, (message,): (WasmStr,)| {
        wasmtime::bail!("{}", Log::clip(&message.to_str(memory)?))
    })
}
