//! Where a clip or a blend is, counted in passes from its start, and which events lie between two such places.
//!
//! All clips of a blend are at the same place, however long each is. That is what keeps their feet in step.

use crate::machine::Progress;
use crate::{Label, Playback};

/// In passes. An event or an end that a sum of ticks misses by a rounding is still reached.
const SLACK: f64 = 1e-6;
/// Beyond this many, whole rounds are dropped, so that an `f64` keeps telling ticks apart.
const MAX_PASSES: f64 = 1e7;

#[derive(Clone, Copy, Debug)]
pub(super) struct Cycle(pub(super) Playback);

impl Cycle {
    pub(super) fn loops(self) -> bool {
        self.0 != Playback::Once
    }

    /// A place to keep. NaN is 0.
    pub(super) fn confine(self, passes: f64) -> f64 {
        match self.0 {
            _ if passes.is_nan() => 0.0,
            Playback::Once if passes >= 1.0 - SLACK => 1.0,
            Playback::Once if passes <= SLACK => 0.0,
            _ if passes.is_infinite() => 0.0,
            _ if passes.abs() > MAX_PASSES => passes % 2.0,
            _ => passes,
        }
    }

    /// How far into a clip that is, from 0 to 1. Only in a loop can a clip run ahead.
    pub(super) fn share(self, passes: f64, offset: f32) -> f64 {
        match self.0 {
            Playback::Once => passes,
            Playback::PingPong => 1.0 - (passes.rem_euclid(2.0) - 1.0).abs(),
            Playback::Default | Playback::Loop => (passes + f64::from(offset)).rem_euclid(1.0),
        }
    }

    /// As a machine's exit times count it.
    pub(super) fn progress(self, passes: f64, step: f64, is_backwards: bool) -> Progress {
        let played = if is_backwards { f64::from(!self.loops()) - passes } else { passes };
        let [before, after] = [played, played + step.abs()].map(|played| (played + SLACK) / self.round());
        Progress { before, after, loops: self.loops() }
    }

    /// The passes after which it repeats.
    pub(super) fn round(self) -> f64 {
        if self.0 == Playback::PingPong { 2.0 } else { 1.0 }
    }

    /// Gives the events at the very place where a clip begins.
    pub(super) fn begin(self, at: f64, is_backwards: bool, moments: &[(f64, Label)], visit: impl FnMut(Label) -> bool) {
        // The end of the loop before the first was never played.
        let own = |&(share, _): &(f64, Label)| at != 0.0 || !self.is_plain_loop() || share != f64::from(!is_backwards);
        let before = at + if is_backwards { 2.0 * SLACK } else { -2.0 * SLACK };
        self.walk(before, at, moments.iter().filter(|moment| own(moment)), visit);
    }

    /// Gives the events after `from`, up to and including `to`, in order, until `visit` has had enough.
    pub(super) fn pass(self, from: f64, to: f64, moments: &[(f64, Label)], visit: impl FnMut(Label) -> bool) {
        if from != to {
            self.walk(from, to, moments.iter(), visit);
        }
    }

    fn is_plain_loop(self) -> bool {
        matches!(self.0, Playback::Default | Playback::Loop)
    }

    fn walk<'a>(
        self,
        from: f64,
        to: f64,
        moments: impl DoubleEndedIterator<Item = &'a (f64, Label)> + Clone,
        mut visit: impl FnMut(Label) -> bool,
    ) {
        let (direction, mut rounds) = ((to - from).signum(), from.floor() - (to - from).signum());
        let is_passed = |at: f64| (at - from) * direction > SLACK && (at - to) * direction <= SLACK;
        // Each two passes have an event, so `visit` ends this long before a huge step would.
        while moments.clone().next().is_some() && (rounds - to.floor()) * direction <= 1.0 {
            let is_return = self.0 == Playback::PingPong && rounds.rem_euclid(2.0) == 1.0;
            let mut each = |&(share, name): &(f64, Label)| match is_return {
                // Where it turns, an event comes once.
                true => share == 0.0 || share == 1.0 || !is_passed(rounds + 1.0 - share) || visit(name),
                false => (!self.loops() && rounds != 0.0) || !is_passed(rounds + share) || visit(name),
            };
            let mut moments = moments.clone();
            let goes_on =
                if is_return == (direction > 0.0) { moments.rev().all(&mut each) } else { moments.all(&mut each) };
            if !goes_on {
                return;
            }
            rounds += direction;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moments() -> [(f64, Label); 4] {
        [(0.0, "a"), (0.25, "b"), (0.5, "c"), (1.0, "d")].map(|(at, name)| (at, name.into()))
    }

    /// Plays from `start` in steps that add up to `length`.
    fn heard(playback: Playback, start: f64, length: f64, seed: u64) -> String {
        let (cycle, mut random, mut heard) = (Cycle(playback), fastrand::Rng::with_seed(seed), String::new());
        let mut hear = |name: Label| {
            heard.push_str(&name);
            true
        };
        cycle.begin(start, length < 0.0, &moments(), &mut hear);
        let (mut at, steps) = (start, random.u32(1..200));
        for _ in 0..steps {
            let next = cycle.confine(at + length / f64::from(steps));
            cycle.pass(std::mem::replace(&mut at, next), next, &moments(), &mut hear);
        }
        heard
    }

    #[test]
    fn each_event_comes_once_and_in_order_however_the_time_is_cut() {
        for seed in 0..200 {
            assert_eq!(heard(Playback::Loop, 0.0, 2.25, seed), "abcdabcdab");
            assert_eq!(heard(Playback::Loop, 0.0, -1.5, seed), "dcbadc");
            assert_eq!(heard(Playback::Loop, 0.3, 0.7, seed), "cda");
            assert_eq!(heard(Playback::Once, 0.0, 3.0, seed), "abcd");
            assert_eq!(heard(Playback::Once, 1.0, -3.0, seed), "dcba");
            assert_eq!(heard(Playback::PingPong, 0.0, 3.0, seed), "abcdcbabcd");
        }
    }

    #[test]
    fn a_clip_goes_round_or_to_and_fro() {
        let shares = |playback| [0.25, 1.25, -0.25].map(|at| Cycle(playback).share(Cycle(playback).confine(at), 0.5));
        assert_eq!(shares(Playback::Loop), [0.75, 0.75, 0.25]);
        assert_eq!(shares(Playback::PingPong), [0.25, 0.75, 0.25]);
        assert_eq!(shares(Playback::Once), [0.25, 1.0, 0.0]);
    }
}
