//! Steering on the job pool.

#[path = "../../steer/src/system.rs"]
mod system;

caffeine_sdk::guest!(|app| {
    app.system(system::steer).parallel();
});
