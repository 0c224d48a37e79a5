//! The menu over a paused level, whose title is its argument.

use crate::{Menu, Page, go_to_title, named, wants_back};
use caffeine_sdk::prelude::*;
use shared::{SLOT, palette};

fn level_title() -> String {
    scenes::argument().unwrap_or_default()
}

pub fn fill_in() {
    ui::set_text(named("Notice"), &level_title());
}

pub fn choose(clicks: Events<OnClick>, menu: Res<Menu>) {
    if menu.page != Page::Pause {
        return;
    }
    if clicks.on("Resume") || wants_back() || input::action("Pause").just_pressed {
        scenes::pop();
    }
    if clicks.on("Restart") {
        scenes::switch_all(&scenes::stack()[0]).fade(0.6, palette::INK);
    }
    if clicks.on("Save and quit") {
        saves::save_below_with(SLOT, &level_title());
    }
}

/// Quits only once the game is safe on the disk.
pub fn leave(saves: Events<OnSaved>) {
    for save in &saves {
        if save.error.is_empty() {
            go_to_title();
        } else {
            ui::set_text(named("Notice"), &format!("Not saved: {}", save.error));
        }
    }
}
