//! From tick 40 on, it keeps a count in a static, in the place that `hoard.txt` names.

use caffeine_sdk::prelude::*;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

#[derive(Component, Clone, Copy, Default)]
struct Purse {
    coins: u32,
}

#[derive(Event, Clone, Copy, Default)]
struct Tip {
    coins: u32,
}

guest!(|app| {
    app.on_start(|| (0..10).for_each(|_| _ = spawn(Purse::default())));
    app.system(earn);
    app.system(tax).parallel();
    app.system(tip);
    app.system(
        |mut count: State<u32>, mut camera: ResMut<Camera2D>| match time().tick {
            ..50 => *count += hoard("private"),
            _ => camera.position.x = *count as f32,
        },
    );
    app.system(|| saves::save("always"));
});

fn hoard(place: &str) -> u32 {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let hoards = time().tick >= 40 && assets::read_text("hoard.txt").unwrap() == place;
    if hoards {
        COUNT.fetch_add(1, Relaxed)
    } else {
        1
    }
}

fn earn(purses: Query<&mut Purse>, tips: Events<Tip>) {
    let coins = hoard("static") + tips.iter().map(|tip| tip.coins).sum::<u32>();
    purses.for_each(|purse| purse.coins += coins);
}

fn tax(purses: Query<&mut Purse>) {
    let coins = hoard("parallel");
    purses.for_each(|purse| purse.coins ^= coins);
}

fn tip() {
    publish(Tip {
        coins: hoard("event"),
    });
}
