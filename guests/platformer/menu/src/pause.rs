//! The menu over a paused level, whose title is its argument.

use crate::navigation::{self, wants_back};
use caffeine_sdk::prelude::*;
use shared::SLOT;

/// Tells the save that this menu waits for from one that a flag began just before the pause.
#[derive(Resource, Clone, Copy, Default)]
pub struct Quitting(bool);

fn level_title() -> String {
    scenes::argument().unwrap_or_default()
}

pub fn fill_in() {
    ui::set_text(named("Notice"), level_title());
}

pub fn choose(clicks: Events<OnClick>) {
    if clicks.on("Resume") || wants_back() || input::action("Pause").just_pressed {
        scenes::pop();
    }
    if clicks.on("Restart") {
        navigation::start_afresh(&scenes::stack()[0]);
    }
}

/// Quits only once the game is safe on the disk.
pub fn save_and_quit(
    clicks: Events<OnClick>,
    saves: Events<OnSaved>,
    mut quitting: ResMut<Quitting>,
) {
    if let Some(save) = saves.last().filter(|_| quitting.0) {
        if save.error.is_empty() {
            navigation::go_to_title();
        } else {
            ui::set_text(named("Notice"), format!("Not saved: {}", save.error));
        }
    }
    if clicks.on("Save and quit") {
        quitting.0 = true;
        saves::save_below_with(SLOT, &level_title());
    }
}
