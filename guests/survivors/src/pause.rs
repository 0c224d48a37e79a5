//! The menu over a paused night.

use crate::ending::Score;
use crate::hero::Hero;
use crate::menus::{Discard, SLOT, TITLE};
use caffeine_sdk::prelude::*;

/// The slider's value at full volume.
const FULL: f32 = 10.0;

pub fn pause(_hero: Single<&Hero>, score: Res<Score>) {
    if input::action("Pause").just_pressed {
        audio::play("sounds/click.wav").linger();
        scenes::push_over_with("scenes/pause.json", &*score);
    }
}

/// While a warning shows, Escape is an answer to that.
pub fn back_out(warnings: Query<&Discard>) {
    if !warnings.is_empty() {
        return;
    }
    if input::action("Pause").just_pressed || input::action("MenuBack").just_pressed {
        audio::play("sounds/click.wav").linger();
        scenes::pop();
    }
}

pub fn show_volume() {
    ui::set_value(named("Volume"), (audio::volume(Bus::Master) * FULL).round());
}

pub fn change_volume(changes: Events<OnValueChanged>) {
    for change in changes.iter().filter(|it| it.name == "Volume") {
        audio::set_volume(Bus::Master, change.value / FULL);
        audio::play("sounds/gem.wav");
        game::save_options();
    }
}

pub fn leave_once_saved(saved: Events<OnSaved>) {
    for outcome in saved.iter().filter(|it| it.slot == SLOT) {
        if outcome.resumed {
            // The save holds the menu as it was then, with the focus on "Save and leave".
            ui::focus(named("Resume"));
            show_volume();
        } else if outcome.error.is_empty() {
            scenes::switch_all(TITLE);
        } else {
            ui::set_text(named("Heading"), "Could not save");
        }
    }
}
