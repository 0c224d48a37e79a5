use caffeine_sdk::prelude::*;
use std::hint::black_box;

guest!(|app| {
    app.system(think);
});

/// Each step waits for the last, so no processor takes under 15 ms.
fn think() {
    let step = |value: u64, _| (value ^ (value >> 7)).wrapping_mul(0x2545_f491_4f6c_dd1d);
    black_box((0..20_000_000).fold(black_box(1), step));
}
