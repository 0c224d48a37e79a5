//! The volumes and the window. The engine keeps them for later runs.

use crate::controls::Prompt;
use crate::navigation;
use caffeine_sdk::prelude::*;

/// By the names of their sliders.
const BUSES: [(&str, Bus); 3] = [
    ("Master", Bus::Master),
    ("Music", Bus::Music),
    ("Effects", Bus::Effects),
];
/// A slider's value at full volume.
const FULL: f32 = 10.0;

pub fn fill_in() {
    for (name, bus) in BUSES {
        ui::set_value(named(name), (audio::volume(bus) * FULL).round());
    }
    ui::set_checked(named("Full screen"), game::is_fullscreen());
}

/// While a prompt shows, Escape is an answer to that.
pub fn leave(clicks: Events<OnClick>, prompts: Query<&Prompt>) {
    if prompts.is_empty() {
        navigation::go_back(clicks);
    }
}

pub fn change(changes: Events<OnValueChanged>) {
    for change in &changes {
        if let Some(&(_, bus)) = BUSES.iter().find(|(name, _)| change.name == *name) {
            audio::set_volume(bus, change.value / FULL);
            audio::play("sounds/coin.wav");
            game::save_options();
        } else if change.name == "Full screen" {
            game::set_fullscreen(change.value != 0.0);
            game::save_options();
        }
    }
}
