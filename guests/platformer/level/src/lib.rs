//! The levels. Each is a Tiled map, whose objects become the prefabs that their classes name.
//!
//! Before physics, the hero and all else choose their velocities. After it, they answer to what they have met.

mod biscuit;
mod checkpoint;
mod effects;
mod enemies;
mod goal;
mod health;
mod hero;
mod hints;
mod level;
mod looks;
mod pickups;
mod shuttle;
mod spring;
mod tuning;
mod vent;
mod view;

use caffeine_sdk::prelude::*;

guest!(|app| {
    app.on_start(shared::music::play);
    app.on_start(view::set_up);
    app.on_first_tick(level::begin);
    app.on_first_tick(pickups::stagger);

    app.system(level::keep_time);
    app.system(level::pause);
    app.system(hero::run);
    app.system(hero::jump);
    app.system(enemies::patrol);
    app.system(shuttle::glide);
    app.system(biscuit::crumble);
    app.system(vent::blow);
    app.system(checkpoint::respawn);

    app.with_priority(priority::AFTER_MOVEMENT, |app| {
        app.system(pickups::collect);
        app.system(spring::launch);
        app.system(checkpoint::reach);
        app.system(goal::arrive);
        app.system(goal::celebrate);
        app.system(enemies::stomp);
        app.system(health::touch_hazards);
        app.system(health::suffer);

        app.system(looks::land);
        app.system(looks::pose);
        app.system(looks::blink);
        app.system(looks::step);
        app.system(effects::unsquash);
        app.system(hints::show);
        app.system(view::look_ahead);
    });
});
