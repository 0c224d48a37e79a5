//! The landscape that passes behind the menus.

use caffeine_sdk::prelude::*;

/// On something that moves left, and looks the same every `width` pixels.
#[derive(Component, Clone, Copy, Default)]
pub struct Endless {
    width: f32,
}

pub fn scroll(layers: Query<(Entity, &Endless, &Position2D)>) {
    layers.for_each(|(layer, endless, position)| {
        if position.x <= -endless.width {
            layer.teleport(position.vec() + vec2(endless.width, 0.0));
        }
    });
}
