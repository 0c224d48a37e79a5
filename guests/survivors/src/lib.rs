//! Night Shift: a barista holds off the hordes of sleep from midnight until six.
//!
//! Mods hook on to its events: [`weapons::Fire`], [`damage::Damage`], [`damage::Landed`],
//! [`damage::Woken`] and [`inventory::Gained`].

mod bosses;
mod damage;
mod data;
mod ending;
mod hero;
mod horde;
mod hud;
mod inventory;
mod level_up;
mod menus;
mod numbers;
mod pause;
mod pickups;
mod shots;
mod title;
mod view;
mod waves;
mod weapons;

use caffeine_sdk::prelude::*;

/// The layers of colliders, as the prefabs have them.
mod layers {
    pub const HERO: u32 = 1 << 0;
    pub const ENEMIES: u32 = 1 << 1;
}

/// Damage is dealt at the default priority of 75, and lands at this one. A mod that edits it in
/// between sees every hit, those of other mods too.
const OUTCOME: i32 = 85;

guest!(|app| {
    app.on_start(load_ahead);
    app.on_start(menus::open);
    app.on_start(waves::gather_crowd);

    app.system(hero::walk);
    app.system(hero::recover);
    app.system(horde::steer).parallel();
    app.system(horde::bite);
    app.system(weapons::trigger);
    app.system(weapons::launch);
    app.system(shots::fly);
    app.system(shots::strike);
    app.system(pickups::attract);
    app.system(pickups::collect);
    app.system(level_up::choose).always();

    app.with_priority(OUTCOME, |app| {
        // Enemies come and go after every search for them, so that one index serves the whole tick.
        app.system(waves::advance);
        app.system(damage::land);
        app.system(pickups::leave);
        app.system(numbers::show);
        app.system(level_up::offer);
        app.system(ending::judge);
    });

    app.system(numbers::float);
    app.system(bosses::show_health);
    app.system(view::frame);
    app.system(hud::show_inventory);
    app.system(hud::dim_idle_slots);
    app.system(hud::fade_banner);

    // The level-up menu stops the time, and the player may want to leave there too.
    app.system(pause::pause).always();
    app.system(menus::answer);
    app.in_scenes("scenes/title.json", |app| {
        app.on_start(title::fill_in);
        app.system(title::switch_mods);
        app.system(title::describe_mods);
        app.system(title::report_failures);
    });
    app.in_scenes("scenes/pause.json", |app| {
        app.on_start(pause::show_volume);
        app.system(pause::change_volume);
        app.system(pause::back_out);
        app.system(pause::leave_once_saved);
    });
    // After `back_out`, which must still see the warning.
    app.system(menus::withdraw_warning);
});

/// A sound that is not in memory holds up the tick that first plays it.
fn load_ahead() {
    for name in assets::list("sounds").unwrap_or_default() {
        assets::load(&format!("sounds/{name}"));
    }
}
