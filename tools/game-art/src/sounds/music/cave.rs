//! The caves: slow bells and drips in a long echo, in A minor.

use super::{BELLS, FLUTE, HARP, PAD, ROUND_BASS, SPARKS};
use crate::sounds::sequencer::Part::Drums;
use crate::sounds::sequencer::{Section, Song};

pub(super) const SONG: Song =
    Song { tempo: 96.0, beats_in_bar: 4, swing: 0.5, echo: (0.75, 0.4), sections: &[VERSE, BRIDGE] };

const VERSE: Section = Section {
    chords: "Am Am Fmaj7 Fmaj7 Dm7 Em7 Am Am",
    parts: &[
        (
            BELLS,
            0.9,
            "E5 - - - - - A5 - | B5 - C6 - B5 - E5 - | A5 - - - - - E5 - | C5 - - - . . . . |
             D5 - - - F5 - A5 - | G5 - - - E5 - D5 - | E5 - - - - - B4 C5 | A4 - - - . . . .",
        ),
        (HARP, 0.35, "0 . 2 1 . 3 2 ."),
        (PAD, 0.13, "012"),
        (SPARKS, 0.22, ". | . | . | . . . . 4 . 2 ."),
        (ROUND_BASS, 0.7, "1 - - - - - 5 -"),
        (Drums, 0.55, "k . . k . . w . | k . . . . w . ."),
    ],
};

const BRIDGE: Section = Section {
    chords: "Fmaj7 G Em7 Am Dm7 Fmaj7 Esus4 E",
    parts: &[
        (
            FLUTE,
            0.6,
            "A4 - C5 - E5 - - - | D5 - - B4 G4 - - - | G4 - B4 - D5 - - E5 | C5 - - B4 A4 - - - |
             F5 - - - E5 - D5 - | E5 - - - C5 - A4 - | B4 - - - A4 - - - | G#4 - - - B4 - - -",
        ),
        (SPARKS, 0.25, ". 2 . 1 . 3 . . | . 3 . 2 . 0 . ."),
        (PAD, 0.15, "012"),
        (ROUND_BASS, 0.7, "1 - - 1 5 - - -"),
        (Drums, 0.55, "k . b k w . b . | k . b . w . t t"),
    ],
};
