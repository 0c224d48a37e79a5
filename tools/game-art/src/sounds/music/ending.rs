//! The ending: a warm waltz, in F major.

use super::{BELLS, FLUTE, HARP, KEYS, PAD, REED, ROUND_BASS};
use crate::sounds::sequencer::Part::Drums;
use crate::sounds::sequencer::{Section, Song};

pub(super) const SONG: Song =
    Song { tempo: 104.0, beats_in_bar: 3, swing: 0.5, echo: (1.0, 0.22), sections: &[VERSE, CLOSE] };

const VERSE: Section = Section {
    chords: "F Am Bb F Gm7 Dm Bb C",
    parts: &[
        (
            BELLS,
            1.0,
            "A4 - C5 - F5 - | E5 - - - C5 - | D5 - F5 - Bb5 - | A5 - - - - - |
             G5 - - A5 Bb5 - | A5 - F5 - D5 - | F5 - - E5 D5 - | C5 - - - . .",
        ),
        (KEYS, 0.26, ". . 012 . 012 ."),
        (PAD, 0.1, "012"),
        (ROUND_BASS, 0.9, "1 - . | 1 - 5"),
        (Drums, 0.5, "k b b"),
    ],
};

const CLOSE: Section = Section {
    chords: "Bb C Am Dm Gm7 C7 F F",
    parts: &[
        (
            REED,
            0.7,
            "D5 - F5 - D6 - | C6 - - - G5 - | A5 - C6 - E5 - | F5 - - G5 A5 - |
             Bb5 - - A5 G5 - | E5 - G5 - - E5 | F5 - - - - - | . . . . C5 Bb4",
        ),
        (FLUTE, 0.3, "Bb4 - D5 | E5 - C5 | C5 - A4 | A4 - D5 | D5 - Bb4 | G4 - Bb4 | A4 | ."),
        (HARP, 0.45, "0 1 2 3 2 1"),
        (PAD, 0.1, "012"),
        (ROUND_BASS, 0.8, "1 - 5"),
        (Drums, 0.5, "k . b . b b"),
    ],
};
