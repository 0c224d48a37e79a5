//! Steering on one thread.

mod system;

caffeine_sdk::guest!(|app| {
    app.system(system::steer);
});
