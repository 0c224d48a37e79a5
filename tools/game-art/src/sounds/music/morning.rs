//! The title of Bean Run: a coffee shop's easy swing, in C major.

use super::{KEYS, LEAD, REED, ROUND_BASS, SPARKS};
use crate::sounds::sequencer::Part::Drums;
use crate::sounds::sequencer::{Section, Song};

pub(super) const SONG: Song =
    Song { tempo: 116.0, beats_in_bar: 4, swing: 0.62, echo: (1.0, 0.18), sections: &[VERSE, BRIDGE] };

const VERSE: Section = Section {
    chords: "Cmaj7 Am7 Dm7 G7 Em7 Am7 Dm7,G7 C",
    parts: &[
        (
            REED,
            0.8,
            "E5 - G5 - E5 D5 C5 D5 | E5 - - C5 - A4 - . | F5 - A5 - F5 E5 D5 E5 | D5 - - B4 - G4 - . |
             G5 - B5 - G5 E5 D5 E5 | C6 - - A5 - E5 - G5 | F5 - E5 D5 - B4 - D5 | C5 - - - . . E5 G5",
        ),
        (KEYS, 0.26, "0123 - . 0123 . . . . | . 0123 - . 0123 - . ."),
        (ROUND_BASS, 0.95, "1 - 5 - 8 - 5 - | 1 - 3 - 5 - 3 5"),
        (Drums, 0.9, "kh . wh h kh . wh h"),
    ],
};

const BRIDGE: Section = Section {
    chords: "Fmaj7 G Em7 A7 Dm7 Em7 Fmaj7 G7",
    parts: &[
        (
            LEAD,
            0.8,
            "A5 - - - - G5 F5 A5 | G5 - - D5 - - . D5 | G5 - - - - E5 D5 G5 | E5 - - C#5 - - . A4 |
             D5 E5 F5 A5 - - F5 - | E5 - G5 B5 - - G5 - | A5 - C6 - A5 - F5 - | G5 - - - F5 - D5 -",
        ),
        (KEYS, 0.24, "0123 - - 0123 - - 0123 ."),
        (SPARKS, 0.25, ". | . . . . 0 1 2 3"),
        (ROUND_BASS, 0.95, "1 3 5 3"),
        (Drums, 0.75, "kh . sh h kh k sh h | kh . sh h kh . sh o"),
    ],
};
