use caffeine_sdk::prelude::*;
use std::hint::black_box;

guest!(|app| {
    app.system(leak);
});

fn leak() {
    black_box(vec![1_u8; 4 << 20].leak());
}
