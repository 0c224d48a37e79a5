//! The title, the pause and the last screen. Their scenes hold the widgets, and this answers them.

use crate::ending::{self, Score};
use crate::hero::Hero;
use caffeine_sdk::prelude::*;

/// What a scene plays. With none, the music goes on.
#[derive(Resource, Clone, Copy, Default)]
pub struct Soundtrack {
    music: Asset,
}

/// On the checkbox of a mod, which has that mod's name.
#[derive(Component, Clone, Copy, Default)]
pub struct ModSwitch;

const SLOT: &str = "night";

pub fn open(soundtrack: Res<Soundtrack>, mut score: ResMut<Score>) {
    if !soundtrack.music.is_none() {
        audio::cross_fade(soundtrack.music, 1.0);
    }
    if let Some(so_far) = scenes::argument() {
        *score = so_far;
    }
}

pub fn fill_title(mut score: ResMut<Score>) {
    *score = ending::best().unwrap_or_default();
    if let Some(saved) = saves::summary::<Score>(SLOT) {
        let (button, seconds) = (named("Continue"), saved.seconds as u32);
        let clock = format!("{}:{:02}", seconds / 60, seconds % 60);
        ui::set_text(button, format!("Continue from {clock}"));
        ui::set_visible(button, true);
    }
    for found in mods::list() {
        let switch = ui::checkbox(&found.name, found.status == mods::Status::On);
        switch.with(ModSwitch).under(named("Mods")).spawn();
    }
}

pub fn switch_mods(changes: Events<OnValueChanged>) {
    for change in changes.iter().filter(|it| it.entity.has::<ModSwitch>()) {
        mods::set_enabled(&change.name, change.value != 0.0);
    }
}

pub fn pause(_hero: Single<&Hero>, score: Res<Score>) {
    if input::action("Pause").just_pressed {
        audio::play("sounds/click.wav").linger();
        scenes::push_over_with("scenes/pause.json", &*score);
    }
}

pub fn back_out() {
    if input::action("Pause").just_pressed || input::action("MenuBack").just_pressed {
        audio::play("sounds/click.wav").linger();
        scenes::pop();
    }
}

pub fn answer(clicks: Events<OnClick>, score: Res<Score>) {
    for click in &clicks {
        match click.name.as_str() {
            "Start" => _ = scenes::switch_all("scenes/night.json"),
            "Continue" => _ = saves::load(SLOT),
            "Resume" => _ = scenes::pop(),
            // The save holds this menu too, so the night goes on only when the player is ready.
            "Save" => saves::save_with(SLOT, &*score),
            "Title" => _ = scenes::switch_all("scenes/title.json"),
            "Quit" => game::quit(),
            _ => {}
        }
    }
}

pub fn leave_once_saved(saved: Events<OnSaved>) {
    for outcome in saved.iter().filter(|it| it.slot == SLOT && !it.resumed) {
        if outcome.error.is_empty() {
            scenes::switch_all("scenes/title.json");
        } else {
            ui::set_text(named("Heading"), "Could not save");
        }
    }
}
