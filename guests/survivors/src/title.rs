//! The title: the saved night, the best one, and the mods.

use crate::ending::{self, Score};
use crate::menus::SLOT;
use caffeine_sdk::prelude::*;
use mods::Status;

/// On the checkbox of a mod, which has that mod's name.
#[derive(Component, Clone, Copy, Default)]
pub struct ModSwitch;

pub fn fill_in(mut score: ResMut<Score>) {
    *score = ending::best().unwrap_or_default();
    if let Some(saved) = saves::summary::<Score>(SLOT) {
        let (button, seconds) = (named("Continue"), saved.seconds as u32);
        let clock = format!("{}:{:02}", seconds / 60, seconds % 60);
        ui::set_text(button, format!("Continue from {clock}"));
        ui::set_visible(button, true);
    }
    for found in mods::list() {
        let switch = ui::checkbox(&found.name, found.status == Status::On);
        switch.with(ModSwitch).under(named("Mods")).spawn();
    }
    tell_of_broken_mods();
}

pub fn switch_mods(changes: Events<OnValueChanged>) {
    for change in changes.iter().filter(|it| it.entity.has::<ModSwitch>()) {
        mods::set_enabled(&change.name, change.value != 0.0);
    }
}

/// The notice says what a mod does when the player comes to its checkbox.
pub fn describe_mods(moves: Events<OnFocus>) {
    for to in moves
        .iter()
        .filter(|it| it.gained && it.entity.has::<ModSwitch>())
    {
        if let Some(found) = mods::list().iter().find(|it| to.name == it.name.as_str()) {
            notify(trouble(found).unwrap_or_else(|| found.description.clone()));
        }
    }
}

pub fn report_failures(loads: Events<OnLoadFailed>, changes: Events<OnModsChanged>) {
    if !changes.is_empty() {
        tell_of_broken_mods();
    }
    if loads.iter().any(|load| load.name == SLOT) {
        notify("The saved night could not be loaded.");
    }
}

fn tell_of_broken_mods() {
    if let Some(trouble) = mods::list().iter().find_map(trouble) {
        notify(trouble);
    }
}

fn trouble(of: &mods::Info) -> Option<String> {
    matches!(of.status, Status::Skipped | Status::Failed)
        .then(|| format!("{} cannot run: {}", of.name, of.reason))
}

fn notify(text: impl AsRef<str>) {
    ui::set_text(named("Notice"), text);
}
