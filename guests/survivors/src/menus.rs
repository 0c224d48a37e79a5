//! What the title, the pause and the last screen share. Their scenes hold the widgets.

use crate::ending::Score;
use caffeine_sdk::prelude::*;

/// What a scene plays. With none, the music goes on.
#[derive(Resource, Clone, Copy, Default)]
pub struct Soundtrack {
    music: Asset,
}

/// On the button that agrees to lose the night.
#[derive(Component, Clone, Copy, Default)]
pub struct Discard {
    /// The scene that follows.
    then: Text<32>,
}

/// It holds the night in progress, and is emptied when that ends.
pub const SLOT: &str = "night";
pub const TITLE: &str = "scenes/title.json";
const NIGHT: &str = "scenes/night.json";

pub fn open(soundtrack: Res<Soundtrack>, mut score: ResMut<Score>) {
    if !soundtrack.music.is_none() {
        audio::cross_fade(soundtrack.music, 1.0);
    }
    if let Some(so_far) = scenes::argument() {
        *score = so_far;
    }
}

pub fn answer(clicks: Events<OnClick>, score: Res<Score>) {
    for click in &clicks {
        match click.name.as_str() {
            "Start" if saves::exists(SLOT) => ask("A new shift ends the saved night.", NIGHT),
            "Start" => _ = scenes::switch_all(NIGHT),
            "Continue" => _ = saves::load(SLOT),
            "Resume" => _ = scenes::pop(),
            // The save holds this menu too, so the night goes on only when the player is ready.
            "Save" => saves::save_with(SLOT, &*score),
            "GiveUp" => ask("Giving up ends this night.", TITLE),
            "Keep" => named("Warning").despawn(),
            "Title" => _ = scenes::switch_all(TITLE),
            "Quit" => game::quit(),
            _ => {}
        }
        if let Some(Discard { then }) = click.entity.get() {
            saves::delete(SLOT);
            scenes::switch_all(&then);
        }
    }
}

pub fn withdraw_warning(_shown: Single<&Discard>) {
    if input::action("MenuBack").just_pressed {
        named("Warning").despawn();
    }
}

fn ask(warning: &str, then: &str) {
    let panel = spawn_prefab("prefabs/warning.json");
    let part = |name| panel.find_below(name).expect("a warning has all its parts");
    ui::set_text(part("Text"), warning);
    part("Discard").insert(Discard { then: then.into() });
}
