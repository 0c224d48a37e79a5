//! The title screen.

use crate::navigation::wants_back;
use caffeine_sdk::prelude::*;
use shared::{SLOT, journey, palette};

const FIRST_LEVEL: &str = "scenes/meadow.json";
const FADE_SECONDS: f32 = 0.8;

/// The question before a new game takes the place of the saved one.
#[derive(Component, Clone, Copy, Default)]
pub struct Warning;

pub fn fill_in() {
    match saves::summary::<String>(SLOT) {
        Some(level) => ui::set_text(named("Continue"), format!("Continue: {level}")),
        None => named("Continue").despawn(),
    }
}

pub fn choose(
    clicks: Events<OnClick>,
    failures: Events<OnLoadFailed>,
    warnings: Query<Entity, With<Warning>>,
) {
    if clicks.on("Continue") {
        saves::load(SLOT).fade(FADE_SECONDS, palette::INK);
    }
    if clicks.on("New game") && saves::exists(SLOT) {
        spawn_prefab("prefabs/ui/start-over.json");
    } else if clicks.on("New game") || clicks.on("Start over") {
        journey::forget();
        scenes::switch(FIRST_LEVEL).fade(FADE_SECONDS, palette::INK);
    }
    if let Some(warning) = warnings.first()
        && (clicks.on("Keep it") || wants_back())
    {
        warning.despawn();
    }
    if clicks.on("Quit") {
        game::quit();
    }
    if !failures.is_empty() {
        ui::set_text(
            named("Notice"),
            "That could not be loaded. The log says why.",
        );
    }
}
