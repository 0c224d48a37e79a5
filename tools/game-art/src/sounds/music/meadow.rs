//! The meadow: a bright skip, in G major.

use super::{CHOPS, FLUTE, HARP, LEAD, PAD, REED, ROUND_BASS};
use crate::sounds::sequencer::Part::Drums;
use crate::sounds::sequencer::{Section, Song};

pub(super) const SONG: Song =
    Song { tempo: 144.0, beats_in_bar: 4, swing: 0.5, echo: (0.75, 0.17), sections: &[VERSE, ANSWER, BRIDGE] };

const VERSE: Section = Section {
    chords: "G G C G Em C Am D",
    parts: &[
        (
            LEAD,
            0.9,
            "D5 . G5 . B5 - A5 G5 | A5 B5 - G5 - - D5 . | E5 . G5 . C6 - B5 A5 | B5 - G5 D5 - - . . |
             E5 . G5 . B5 - A5 G5 | E5 G5 - E5 - - C5 . | A4 C5 E5 A5 - G5 E5 G5 | F#5 - - D5 - - . .",
        ),
        (CHOPS, 0.36, ". 012 . 012 . 012 . 012"),
        (ROUND_BASS, 1.1, "1 . 5 . 8 . 5 . | 1 . 5 . 8 5 3 5"),
        (Drums, 0.75, "k h s h k h s h | k h s h k kh s h"),
    ],
};

const ANSWER: Section = Section {
    chords: "G G C G Em C Am,D G",
    parts: &[
        (
            LEAD,
            0.9,
            "D5 . G5 . B5 - A5 G5 | A5 B5 - D6 - - B5 . | C6 . B5 . A5 - G5 E5 | D5 - G5 B5 - - . . |
             B5 . A5 . G5 - F#5 G5 | E5 G5 - C6 - - G5 . | A5 - E5 G5 F#5 - D5 F#5 | G5 - - - . . . .",
        ),
        (
            FLUTE,
            0.35,
            "B4 - - D5 | - - B4 - | E5 - C5 - | B4 - D5 - |
             G4 - B4 - | C5 - E5 - | C5 - A4 - | B4 - . .",
        ),
        (CHOPS, 0.33, ". 012 . 012 . 012 . 012"),
        (ROUND_BASS, 1.1, "1 . 5 . 8 . 5 . | 1 . 5 1 8 . 5 ."),
        (Drums, 0.75, "k h s h k h s h | k h s h k kh s h | k h s h k h s h | k h s h k s t t"),
    ],
};

const BRIDGE: Section = Section {
    chords: "C D Bm Em C D Am7 D7",
    parts: &[
        (
            REED,
            0.75,
            "E5 - - - G5 - C6 - | A5 - - - F#5 - D5 - | D5 - - - F#5 - B5 - | G5 - - F#5 E5 - - . |
             E5 - G5 - C6 - E6 - | D6 - - A5 - - F#5 - | G5 - E5 - C5 - E5 G5 | A5 - - - F#5 E5 D5 C5",
        ),
        (HARP, 0.5, "0 1 2 3 4 3 2 1"),
        (PAD, 0.13, "012"),
        (ROUND_BASS, 0.9, "1 - - 1 5 - 8 -"),
        (Drums, 0.7, "k . h k s . h . | k . h k s . h o"),
    ],
};
