//! A mod that notes what it sees of `hats`, which is `modder`, if that is there.

use caffeine_sdk::prelude::*;

#[derive(Component, Clone, Copy, Default)]
#[caffeine(view = "hats.Hat")]
struct Hat;

#[derive(Resource, Clone, Copy, Default)]
#[caffeine(view = "hats.Stock")]
struct Stock {
    hats: u32,
}

#[derive(Event, Clone, Copy, Default)]
#[caffeine(view = "hats.OnTipped")]
struct OnTipped;

#[derive(Resource, Clone, Copy, Default)]
struct Seen {
    counts: [u32; 3],
}

guest!(|app| {
    app.system(look).after("hats.obey");
});

fn look(hats: Query<&Hat>, stock: Res<Stock>, tips: Events<OnTipped>, mut seen: ResMut<Seen>) {
    seen.counts = [hats.count() as u32, stock.hats, tips.len() as u32];
}
