//! Names of notes and chords. A pitch is in semitones, with middle C (`C4`) at 60.

/// The semitones above C of the letter and sharp or flat that `name` starts with, and the rest of it.
fn letter(name: &str) -> (i32, &str) {
    let natural = "C D EF G A B".find(&name[..1]).unwrap_or_else(|| panic!("{name} starts with no note")) as i32;
    match name.as_bytes().get(1) {
        Some(b'#') => (natural + 1, &name[2..]),
        Some(b'b') => (natural - 1, &name[2..]),
        _ => (natural, &name[1..]),
    }
}

/// The pitch of a name such as `F#5`.
pub(super) fn note(name: &str) -> i32 {
    let (semitones, octave) = letter(name);
    semitones + 12 * (octave.parse::<i32>().unwrap_or_else(|_| panic!("{name} has no octave")) + 1)
}

pub(super) fn hertz(pitch: i32) -> f32 {
    440.0 * ((pitch - 69) as f32 / 12.0).exp2()
}

pub(super) struct Chord {
    /// Semitones above C.
    root: i32,
    /// Semitones above the root.
    intervals: &'static [i32],
}

impl Chord {
    /// From a name such as `Bbmaj7`.
    pub(super) fn named(name: &str) -> Self {
        let (root, kind) = letter(name);
        let intervals: &[i32] = match kind {
            "" => &[0, 4, 7],
            "m" => &[0, 3, 7],
            "7" => &[0, 4, 7, 10],
            "m7" => &[0, 3, 7, 10],
            "maj7" => &[0, 4, 7, 11],
            "sus4" => &[0, 5, 7],
            _ => panic!("{name} is no chord"),
        };
        Self { root, intervals }
    }

    /// Its root (`1`), third (`3`), fifth (`5`) or octave (`8`), with the root as low as `floor` lets it be.
    pub(super) fn degree(&self, degree: char, floor: i32) -> i32 {
        let interval = match degree {
            '1' => 0,
            '3' => self.intervals[1],
            '5' => self.intervals[2],
            '8' => 12,
            _ => panic!("{degree} is no degree"),
        };
        floor + (self.root - floor).rem_euclid(12) + interval
    }

    /// Its notes from `floor` upwards. Chords that are all taken from one floor move by small steps.
    pub(super) fn notes(&self, floor: i32) -> impl Iterator<Item = i32> {
        (floor..).filter(|pitch| self.intervals.contains(&(pitch - self.root).rem_euclid(12)))
    }
}
