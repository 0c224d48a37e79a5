//! `caffeine:engine/mods`.

use super::{Interface, word};
use crate::request::Request;
use caffeine_diagnostics::{excerpt, suggest};
use caffeine_package::Subsystem;
use wasmtime::component::WasmStr;

pub(super) fn define(mods: &mut Interface<'_>) -> wasmtime::Result<()> {
    mods.function("list", |call, _, ()| Ok(call.looking()?.outlook.mods.to_vec()))?;
    mods.function("is-enabled", |call, memory, (name,): (WasmStr,)| {
        Ok(call.looking()?.setting.library.enabled(&word(&name, memory)?).is_some())
    })?;
    for (function, request) in
        [("set-enabled", Request::SetMod as fn(_, _) -> _), ("set-enabled-here", Request::SetModHere)]
    {
        mods.function(function, move |call, memory, (name, enabled): (WasmStr, bool)| {
            let (name, known) = (word(&name, memory)?, &call.using(Subsystem::Mods)?.outlook.mods);
            if known.iter().all(|found| found.name != name) {
                let hint = suggest(&name, known.iter().map(|found| &found.name));
                return Ok(Err(format!("there is no mod `{}`{hint}", excerpt(&name))));
            }
            call.request(request(name.into(), enabled)).map(Ok)
        })?;
    }
    mods.procedure("refresh", |call, _, ()| call.request(Request::RefreshMods))
}
