//! The fight: a gallop against sleep, in A minor.

use super::{BRASS, CHOPS, HARD_BASS, HARP, LEAD, PAD, REED, SPARKS};
use crate::sounds::sequencer::Part::Drums;
use crate::sounds::sequencer::{Section, Song};

pub(super) const SONG: Song =
    Song { tempo: 150.0, beats_in_bar: 4, swing: 0.5, echo: (0.75, 0.2), sections: &[VERSE, ANSWER, BRIDGE, BREAK] };

const VERSE: Section = Section {
    chords: "Am Am F G Am Am F E",
    parts: &[
        (
            BRASS,
            0.8,
            "A4 - - E5 - - D5 E5 | C5 - B4 C5 A4 - . . | A4 - - F5 - - E5 F5 | D5 - C5 D5 B4 - G4 . |
             A4 - - E5 - - G5 A5 | - - G5 E5 C5 - D5 E5 | F5 - E5 - C5 - A4 C5 | B4 - - G#4 - - E4 .",
        ),
        (CHOPS, 0.34, "012 . . 012 . . 012 ."),
        (HARD_BASS, 1.1, "1 1 8 1 1 8 1 5"),
        (Drums, 0.8, "k h s h k kh s h"),
    ],
};

const ANSWER: Section = Section {
    chords: "Am Am F G Am C Dm,E Am",
    parts: &[
        (
            LEAD,
            0.85,
            "A5 - - E5 - - A5 B5 | C6 - B5 A5 E5 - . . | A5 - - F5 - - A5 C6 | B5 - A5 G5 D5 - . . |
             A5 - - E5 - - A5 B5 | C6 - B5 C6 G5 - E5 G5 | F5 - D5 F5 E5 - G#5 B5 | A5 - - - . . . .",
        ),
        (HARP, 0.4, "0 2 1 3 0 2 1 3 0 2 1 3 4 3 2 1"),
        (HARD_BASS, 1.1, "1 - 1 1 8 - 1 1 1 - 1 1 8 - 5 5"),
        (Drums, 0.8, "k h ks h k h ks h | k h ks h k h ks o | k h ks h k h ks h | k h ks h k s s t"),
    ],
};

const BRIDGE: Section = Section {
    chords: "F G Em Am Dm G C E",
    parts: &[
        (
            REED,
            0.75,
            "C5 - - - F5 - A5 - | G5 - - - - - D5 - | B4 - - - E5 - G5 - | E5 - - - - - C5 E5 |
             F5 - - E5 - - D5 - | D5 - - G5 - - F5 - | E5 - - G5 - - C6 - | B5 - - - G#5 - E5 -",
        ),
        (PAD, 0.16, "012"),
        (SPARKS, 0.2, "3 2 1 3 2 1 3 2"),
        (HARD_BASS, 1.05, "1 8 1 8 1 8 5 8"),
        (Drums, 0.75, "k . h k s . h h"),
    ],
};

const BREAK: Section = Section {
    chords: "Am G F E",
    parts: &[
        (HARP, 0.65, "3 1 2 0 3 1 2 0 4 2 3 1 4 2 3 1"),
        (PAD, 0.18, "012"),
        (HARD_BASS, 1.1, "1 - - 1 - - 1 8"),
        (Drums, 0.85, "kc . . k . . t . | k . . k . . t t | k h s k h s k h | k . s . k . s . s . s s s s t t"),
    ],
};
