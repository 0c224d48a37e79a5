//! The effects of Night Shift and its mods.

use super::{BASS, BELL, BLIP, DROP, Effect, FAINT, HORN, LOUD, PLAIN, QUIET};
use crate::sounds::clip::Clip;
use crate::sounds::drums::{self, metal, thump};
use crate::sounds::noise::burst;
use crate::sounds::tone::{CHIME, SAW, SQUARE, TRIANGLE, Tone};

pub(super) fn effects() -> Vec<Effect> {
    let hurt = Tone::plucked(SQUARE, 0.08).slide("E4", "E3", 0.11).tremolo(35.0, 0.5);
    let lose = Tone { release: 0.3, ..HORN }.run("A4", 0.0, 0.7);
    vec![
        ("shoot", FAINT + 2.0, Tone::plucked(TRIANGLE, 0.03).slide("A5", "A4", 0.06)),
        ("hit", FAINT + 1.0, burst(1600.0, 800.0, 0.05).with(0.0, 0.7, thump(196.0, 0.014))),
        ("kill", QUIET - 1.0, DROP.slide("D4", "D5", 0.045).with(0.0, 0.45, burst(1200.0, 350.0, 0.13))),
        ("gem", QUIET - 2.0, Tone::plucked(CHIME, 0.035).run("A5 E6", 0.025, 0.06)),
        ("hurt", PLAIN + 1.0, hurt.with(0.0, 0.6, burst(1400.0, 400.0, 0.11))),
        ("level_up", LOUD - 1.0, level_up()),
        ("choose", PLAIN, BLIP.run("E5 A5", 0.06, 0.08).with(0.12, 0.7, BELL.run("A5 E6", 0.0, 0.2)).echo(0.07, 0.2)),
        ("lose", LOUD - 1.0, HORN.run("E5 D5 C5", 0.26, 0.26).with(0.78, 1.0, lose).with(0.0, 0.8, sinking_bass())),
        ("win", LOUD, win()),
        ("boss", LOUD, boss()),
    ]
}

fn level_up() -> Clip {
    let sparkle = BELL.run("C6 E6 A6", 0.06, 0.25);
    HORN.run("A4 C5 E5 G5 A5", 0.06, 0.28).with(0.3, 0.5, sparkle).echo(0.1, 0.25)
}

fn sinking_bass() -> Clip {
    BASS.run("C3 G2", 0.26, 0.5).with(0.78, 1.0, BASS.run("A2", 0.0, 0.8))
}

fn win() -> Clip {
    HORN.run("A4 C5 E5 A5", 0.11, 0.18)
        .with(0.55, 1.0, HORN.run("G4 D5 G5 A5", 0.11, 0.18))
        .with(1.1, 1.0, HORN.run("C6", 0.0, 0.75))
        .with(1.1, 0.35, HORN.run("C5 E5 G5", 0.0, 0.75))
        .with(0.0, 0.8, BASS.run("A2 G2 C3", 0.55, 0.75))
        .with(1.1, 0.8, drums::named('c'))
        .echo(0.11, 0.2)
}

/// Two beats of a great drum, and a bleat in fifths.
fn boss() -> Clip {
    let horn = Tone { attack: 0.08, release: 0.3, brightness: (0.6, 0.95), ..Tone::held(SAW) };
    let bleat = horn.slide("G3", "A3", 0.8).with(0.0, 0.7, horn.slide("D4", "E4", 0.8)).tremolo(9.0, 0.55);
    let drum = thump(55.0, 0.1).with(0.0, 0.5, burst(600.0, 150.0, 0.35));
    drum.clone().with(0.22, 1.0, drum).with(0.3, 0.9, bleat)
}

/// A crack, an arc and a short roll of thunder.
pub(super) fn zap() -> Clip {
    burst(4500.0, 1200.0, 0.16).with(0.0, 0.7, Tone::plucked(SAW, 0.06).slide("A6", "A3", 0.1)).tremolo(55.0, 0.7).with(
        0.03,
        0.5,
        burst(350.0, 110.0, 0.4),
    )
}

pub(super) fn clang() -> Clip {
    metal(659.3, 0.09).with(0.0, 0.5, metal(880.0, 0.06)).with(0.0, 0.7, burst(3000.0, 2000.0, 0.03))
}
