use caffeine_sdk::prelude::*;
use std::hint::black_box;

guest!(|app| {
    app.system(spin);
});

fn spin() {
    loop {
        black_box(());
    }
}
