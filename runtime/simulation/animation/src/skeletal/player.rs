//! One tick of one entity: its machine, its clock and its events. It ends in a recipe for the pose.

use std::ops::Range;

use caffeine_assets::Assets;
use caffeine_graphics::model::{Model, Sample};
use caffeine_schema::{Asset, Entity};

use super::cycle::Cycle;
use super::mixing::{Leaving, Recipe};
use super::motion::{Motion, SHORTEST};
use super::{SkeletalAnimator, SkeletalFade};
use crate::machine::{Leaf, State, Values};
use crate::outbox::{MAX_FRAME_EVENTS, Outbox};
use crate::rules::Rules;
use crate::timeline::{FLICKS, time_of};
use crate::{AnimationEventKind, AnimationMachine, Label, Machine, OnAnimation, Playback, lacks};

/// The seconds that a tick adds at most.
const LONGEST_STEP: f64 = 3600.0;

pub(super) struct Player<'a> {
    pub(super) entity: Entity,
    pub(super) animator: &'a mut SkeletalAnimator,
    pub(super) model: (Asset, &'a Model),
    /// Whether it has a pose from the last tick to fade from.
    pub(super) is_posed: bool,
    /// Seconds. 0 while it is paused.
    pub(super) dt: f64,
    pub(super) outbox: &'a mut Outbox,
    pub(super) assets: &'a Assets,
    pub(super) samples: &'a mut Vec<Sample>,
    pub(super) recipe: Recipe,
    /// What its blends have taken.
    pub(super) effort: usize,
}

impl Player<'_> {
    pub(super) fn play(&mut self, steered: Option<(Rules<'_, '_>, &mut AnimationMachine)>) {
        let Some((rules, own)) = steered else {
            self.animator.take_next();
            if self.animator.started && self.animator.clip != self.animator.playing {
                self.leave(self.motion(self.animator.playing, None), self.animator.fade);
            }
            return self.perform(self.motion(self.animator.clip, None), None);
        };
        let (values, state) = rules.read(own, self.outbox);
        let state = self.steer(rules.machine, &values, state, own);
        if !state.marks.is_empty() {
            rules.complain(self.outbox, state, "events with a `frame`; those of a 3D model have `at`, from 0 to 1");
        }
        let left = rules.machine.state(&self.animator.leaving.state).filter(|_| self.animator.leaving.share > 0.0);
        let [now, left] = [Some(state), left].map(|state| state.map(|state| (rules.machine, state, &values)));
        self.perform(self.motion(state.clip, now), left);
    }

    fn motion<'m>(&self, clip: Label, state: Option<(&'m Machine, &'m State, &'m Values)>) -> Motion<'m> {
        let own = Some(self.animator.playback).filter(|&own| own != Playback::Default);
        Motion { clip, state, cycle: Cycle(own.or(state.map(|(_, state, _)| state.playback)).unwrap_or_default()) }
    }

    /// Takes at most one transition.
    fn steer<'m>(
        &mut self,
        machine: &'m Machine,
        values: &Values,
        mut state: &'m State,
        own: &mut AnimationMachine,
    ) -> &'m State {
        let playing = self.animator.playing;
        let old = self.motion(
            playing,
            machine.state(&own.current).filter(|old| old.clip == playing).map(|old| (machine, old, values)),
        );
        let mut fade = None;
        if state.name == own.current && self.dt > 0.0 && self.animator.started && playing == state.clip {
            let (passes, step) = (self.passes(old), self.step(old, old.length(self.model.1)));
            let progress = old.cycle.progress(passes, step, self.pace(old) < 0.0);
            if let Some(change) = machine.advance(own, state, values, progress) {
                if change.at > progress.before || (!progress.loops && change.at >= 1.0) {
                    let ends = !progress.loops && change.at >= 1.0;
                    // An event at the very exit time belongs to what is never shown.
                    let short = ((change.at - progress.before) * old.cycle.round() - 1e-5).max(0.0);
                    self.tell_up_to(old, passes, passes + if ends { step } else { short * step.signum() });
                }
                (state, fade) = (change.to, Some(change.fade.unwrap_or(self.animator.fade)));
            }
        }
        if fade.is_some() || state.name != own.current {
            (own.previous, own.current) = (own.current, state.name);
            self.tell(AnimationEventKind::Entered, state.name, state.clip);
            fade = fade.or(Some(self.animator.fade));
        }
        if let Some(fade) =
            fade.or((playing != state.clip).then_some(self.animator.fade)).filter(|_| self.animator.started)
        {
            self.leave(old, fade);
        }
        (own.state, self.animator.clip) = (state.name, state.clip);
        state
    }

    /// Ends `old`. It plays on under the cross-fade, unless one is under way: then the mix of both stands still.
    fn leave(&mut self, old: Motion<'_>, seconds: f32) {
        let (held, passes) = (self.animator.leaving.share > 0.0, self.passes(old));
        let state = old.state.map(|(_, state, _)| state.name).unwrap_or_default();
        let fade = SkeletalFade {
            share: 1.0,
            seconds,
            passes,
            elapsed: self.animator.elapsed,
            clip: old.clip,
            state,
            playback: old.cycle.0,
            held,
        };
        let fades = seconds > 0.0 && self.dt > 0.0 && self.is_posed;
        self.animator.leaving = if fades { fade } else { SkeletalFade::default() };
        (self.recipe.holds, self.animator.started, self.animator.time) = (held, false, 0.0);
    }

    fn perform(&mut self, motion: Motion<'_>, left: Option<(&Machine, &State, &Values)>) {
        let (length, begins) = (motion.length(self.model.1), !self.animator.started);
        let passes = if begins { self.begin(motion, length) } else { self.advance(motion, length) };
        self.recipe.samples = self.sample(motion, passes, self.animator.elapsed);
        self.recipe.cuts = !self.is_posed || (begins && self.animator.leaving.share <= 0.0);
        self.fade_on(left);
    }

    /// No time passes in this tick, so that the first pose shows.
    fn begin(&mut self, motion: Motion<'_>, length: f32) -> f64 {
        let (is_backwards, cycle) = (self.pace(motion) < 0.0, motion.cycle);
        let passes = cycle.confine(self.animator.time / f64::from(length));
        let passes = if passes == 0.0 && is_backwards && !cycle.loops() { 1.0 } else { passes };
        (self.animator.started, self.animator.finished, self.animator.playing) = (true, false, motion.clip);
        (self.animator.time, self.animator.length) = (passes * f64::from(length), length);
        self.animator.elapsed = self.animator.time;
        cycle.begin(passes, is_backwards, motion.moments(), self.teller(motion));
        passes
    }

    fn advance(&mut self, motion: Motion<'_>, length: f32) -> f64 {
        let (before, step) = (self.passes(motion), self.step(motion, length));
        self.tell_up_to(motion, before, before + step);
        let passes = motion.cycle.confine(before + step);
        self.animator.elapsed = self.later(motion, self.animator.elapsed);
        (self.animator.time, self.animator.length) = (passes * f64::from(length), length);
        passes
    }

    fn tell_up_to(&mut self, motion: Motion<'_>, before: f64, after: f64) {
        if before == after {
            return;
        }
        let (cycle, end) = (motion.cycle, f64::from(after > before));
        let reached = if cycle.loops() { after } else { cycle.confine(after) };
        cycle.pass(before, reached, motion.moments(), self.teller(motion));
        let is_over = !cycle.loops() && reached == end;
        let was_over = std::mem::replace(&mut self.animator.finished, is_over) && reached == before;
        if is_over && !was_over {
            self.tell(AnimationEventKind::Ended, motion.clip, motion.clip);
        }
    }

    fn fade_on(&mut self, state: Option<(&Machine, &State, &Values)>) {
        let mut fade = self.animator.leaving;
        if fade.share == 0.0 {
            return;
        }
        fade.share = fade.share.min(1.0) - self.dt as f32 / fade.seconds;
        // Rounding must not add a tick to it.
        if fade.share > 1e-4 && fade.seconds > 0.0 {
            self.recipe.share = fade.share;
            self.recipe.leaving = Leaving::Held;
            if !fade.held {
                let old = Motion { clip: fade.clip, state, cycle: Cycle(fade.playback) };
                fade.passes = old.cycle.confine(fade.passes + self.step(old, old.length(self.model.1)));
                fade.elapsed = self.later(old, fade.elapsed);
                self.recipe.leaving = Leaving::Samples(self.sample(old, fade.passes, fade.elapsed));
            }
        } else {
            fade = SkeletalFade::default();
        }
        self.animator.leaving = fade;
    }

    /// Where the animator stands. `time` goes by the length of the last tick, which a blend may no longer have.
    fn passes(&self, motion: Motion<'_>) -> f64 {
        let length = Some(self.animator.length).filter(|length| length.is_finite() && *length >= SHORTEST);
        motion.cycle.confine(self.animator.time / f64::from(length.unwrap_or_else(|| motion.length(self.model.1))))
    }

    fn pace(&self, motion: Motion<'_>) -> f64 {
        let pace = self.animator.speed * motion.state.map_or(1.0, |(_, state, values)| state.speed(values));
        if pace.is_nan() { 0.0 } else { pace.clamp(f32::MIN, f32::MAX).into() }
    }

    /// The passes that this tick adds.
    fn step(&self, motion: Motion<'_>, length: f32) -> f64 {
        (self.dt * self.pace(motion)).clamp(-LONGEST_STEP, LONGEST_STEP) / f64::from(length)
    }

    /// Seconds, a tick on.
    fn later(&self, motion: Motion<'_>, elapsed: f64) -> f64 {
        time_of(elapsed + self.step(motion, 1.0)) as f64 / FLICKS
    }

    /// A clip that the model lacks is left out.
    fn sample(&mut self, motion: Motion<'_>, passes: f64, elapsed: f64) -> Range<usize> {
        let (start, model) = (self.samples.len(), self.model.1);
        motion.leaves(|Leaf { clip: name, weight, speed, offset, sync }| match model.find_clip(name) {
            Some(clip) if weight >= f32::MIN_POSITIVE => {
                let seconds = f64::from(model.duration(clip));
                let (cycle, own) = (Cycle(Playback::Loop), elapsed * f64::from(speed) / seconds);
                let share =
                    if sync { motion.cycle.share(passes, offset) } else { cycle.share(cycle.confine(own), offset) };
                self.samples.push(Sample { clip, time: (share * seconds) as f32, weight });
            }
            Some(_) => {}
            None => {
                self.outbox.complain(self.model.0, name.into(), || lacks::model_clip(self.assets, self.model, name))
            }
        });
        if let Some((machine, &State { blend: Some(blend), .. }, _)) = motion.state {
            self.effort += machine.effort(blend);
        }
        start..self.samples.len()
    }

    /// Tells of a motion's events, as long as there is room.
    fn teller(&mut self, motion: Motion<'_>) -> impl FnMut(Label) -> bool {
        let (mut room, clip) = (MAX_FRAME_EVENTS, motion.clip);
        move |name| {
            room -= 1;
            self.tell(AnimationEventKind::Frame, name, clip) && room > 0
        }
    }

    fn tell(&mut self, kind: AnimationEventKind, name: Label, clip: Label) -> bool {
        self.outbox.send(OnAnimation { entity: self.entity, name, clip, frame: 0, kind })
    }
}
