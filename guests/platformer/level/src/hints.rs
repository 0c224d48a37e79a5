//! Words in the world that teach the controls.

use crate::hero::Hero;
use caffeine_sdk::prelude::*;
use shared::keys;

/// Pixels from the hero within which a hint shows in full, and beyond which it is gone.
const NEAR: f32 = 90.0;
const FAR: f32 = 140.0;

#[derive(Component, Clone, Copy, Default)]
pub struct Hint {
    /// `{Jump}` stands for whatever that action is bound to.
    text: Text<64>,
}

pub fn show(
    hints: Query<(&Hint, &Position2D, &mut WorldText)>,
    hero: Single<&Position2D, With<Hero>>,
) {
    let hero = hero.get().vec();
    hints.for_each(|(hint, position, text)| {
        text.color.a = math::smoothstep(FAR, NEAR, hero.distance(position.vec()));
        if text.color.a > 0.0 {
            text.text = with_buttons(&hint.text).into();
        }
    });
}

fn with_buttons(text: &str) -> String {
    let device = input::Device::in_use();
    keys::ACTIONS
        .iter()
        .fold(text.into(), |text: String, action| {
            text.replace(
                &format!("{{{action}}}"),
                &format!("[{}]", keys::name_of(action, device)),
            )
        })
}
