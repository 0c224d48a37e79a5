//! The roastery: pistons and an anvil, in D minor.

use super::{BRASS, CHOPS, HARD_BASS, HARP, LEAD, PAD, SPARKS};
use crate::sounds::sequencer::Part::Drums;
use crate::sounds::sequencer::{Section, Song};

pub(super) const SONG: Song =
    Song { tempo: 132.0, beats_in_bar: 4, swing: 0.5, echo: (0.75, 0.2), sections: &[VERSE, BRIDGE, BREAK] };

const VERSE: Section = Section {
    chords: "Dm Dm Bb C Dm Dm Gm A",
    parts: &[
        (
            BRASS,
            0.85,
            "D5 . D5 F5 . D5 A5 - | G5 F5 . E5 F5 - D5 . | D5 . D5 F5 . D5 Bb5 - | A5 G5 . F5 G5 - E5 . |
             D5 . D5 F5 . A5 D6 - | C6 A5 . G5 A5 - F5 . | G5 - Bb5 - A5 G5 F5 G5 | E5 - - C#5 - - A4 .",
        ),
        (CHOPS, 0.36, ". 012 . . 012 . . 012"),
        (HARD_BASS, 1.1, "1 . 1 1 8 . 1 . 1 . 1 1 8 . 5 ."),
        (Drums, 0.8, "k h ks h k h ks a | k h ks h k a ks a"),
    ],
};

const BRIDGE: Section = Section {
    chords: "Bb C Am Dm Gm Bb Asus4 A",
    parts: &[
        (
            LEAD,
            0.85,
            "F5 - - - - - D5 F5 | G5 - - - - - E5 G5 | A5 - - C6 - - A5 G5 | F5 - - E5 D5 - - . |
             Bb5 - - A5 - - G5 - | F5 - - G5 - - Bb5 - | A5 - - - D5 - E5 - | C#5 - E5 - A5 - . .",
        ),
        (HARP, 0.4, "0 1 2 3 0 1 2 3 1 2 3 4 1 2 3 2"),
        (HARD_BASS, 1.0, "1 8 1 8 1 8 5 8"),
        (Drums, 0.75, "k o ks h k o ks h"),
    ],
};

const BREAK: Section = Section {
    chords: "Dm Dm Bb A",
    parts: &[
        (SPARKS, 0.5, "0 . 2 . 1 . 3 0 . 2 . 1 3 . 2 ."),
        (PAD, 0.2, "012"),
        (HARD_BASS, 1.1, "1 . . 1 . . 8 . 1 . . 1 . . 5 8"),
        (Drums, 0.85, "kc . a . k a . a | k . a . k a . a | k h a h k a h a | k . s . k . s . s . s s t . t t"),
    ],
};
