//! The title of Night Shift: a drowsy shuffle, in E minor.

use super::{BELLS, FLUTE, HARP, KEYS, PAD, ROUND_BASS};
use crate::sounds::sequencer::Part::Drums;
use crate::sounds::sequencer::{Section, Song};

pub(super) const SONG: Song =
    Song { tempo: 90.0, beats_in_bar: 4, swing: 0.6, echo: (1.0, 0.27), sections: &[VERSE, BRIDGE] };

const VERSE: Section = Section {
    chords: "Em7 Cmaj7 Am7 Bm7 Em7 Cmaj7 Am7 B7",
    parts: &[
        (
            BELLS,
            0.9,
            ". B4 E5 G5 F#5 - D5 E5 | - - B4 - - - . . | . A4 C5 E5 G5 - E5 D5 | - - F#5 - - - . . |
             . B4 E5 G5 B5 - A5 G5 | - - E5 - - - . . | . C5 E5 G5 A5 - G5 E5 | D#5 - - F#5 - - . .",
        ),
        (KEYS, 0.27, "0123 - - - - 0123 - -"),
        (ROUND_BASS, 0.9, "1 - - 1 . 5 8 5 | 1 - - - . 1 5 -"),
        (Drums, 0.7, "k h w h . kh w h | k h w kh . h w b"),
    ],
};

const BRIDGE: Section = Section {
    chords: "Cmaj7 D Am7 B7",
    parts: &[
        (FLUTE, 0.65, "G5 - - E5 B5 - - G5 | A5 - - F#5 D5 - - . | E5 - G5 - C5 - E5 - | F#5 - - - D#5 - B4 -"),
        (HARP, 0.4, "0 1 2 3 4 3 2 1"),
        (PAD, 0.11, "0123"),
        (ROUND_BASS, 0.85, "1 - - 5 8 - 5 -"),
        (Drums, 0.6, "k h s h k kh s h"),
    ],
};
