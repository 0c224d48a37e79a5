use caffeine_sdk::prelude::*;
use std::hint::black_box;

#[derive(Component, Clone, Copy, Default)]
struct Mote;

guest!(|app| {
    app.on_start(|| (0..3 * 4096).for_each(|_| _ = spawn(Mote)));
    app.system(spin).parallel();
});

fn spin(_: Query<&Mote>) {
    loop {
        black_box(());
    }
}
