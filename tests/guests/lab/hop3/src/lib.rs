//! `hop` with a higher jump.

#[path = "../../hop/src/leap.rs"]
mod leap;

use caffeine_sdk::prelude::*;

const SPEED: f32 = 20.0;

#[derive(Component, Clone, Copy, Default)]
struct Leap {
    jumps: u32,
    resumes: u32,
    peak: f32,
    bonus: f32,
    gain: f32,
}

guest!(|app| {
    app.on_resume(leap::resume);
    app.system(leap::leap);
});
