//! `caffeine:engine/animation`.

use super::{Interface, word};
use caffeine_animation::{Clip, Label, Sheet};
use caffeine_schema::Asset;
use wasmtime::component::WasmStr;

pub(super) fn define(animation: &mut Interface<'_>) -> wasmtime::Result<()> {
    animation.function("define-machine", |call, memory, (name, json): (WasmStr, WasmStr)| {
        Ok(call.define_machine(&word(&name, memory)?, &json.to_str(memory)?)?.map(Asset::to_bits))
    })?;
    animation.function("clips", |call, _, (sheet,): (u64,)| {
        let sheet = call.looking()?.assets.get::<Sheet>(Asset::from_bits(sheet));
        let facts = |clip: &Clip| (Label::from(clip.name()).to_string(), clip.seconds() as f32);
        Ok(sheet.iter().flat_map(|sheet| sheet.clips()).map(facts).collect::<Vec<_>>())
    })
}
