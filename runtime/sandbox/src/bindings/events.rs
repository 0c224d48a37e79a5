//! `caffeine:engine/events`.

use super::Interface;
use wasmtime::component::WasmList;

pub(super) fn define(events: &mut Interface<'_>) -> wasmtime::Result<()> {
    events.procedure("publish", |call, memory, (event, priority, value): (_, _, WasmList<u8>)| {
        call.publish(event, priority, value.as_le_slice(memory))
    })?;
    events.function("count", |call, _, (inbox,)| Ok(call.event_count(inbox)? as u32))?;
    events.lending("read", |call, (inbox,)| call.read_events(inbox))?;
    events.procedure("edit", |call, memory, (inbox, index, value): (_, _, WasmList<u8>)| {
        call.edit_event(inbox, index, value.as_le_slice(memory))
    })?;
    events.procedure("cancel", |call, _, (inbox, index)| call.cancel_event(inbox, index))?;
    events.procedure("set-subscribed", |call, _, (inbox, subscribed)| call.set_subscribed(inbox, subscribed))
}
