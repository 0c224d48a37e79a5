//! The ways between the menus.

use caffeine_sdk::prelude::*;
use shared::palette;

const SLIDE_SECONDS: f32 = 0.25;

pub fn open_pages(clicks: Events<OnClick>) {
    for (button, scene) in [
        ("Options", "scenes/options.json"),
        ("Mods", "scenes/mods.json"),
    ] {
        if clicks.on(button) {
            scenes::push(scene).slide(SLIDE_SECONDS, scenes::Direction::Left);
        }
    }
}

pub fn go_back(clicks: Events<OnClick>) {
    if clicks.on("Back") || wants_back() {
        scenes::pop().slide(SLIDE_SECONDS, scenes::Direction::Right);
    }
}

/// Whether the player has pressed Escape or its like, which then sounds as a button does.
pub fn wants_back() -> bool {
    let is_pressed = input::action("MenuBack").just_pressed;
    if is_pressed {
        audio::play("sounds/click.wav").pitch(0.8).linger();
    }
    is_pressed
}

pub fn start_afresh(scene: &str) {
    scenes::switch_all(scene).fade(0.6, palette::INK);
}

pub fn go_to_title() {
    start_afresh("scenes/title.json");
}
