//! The effects of Bean Run.

use std::f32::consts::TAU;

use super::{BASS, BELL, BLIP, DROP, Effect, FAINT, HORN, LOUD, PLAIN, QUIET};
use crate::sounds::clip::Clip;
use crate::sounds::drums::thump;
use crate::sounds::noise::{burst, swell};
use crate::sounds::tone::{PULSE, SAW, SQUARE, TRIANGLE, Tone};

pub(super) fn effects() -> Vec<Effect> {
    let hurt = Tone::plucked(SAW, 0.12).slide("A4", "A3", 0.16).tremolo(28.0, 0.6);
    vec![
        ("jump", PLAIN - 2.5, Tone { release: 0.05, ..Tone::plucked(SQUARE, 0.09) }.slide("G4", "G5", 0.1)),
        ("land", QUIET + 1.0, thump(98.0, 0.03).with(0.0, 0.8, burst(900.0, 400.0, 0.09))),
        ("step", FAINT - 3.0, burst(1100.0, 600.0, 0.045).with(0.0, 0.4, thump(147.0, 0.012))),
        ("coin", PLAIN - 2.0, BELL.run("A5 E6", 0.055, 0.14).echo(0.06, 0.15)),
        ("stomp", PLAIN + 1.0, stomp()),
        ("hurt", LOUD, hurt.with(0.0, 0.7, burst(1800.0, 500.0, 0.14))),
        ("die", LOUD, HORN.run("A5 E5 D5 C5", 0.1, 0.1).with(0.4, 1.0, HORN.slide("A4", "A2", 0.45))),
        ("spring", PLAIN, spring()),
        ("checkpoint", PLAIN + 1.0, checkpoint()),
        ("goal", LOUD, goal()),
        ("crumble", QUIET + 2.0, crumble()),
        ("steam", QUIET, burst(3600.0, 2200.0, 0.5).with(0.0, 0.6, swell(3800.0, 2400.0, 1.0))),
        ("splash", PLAIN, splash()),
        ("pause", QUIET + 2.0, BLIP.run("E5 C5 G4", 0.06, 0.09).echo(0.06, 0.2)),
    ]
}

/// A squash, and the pop of bouncing off it.
fn stomp() -> Clip {
    let pop = Tone::plucked(TRIANGLE, 0.05).slide("C4", "C5", 0.06);
    thump(131.0, 0.035).with(0.0, 0.6, burst(1500.0, 500.0, 0.08)).with(0.05, 0.8, pop)
}

/// Rises from G3 to G5, with a wobble that settles.
fn spring() -> Clip {
    Tone::plucked(PULSE, 0.16).follow(0.28, |time| {
        let wobble = 0.22 * (-time / 0.16).exp() * (TAU * 21.0 * time).sin();
        784.0 * (wobble - 2.0 * (-time / 0.09).exp()).exp2()
    })
}

/// A snap, and crumbs that get fewer and duller.
fn crumble() -> Clip {
    (0..8).fold(thump(147.0, 0.015), |clip, index| {
        let (start, left) = (0.022 * (index as f32).powf(1.4), 0.85_f32.powi(index));
        clip.with(start, left, burst(2400.0 * left, 1200.0 * left, 0.06))
    })
}

/// A plunge, its spray, and three drops that fall back.
fn splash() -> Clip {
    burst(2200.0, 700.0, 0.45)
        .with(0.0, 0.7, Tone::plucked(TRIANGLE, 0.05).slide("C3", "C4", 0.09))
        .with(0.16, 0.4, DROP.slide("G4", "D5", 0.04))
        .with(0.25, 0.3, DROP.slide("D5", "A5", 0.04))
        .with(0.38, 0.2, DROP.slide("A4", "E5", 0.04))
}

fn checkpoint() -> Clip {
    HORN.run("G4 D5 G5", 0.08, 0.22).with(0.16, 0.6, BELL.run("D6 G6", 0.08, 0.25)).echo(0.11, 0.2)
}

fn goal() -> Clip {
    HORN.run("G4 C5 E5 G5 E5 G5 A5", 0.1, 0.16)
        .with(0.8, 1.0, HORN.run("C6", 0.0, 0.6))
        .with(0.8, 0.4, HORN.run("E5 G5", 0.0, 0.6))
        .with(0.0, 0.7, BASS.run("C3 G3 C3", 0.4, 0.6))
        .with(0.9, 0.35, BELL.run("E6 G6 C7 G6 C7", 0.07, 0.2))
        .echo(0.1, 0.2)
}

/// Each with its length in seconds.
pub(super) fn loops() -> [(f32, Effect); 3] {
    let wings = drone(SAW, 220.0).with(0.0, 0.3, drone(SAW, 222.0)).tremolo(17.0, 0.7);
    let motor = drone(PULSE, 110.0).with(0.0, 0.4, drone(TRIANGLE, 165.0)).tremolo(6.0, 0.3);
    [(1.0, ("buzz", QUIET - 2.0, wings)), (3.0, ("bubble", QUIET - 1.0, bubbles())), (1.0, ("hum", QUIET, motor))]
}

/// A second of steady tone. Its release fills in its attack when it is looped, if `hertz` is a whole number.
fn drone(wave: &'static [f32], hertz: f32) -> Clip {
    let steady =
        Tone { attack: 0.1, release: 0.1, sustain: 1.0, brightness: (0.9, 0.9), vibrato: 0.0, ..Tone::held(wave) };
    steady.follow(1.0, |_| hertz)
}

/// Three seconds of bubbles that burst at uneven times, over a simmer.
fn bubbles() -> Clip {
    let mut random = fastrand::Rng::with_seed(3);
    let mut clip = Clip::default();
    for index in 0..20 {
        let (from, to) =
            [("G3", "D4"), ("A3", "E4"), ("C4", "G4"), ("D4", "A4"), ("G4", "D5")][random.u8(..5) as usize];
        clip.mix((index as f32 + 0.8 * random.f32()) * 0.15, 0.4 + 0.6 * random.f32(), &DROP.slide(from, to, 0.05));
    }
    (0..4).fold(clip, |clip, index| clip.with(index as f32 * 0.75, 0.07, swell(260.0 + index as f32, 340.0, 1.5)))
}
