//! `caffeine:engine/saves`.

use super::{Interface, Memory, value, word};
use crate::call::Call;
use crate::request::{Request, Saving, SlotName};
use caffeine_package::Subsystem;
use wasmtime::Result;
use wasmtime::component::{WasmList, WasmStr};

pub(super) fn define(saves: &mut Interface<'_>) -> Result<()> {
    for (name, is_below) in [("save", false), ("save-below", true)] {
        saves.function(name, move |call, memory, (slot, summary): (WasmStr, WasmList<u8>)| {
            let summary = value(&summary, memory)?;
            request(call, &slot, memory, |slot| Request::Save(slot, Saving { summary, is_below }))
        })?;
    }
    saves.function("load", |call, memory, (slot,): (WasmStr,)| request(call, &slot, memory, Request::LoadGame))?;
    saves.function("delete", |call, memory, (slot,): (WasmStr,)| request(call, &slot, memory, Request::DeleteSave))?;
    saves.function("slots", |call, _, ()| {
        Ok(call.using(Subsystem::Saves)?.outlook.saves.keys().cloned().collect::<Vec<_>>())
    })?;
    saves.function("summary", |call, memory, (slot,): (WasmStr,)| {
        Ok(call.using(Subsystem::Saves)?.outlook.saves.get(&*word(&slot, memory)?).map(|slot| slot.summary.clone()))
    })?;
    saves.function("saved-at", |call, memory, (slot,): (WasmStr,)| {
        Ok(call.using(Subsystem::Saves)?.outlook.saves.get(&*word(&slot, memory)?).map(|slot| slot.saved_at))
    })
}

fn request(
    call: &mut Call,
    slot: &WasmStr,
    memory: &Memory<'_>,
    request: impl FnOnce(SlotName) -> Request,
) -> Result<Result<(), String>> {
    match SlotName::new(&word(slot, memory)?) {
        Ok(slot) => call.request(request(slot)).map(Ok),
        Err(error) => Ok(Err(error)),
    }
}
