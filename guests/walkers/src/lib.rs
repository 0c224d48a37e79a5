//! A rabbit with a lantern, in a crowd of them. Walk with the left stick or WASD, and wave with Space.
//!
//! The player and the crowd only say where they wish to go. `walker` moves both, and `art/walker.machine.json` turns
//! their speed into a blend of clips. The engine's `tools/walker-art` writes the models.

mod crowd;
mod dust;
mod gait;
mod meadow;
mod obstacles;
mod player;
mod walker;

use caffeine_sdk::prelude::*;

guest!(|app| {
    app.on_start(meadow::plant);
    app.on_start(crowd::gather);
    app.system(player::orbit);
    app.system(player::pilot);
    app.system(crowd::wander);
    app.system(crowd::notice);
    app.system(crowd::wave_back);
    app.system(walker::walk);
    app.system(obstacles::keep_apart);
    app.system(walker::blink);
    app.system(dust::raise);
    app.system(dust::settle);
});
