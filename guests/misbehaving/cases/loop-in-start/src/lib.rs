use caffeine_sdk::prelude::*;
use std::hint::black_box;

guest!(|app| {
    app.on_start(spin);
});

fn spin() {
    loop {
        black_box(());
    }
}
