//! The levels that are done. They are in the session store, which outlasts a scene and is part of a saved game.

use caffeine_sdk::prelude::*;

const KEY: &str = "journey";

/// How one level went, or all of them.
#[state]
#[derive(Default)]
pub struct Score {
    pub title: String,
    pub sugar: u32,
    pub all_sugar: u32,
    pub seconds: f32,
    pub spills: u32,
}

pub fn scores() -> Vec<Score> {
    store::session().get(KEY).unwrap_or_default()
}

/// It takes the place of an earlier score of the same level.
pub fn add(score: Score) {
    let mut scores = scores();
    scores.retain(|earlier| earlier.title != score.title);
    scores.push(score);
    store::session().set(KEY, &scores);
}

pub fn forget() {
    store::session().remove(KEY);
}
