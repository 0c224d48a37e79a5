//! `caffeine:engine/ui`.

use super::{Interface, Vec2};
use caffeine_schema::Entity;
use caffeine_ui::Wish;

pub(super) fn define(ui: &mut Interface<'_>) -> wasmtime::Result<()> {
    ui.procedure("focus", |call, _, (widget,)| call.wish(Wish::Focus(Entity::from_bits(widget))))?;
    ui.procedure("reveal", |call, _, (widget,)| call.wish(Wish::Reveal(Entity::from_bits(widget))))?;
    ui.function("focused", |call, _, ()| Ok(call.focused()?.to_bits()))?;
    ui.function("hovered", |call, _, ()| Ok(call.hovered()?.to_bits()))?;
    ui.function("rect", |call, _, (widget,)| {
        let rect = call.widget_rect(Entity::from_bits(widget))?;
        Ok(rect.map(|rect| (Vec2::from(rect.min()), Vec2::from(rect.size()))))
    })
}
