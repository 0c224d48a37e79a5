//! The effects. The more often one is heard, the shorter, duller and quieter it is.

mod platformer;
mod survivors;

use super::Sound;
use super::clip::Clip;
use super::tone::{CHIME, PULSE, SINE, SQUARE, TRIANGLE, Tone};

// Levels in decibels, over an effect's loudest tenth of a second.
const FAINT: f32 = -29.0;
const QUIET: f32 = -23.0;
const PLAIN: f32 = -17.5;
const LOUD: f32 = -14.5;

const BELL: Tone = Tone::plucked(CHIME, 0.09);
const BLIP: Tone = Tone::plucked(SQUARE, 0.03);
const DROP: Tone = Tone::plucked(SINE, 0.025);
const HORN: Tone = Tone { release: 0.1, ..Tone::held(PULSE) };
const BASS: Tone = Tone { release: 0.15, ..Tone::held(TRIANGLE) };

/// A name, a level and a sound.
type Effect = (&'static str, f32, Clip);

pub(super) fn all() -> Vec<Sound> {
    let once = [
        ("platformer", platformer::effects()),
        ("platformer", shared()),
        ("survivors", survivors::effects()),
        ("survivors", shared()),
        ("survivors/mods/lightning", vec![("zap", PLAIN - 2.0, survivors::zap())]),
        ("survivors/mods/armour", vec![("clang", PLAIN, survivors::clang())]),
    ];
    let once = once.into_iter().flat_map(|(package, effects)| {
        effects.into_iter().map(move |(name, level, clip)| sound(package, name, level, clip.centred().trimmed()))
    });
    let loops = platformer::loops()
        .map(|(seconds, (name, level, clip))| sound("platformer", name, level, clip.centred().looped(seconds)));
    once.chain(loops).collect()
}

fn sound(package: &str, name: &str, level: f32, clip: Clip) -> Sound {
    let change = level - clip.top_level();
    Sound { path: format!("{package}/sounds/{name}.wav"), clip: clip.louder(change) }
}

/// What both games have.
fn shared() -> Vec<Effect> {
    vec![
        ("hover", FAINT, Tone::plucked(TRIANGLE, 0.014).run("G5", 0.0, 0.03)),
        ("click", QUIET + 2.0, BLIP.run("G5 C6", 0.04, 0.06)),
        ("heart", PLAIN, Tone::plucked(TRIANGLE, 0.1).run("C5 E5 G5 C6 E6", 0.05, 0.15).echo(0.07, 0.2)),
    ]
}
