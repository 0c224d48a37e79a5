//! Turns a score into a loop.
//!
//! A part is written as bars between `|`, which repeat to fill its section. The words of a bar share its time evenly:
//! `.` is a rest, `-` holds what came before, and any other word is played as its [`Part`] says.

use std::collections::HashMap;

use super::clip::{Clip, samples};
use super::drums;
use super::pitch::{Chord, note};
use super::tone::Tone;

/// The lowest pitch of a bass line: G1.
const BASS_FLOOR: i32 = 31;

pub(super) struct Song {
    /// Beats a minute.
    pub(super) tempo: f32,
    pub(super) beats_in_bar: usize,
    /// How far through a beat its second half starts: 0.5 is straight, and 0.67 is triplets.
    pub(super) swing: f32,
    /// The delay in beats and the feedback of the echo on melody and harmony.
    pub(super) echo: (f32, f32),
    pub(super) sections: &'static [Section],
}

pub(super) struct Section {
    /// One for each bar, or several with commas between them.
    pub(super) chords: &'static str,
    /// Who plays, with what gain, and what.
    pub(super) parts: &'static [(Part, f32, &'static str)],
}

#[derive(Clone, Copy)]
pub(super) enum Part {
    /// A word is the name of a note.
    Melody(Tone),
    /// Each digit of a word is a note of the chord, counted from 0 upwards from the named note.
    Harmony(Tone, &'static str),
    /// A word is a degree of the chord.
    Bass(Tone),
    /// Each letter of a word is a drum.
    Drums,
}

/// A word that is played. Its times are in bars, from the start of its section.
pub(super) struct Event {
    pub(super) word: &'static str,
    pub(super) start: f32,
    pub(super) end: f32,
}

impl Section {
    pub(super) fn bars(&self) -> usize {
        self.chords.split(' ').count()
    }

    fn chord_at(&self, bars: f32) -> Chord {
        let names: Vec<_> = self.chords.split(' ').nth(bars as usize).expect("a bar").split(',').collect();
        Chord::named(names[(bars.fract() * names.len() as f32) as usize])
    }

    pub(super) fn events(&self, score: &'static str) -> Vec<Event> {
        assert!(self.bars().is_multiple_of(score.split('|').count()), "{score} does not fit {}", self.chords);
        let mut events: Vec<Event> = Vec::new();
        for (bar, text) in score.split('|').cycle().take(self.bars()).enumerate() {
            let steps = text.split_whitespace().count();
            assert!(48_usize.is_multiple_of(steps), "{text} has {steps} steps");
            for (step, word) in text.split_whitespace().enumerate() {
                let [start, end] = [step, step + 1].map(|step| bar as f32 + step as f32 / steps as f32);
                match word {
                    "." => {}
                    "-" => events.last_mut().expect("a note to hold").end = end,
                    _ => events.push(Event { word, start, end }),
                }
            }
        }
        events
    }
}

impl Part {
    fn pitches(&self, word: &str, chord: &Chord) -> Vec<i32> {
        let nth = |digit: char, floor| chord.notes(note(floor)).nth(digit.to_digit(10)? as usize);
        match *self {
            Self::Melody(_) => vec![note(word)],
            Self::Harmony(_, floor) => word.chars().map(|digit| nth(digit, floor).expect("a digit")).collect(),
            Self::Bass(_) => word.chars().map(|degree| chord.degree(degree, BASS_FLOOR)).collect(),
            Self::Drums => Vec::new(),
        }
    }

    fn sound(&self, word: &str, pitches: &[i32], seconds: f32) -> Clip {
        let together = |sum: Clip, clip| sum.with(0.0, 1.0, clip);
        match self {
            Self::Melody(tone) | Self::Harmony(tone, _) | Self::Bass(tone) => {
                // Let go early, so that a release is not heard against the next note.
                let held = (seconds - 0.6 * tone.release).max(0.5 * seconds);
                pitches.iter().map(|&pitch| tone.play(pitch, held)).fold(Clip::default(), together)
            }
            Self::Drums => word.chars().map(drums::named).fold(Clip::default(), together),
        }
    }
}

impl Song {
    /// When a place in the score is reached, in seconds.
    pub(super) fn time(&self, bars: f32) -> f32 {
        let beats = bars * self.beats_in_bar as f32;
        let late = (self.swing - 0.5) * (1.0 - (2.0 * beats.fract() - 1.0).abs());
        (beats + late) * 60.0 / self.tempo
    }

    pub(super) fn render(&self) -> Clip {
        let (mut dry, mut wet, mut bars) = (Clip::default(), Clip::default(), 0.0);
        for section in self.sections {
            for (part, gain, score) in section.parts {
                let bus = if matches!(part, Part::Bass(_) | Part::Drums) { &mut dry } else { &mut wet };
                let mut played = HashMap::new();
                for Event { word, start, end } in section.events(score) {
                    let pitches = part.pitches(word, &section.chord_at(start));
                    let seconds = self.time(end) - self.time(start);
                    let known = played.entry((word, pitches.clone(), samples(seconds)));
                    let clip = known.or_insert_with(|| part.sound(word, &pitches, seconds));
                    bus.mix(self.time(bars + start), gain * self.accent(start), clip);
                }
            }
            bars += section.bars() as f32;
        }
        let wet = wet.echo(self.echo.0 * 60.0 / self.tempo, self.echo.1);
        dry.with(0.0, 1.0, wet).centred().looped(self.time(bars))
    }

    /// What falls between beats is played more lightly.
    fn accent(&self, bars: f32) -> f32 {
        let beats = bars * self.beats_in_bar as f32;
        if (beats - beats.round()).abs() < 0.01 { 1.0 } else { 0.85 }
    }
}
