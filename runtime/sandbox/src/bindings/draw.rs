//! `caffeine:engine/draw`.

use super::text::{Style, words};
use super::{Interface, Vec2};
use caffeine_graphics::{Figure, FigureKind, Writing};
use caffeine_schema::{Color, Entity};
use wasmtime::component::{ComponentType, Lift, WasmList, WasmStr};
use wasmtime::{Result, ensure};

const SHAPE_BYTES: usize = 28;
const KINDS: [FigureKind; 6] = {
    use FigureKind::*;
    [Line, Arrow, Rect, FilledRect, Circle, FilledCircle]
};

#[derive(Clone, Copy, ComponentType, Lift)]
#[component(record)]
struct Surface {
    #[component(name = "on-screen")]
    on_screen: bool,
    layer: i32,
    follow: u64,
}

impl From<Surface> for caffeine_graphics::Surface {
    fn from(Surface { on_screen, layer, follow }: Surface) -> Self {
        Self { on_screen, layer, follow: if on_screen { Entity::NONE } else { Entity::from_bits(follow) } }
    }
}

pub(super) fn define(draw: &mut Interface<'_>) -> Result<()> {
    draw.procedure("shapes", |call, memory, (surface, shapes): (Surface, WasmList<u8>)| {
        let (shapes, rest) = shapes.as_le_slice(memory).as_chunks::<SHAPE_BYTES>();
        ensure!(rest.is_empty(), "a shape has {SHAPE_BYTES} bytes, and {} are left over", rest.len());
        call.drawing(surface.into(), shapes.len())?.add_figures(surface.into(), shapes.iter().filter_map(figure));
        Ok(())
    })?;
    type Write = (Surface, WasmStr, Style, Vec2, Vec2, u32, u32);
    draw.procedure("text", |call, memory, (surface, text, style, at, origin, fill, outline): Write| {
        let (text, (style, wrap)) = (words(&text, memory)?, style.read()?);
        let (at, origin) = (at.into(), origin.into());
        call.write(
            surface.into(),
            &text,
            Writing { at, origin, style, wrap, colour: colour(fill), outline: colour(outline) },
        )
    })?;
    draw.procedure("colliders", |call, _, ()| call.draw_colliders())
}

fn figure(bytes: &[u8; SHAPE_BYTES]) -> Option<Figure> {
    let word = |at: usize| u32::from_le_bytes(bytes.as_chunks().0[at]);
    let point = |at: usize| glam::Vec2::new(f32::from_bits(word(at)), f32::from_bits(word(at + 1)));
    let kind = *KINDS.get(word(0) as usize)?;
    Some(Figure { kind, colour: colour(word(1)), a: point(2), b: point(4), width: f32::from_bits(word(6)) })
}

fn colour(bits: u32) -> Color {
    Color::hex(bits >> 8).with_alpha(f32::from(bits as u8) / 255.0)
}
