//! `hop` with one more field, which refuses to take over before the first jump.

#[path = "../../hop/src/leap.rs"]
mod leap;

use caffeine_sdk::prelude::*;

const SPEED: f32 = 10.0;

#[derive(Component, Clone, Copy)]
struct Leap {
    jumps: u32,
    resumes: u32,
    peak: f32,
    bonus: f32,
    gain: f32,
    gloss: f32,
}

impl Default for Leap {
    fn default() -> Self {
        Self {
            jumps: 0,
            resumes: 0,
            peak: 0.0,
            bonus: 0.0,
            gain: 0.0,
            gloss: 7.0,
        }
    }
}

guest!(|app| {
    app.on_resume(|flight: State<leap::Flight>| assert!(flight.jumps > 0, "only after a jump"));
    app.on_resume(leap::resume);
    app.system(leap::leap);
});
