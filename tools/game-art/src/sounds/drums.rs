//! The drum kit, which effects borrow from too.

use super::clip::Clip;
use super::noise::{burst, swell};
use super::tone::{SINE, TRIANGLE, Tone};

/// A skin that is struck tight and slackens to `hertz`.
pub(super) fn thump(hertz: f32, decay: f32) -> Clip {
    let skin = Tone { attack: 0.002, ..Tone::plucked(TRIANGLE, decay) };
    skin.follow(2.0 * decay, |time| hertz * (1.0 + 2.0 * (-time / 0.018).exp()))
}

/// Struck metal: the modes of a free bar, which are no harmonics, the higher dying sooner.
pub(super) fn metal(hertz: f32, decay: f32) -> Clip {
    [(1.0, 1.0), (1.006, 0.4), (2.756, 0.6), (5.404, 0.3)].into_iter().fold(Clip::default(), |clip, (ratio, gain)| {
        let decay = decay / f32::sqrt(ratio);
        let mode = Tone { attack: 0.001, ..Tone::plucked(SINE, decay) };
        clip.with(0.0, gain, mode.follow(3.0 * decay, |_| hertz * ratio))
    })
}

/// The drum that a letter of a score stands for.
pub(super) fn named(letter: char) -> Clip {
    match letter {
        // Kick, tom and snare.
        'k' => thump(55.0, 0.07),
        't' => thump(110.0, 0.07).louder(-4.0),
        's' => burst(2600.0, 1800.0, 0.16).with(0.0, 0.5, thump(165.0, 0.03)).louder(-2.0),
        // Closed and open hi-hat, and a crash.
        'h' => burst(7000.0, 7000.0, 0.045).louder(-8.0),
        'o' => burst(6500.0, 6000.0, 0.17).louder(-11.0),
        'c' => burst(5500.0, 4000.0, 0.9).louder(-11.0),
        // A brush, a wood block and an anvil.
        'b' => swell(3500.0, 2500.0, 0.07).louder(-13.0),
        'w' => Tone::plucked(TRIANGLE, 0.012).run("A5", 0.0, 0.03).louder(-8.0),
        'a' => metal(1174.7, 0.06).louder(-13.0),
        _ => panic!("{letter} is no drum"),
    }
}
