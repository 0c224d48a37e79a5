//! A mod that looks at its events on every tick, and finds none.

use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(mourn);
});

fn mourn(deaths: Events<OnDeath>) {
    deaths.iter().for_each(|death| death.killer.despawn());
}
