//! `caffeine:engine/text`.

use super::{Interface, Memory, Vec2};
use caffeine_graphics::{TextAlign, TextStyle};
use caffeine_schema::Asset;
use std::borrow::Cow;
use wasmtime::component::{ComponentType, Lift, WasmStr};
use wasmtime::{Result, bail, ensure};

/// Shaping this much takes a few milliseconds, and the guest's time is looked at only between imports.
const MAX_BYTES: usize = 4096;

#[derive(Clone, Copy, ComponentType, Lift)]
#[component(record)]
pub(super) struct Style {
    font: u64,
    size: f32,
    #[component(name = "line-height")]
    line_height: f32,
    wrap: f32,
    options: u32,
}

impl Style {
    /// With the width to wrap at.
    pub(super) fn read(self) -> Result<(TextStyle, Option<f32>)> {
        let Self { font, size, line_height, wrap, options } = self;
        let align = match options >> 2 {
            0 => TextAlign::Left,
            1 => TextAlign::Center,
            2 => TextAlign::Right,
            _ => bail!("a text has the options {options:#b}, which this engine does not know"),
        };
        let (font, bold, italic) = (Asset::from_bits(font), options & 1 != 0, options & 2 != 0);
        Ok((TextStyle { font, size, bold, italic, align, line_height }, (wrap > 0.0).then_some(wrap)))
    }
}

pub(super) fn words<'a>(text: &WasmStr, memory: &'a Memory<'_>) -> Result<Cow<'a, str>> {
    let text = text.to_str(memory)?;
    ensure!(text.len() <= MAX_BYTES, "a text has {} bytes, and the limit is {MAX_BYTES}", text.len());
    Ok(text)
}

pub(super) fn define(text: &mut Interface<'_>) -> Result<()> {
    text.function("measure", |call, memory, (text, style): (WasmStr, Style)| {
        let (style, wrap) = style.read()?;
        call.measure(&words(&text, memory)?, &style, wrap).map(Vec2::from)
    })
}
