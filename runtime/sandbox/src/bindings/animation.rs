//! `caffeine:engine/animation`.

use super::{Interface, word};
use caffeine_animation::{Clip, Label, Sheet};
use caffeine_graphics::model::Model;
use caffeine_schema::Asset;
use wasmtime::component::{WasmList, WasmStr};

pub(super) fn define(animation: &mut Interface<'_>) -> wasmtime::Result<()> {
    animation.function("define-machine", |call, memory, (name, json): (WasmStr, WasmStr)| {
        Ok(call.define_machine(&word(&name, memory)?, &json.to_str(memory)?)?.map(Asset::to_bits))
    })?;
    animation.function("define-sheet", |call, memory, (name, image, frames): (WasmStr, WasmStr, WasmList<u32>)| {
        let defined = call.define_sheet(&word(&name, memory)?, &word(&image, memory)?, frames.as_le_slice(memory))?;
        Ok(defined.map(Asset::to_bits))
    })?;
    animation.function("clips", |call, _, (source,): (u64,)| {
        let (assets, source) = (&call.looking()?.assets, Asset::from_bits(source));
        if let Some(model) = assets.get::<Model>(source) {
            let clips = model.clip_labels().iter().enumerate();
            return Ok(clips.map(|(number, name)| (name.to_string(), model.duration(number))).collect());
        }
        let sheet = assets.get::<Sheet>(source);
        let facts = |clip: &Clip| (Label::from(clip.name()).to_string(), clip.seconds() as f32);
        Ok(sheet.iter().flat_map(|sheet| sheet.clips()).map(facts).collect::<Vec<_>>())
    })
}
