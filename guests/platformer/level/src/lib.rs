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

/// Priorities between the engine's `movement` and `animation`.
const AFTER_MOVING: i32 = 160;
const LOOKS: i32 = 180;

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

    app.system(pickups::collect).priority(AFTER_MOVING);
    app.system(spring::launch).priority(AFTER_MOVING);
    app.system(checkpoint::reach).priority(AFTER_MOVING);
    app.system(goal::arrive).priority(AFTER_MOVING);
    app.system(goal::celebrate).priority(AFTER_MOVING);
    app.system(enemies::stomp).priority(AFTER_MOVING);
    app.system(health::touch_hazards).priority(AFTER_MOVING);
    app.system(health::suffer).priority(AFTER_MOVING);

    app.system(looks::land).priority(LOOKS);
    app.system(looks::pose).priority(LOOKS);
    app.system(looks::blink).priority(LOOKS);
    app.system(looks::step).priority(LOOKS);
    app.system(effects::follow_on).priority(LOOKS);
    app.system(effects::unsquash).priority(LOOKS);
    app.system(hints::show).priority(LOOKS);
    app.system(view::look_ahead).priority(LOOKS);
});
