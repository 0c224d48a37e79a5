use caffeine_sdk::prelude::*;
use std::hint::black_box;

guest!(|app| {
    app.system(dive);
});

fn dive() {
    descend(0);
}

fn descend(depth: u64) -> u64 {
    if black_box(depth) == u64::MAX {
        return 0;
    }
    black_box(descend(depth + 1)) + 1
}
