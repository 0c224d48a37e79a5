use caffeine_sdk::prelude::*;
use wasip2::clocks::monotonic_clock;

const YEAR: u64 = 365 * 24 * 3600 * 1_000_000_000;

guest!(|app| {
    app.system(sleep);
});

fn sleep() {
    let before = monotonic_clock::now();
    monotonic_clock::subscribe_duration(YEAR).block();
    let slept = monotonic_clock::now() - before;
    assert!(slept >= YEAR, "woke after {slept} ns");
}
