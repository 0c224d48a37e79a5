//! A guest that looks at its events on every tick, and finds none.

use caffeine_sdk::prelude::*;

guest!(|app| {
    // Guests of one package share their systems' names, so the benchmark writes a number over these zeros.
    app.system(mourn).name("idle_000");
});

fn mourn(deaths: Events<OnDeath>) {
    deaths.iter().for_each(|death| death.killer.despawn());
}
