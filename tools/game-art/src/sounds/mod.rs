//! The effects and music of both games, from a small synthesiser and sequencer.
//!
//! Effects keep to the notes C, D, E, G and A, and every piece is in a key that has those five, so that any effect is
//! in tune with any piece.

mod clip;
mod drums;
mod effects;
mod encode;
mod music;
mod noise;
mod pitch;
mod sequencer;
#[cfg(test)]
mod tests;
mod tone;

use clip::Clip;

/// Samples a second: half the mixer's rate, and room enough for sounds this soft.
const RATE: usize = 24_000;

struct Sound {
    /// From `guests`.
    path: String,
    clip: Clip,
}

pub(crate) fn files() -> Vec<crate::File> {
    let effects = effects::all().into_iter().map(|sound| (sound.path, encode::wav(&sound.clip)));
    let music = music::all().into_iter().map(|sound| (sound.path, encode::flac(&sound.clip)));
    effects.chain(music).collect()
}
