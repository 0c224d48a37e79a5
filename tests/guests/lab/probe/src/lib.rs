//! Uses every part of the SDK, one cue at a time. A failed assertion is a fault, which the test sees.

mod entities;
mod messages;
mod outside;
mod parallel;
#[path = "../../script.rs"]
mod script;

caffeine_sdk::guest!(|app| {
    entities::add(app);
    messages::add(app);
    outside::add(app);
    parallel::add(app);
});
