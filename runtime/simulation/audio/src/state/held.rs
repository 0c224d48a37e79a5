//! Keeps the sounds of voices in memory.

use caffeine_assets::{Assets, Counts};
use caffeine_schema::Asset;

use super::Voice;

/// The sounds that a game's voices have in use.
pub struct Held {
    counts: Counts,
    sounds: Vec<Asset>,
}

impl Held {
    /// None.
    pub fn new(assets: Assets) -> Self {
        Self { counts: Counts::new(assets), sounds: Vec::new() }
    }

    /// Holds the sounds of these voices, and lets go of all others.
    pub fn follow<'a>(&mut self, voices: impl Iterator<Item = &'a Voice>) {
        let before = self.sounds.len();
        self.sounds.extend(voices.map(Voice::sound));
        self.sounds[before..].iter().for_each(|&sound| self.counts.add(sound));
        self.sounds.drain(..before).for_each(|sound| self.counts.remove(sound));
        self.counts.apply();
    }
}
