//! The music, in the notation of [`super::sequencer`], and the band that plays it.

mod cave;
mod ending;
mod fight;
mod meadow;
mod morning;
mod night;
mod roastery;

use super::Sound;
use super::sequencer::Part::{self, Bass, Harmony, Melody};
use super::sequencer::Song;
use super::tone::{CHIME, PULSE, SAW, SQUARE, TRIANGLE, Tone};

/// The mean level of every piece, in decibels.
const LEVEL: f32 = -24.0;

pub(super) const PIECES: [(&str, &str, Song); 7] = [
    ("platformer", "title", morning::SONG),
    ("platformer", "meadow", meadow::SONG),
    ("platformer", "cave", cave::SONG),
    ("platformer", "roastery", roastery::SONG),
    ("platformer", "ending", ending::SONG),
    ("survivors", "title", night::SONG),
    ("survivors", "fight", fight::SONG),
];

const LEAD: Part = Melody(Tone::held(PULSE));
const REED: Part = Melody(Tone { attack: 0.015, brightness: (0.85, 0.7), ..Tone::held(SQUARE) });
const BRASS: Part = Melody(Tone { attack: 0.012, ..Tone::held(SAW) });
const FLUTE: Part = Melody(Tone { attack: 0.035, release: 0.12, sustain: 0.75, ..Tone::held(TRIANGLE) });
const BELLS: Part = Melody(Tone { release: 0.3, brightness: (0.85, 0.4), ..Tone::plucked(CHIME, 0.55) });

const KEYS: Part = Harmony(Tone { release: 0.1, brightness: (0.7, 0.4), ..Tone::plucked(SAW, 0.5) }, "G3");
const CHOPS: Part = Harmony(Tone::plucked(SQUARE, 0.07), "B3");
const HARP: Part = Harmony(Tone::plucked(PULSE, 0.13), "A3");
const SPARKS: Part = Harmony(Tone::plucked(CHIME, 0.07), "E5");
const PAD: Part = Harmony(
    Tone { attack: 0.25, release: 0.35, sustain: 1.0, brightness: (0.45, 0.62), vibrato: 0.003, ..Tone::held(SAW) },
    "F3",
);

// Both have upper harmonics, so that a small speaker plays something of them.
const ROUND_BASS: Part = Bass(Tone { release: 0.04, brightness: (0.75, 0.5), vibrato: 0.0, ..Tone::held(PULSE) });
const HARD_BASS: Part =
    Bass(Tone { release: 0.025, sustain: 0.45, brightness: (1.0, 0.6), ..Tone::plucked(SAW, 0.08) });

pub(super) fn all() -> Vec<Sound> {
    let render = |(game, name, song): (&str, &str, Song)| {
        let clip = song.render();
        let change = LEVEL - clip.mean_level();
        Sound { path: format!("{game}/music/{name}.flac"), clip: clip.louder(change) }
    };
    PIECES.map(render).into()
}
