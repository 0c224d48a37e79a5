//! One tick of one entity.

use caffeine_assets::Assets;
use caffeine_graphics::{Sprite, SpriteFrame};
use caffeine_schema::{Asset, Entity, Rect};

use crate::machine::{Progress, State};
use crate::outbox::{MAX_FRAME_EVENTS, Outbox};
use crate::rules::Rules;
use crate::sources::{Found, Reel, Source};
use crate::timeline::{FLICKS, span_of, time_of};
use crate::{
    AnimationEventKind, AnimationMachine, Animator, DefinedMachines, Frame, Label, Machine, Mark, OnAnimation,
};
use crate::{Playback, lacks};

/// How large the checks of a broken sheet are drawn.
const STAND_IN: Rect = Rect::new(0.0, 0.0, 32.0, 32.0);

pub(crate) struct Player<'a> {
    pub(crate) entity: Entity,
    pub(crate) animator: &'a mut Animator,
    pub(crate) sprite: &'a mut Sprite,
    pub(crate) picture: &'a mut SpriteFrame,
    /// Seconds. 0 while it is paused.
    pub(crate) dt: f64,
    pub(crate) outbox: &'a mut Outbox,
    pub(crate) assets: &'a Assets,
    pub(crate) defined: &'a DefinedMachines,
}

/// What a state makes of its clip.
#[derive(Clone, Copy)]
struct Cue<'a> {
    playback: Playback,
    marks: &'a [Mark],
    speed: f32,
}

impl Player<'_> {
    /// While a file is on its way, the entity keeps its picture and its time.
    pub(crate) fn play(
        &mut self,
        source: Found<&Source>,
        machine: Found<&Machine>,
        own: Option<&mut AnimationMachine>,
    ) {
        let (source, cue) = match (source, machine, own) {
            (Found::Coming, ..) | (_, Found::Coming, _) => return,
            (Found::Missing, ..) if self.animator.sheet.is_none() => return *self.picture = SpriteFrame::default(),
            (Found::Missing, ..) => return self.show((self.animator.sheet, Frame::plain(STAND_IN))),
            (Found::Ready(source), Found::Ready(machine), Some(own)) => (source, self.steer(source, machine, own)),
            (Found::Ready(source), ..) => {
                self.animator.take_next();
                (source, Cue { playback: Playback::Default, marks: &[], speed: 1.0 })
            }
        };
        if self.animator.started && self.animator.clip != self.animator.playing {
            self.cut(self.animator.fade);
        }
        let number = match source.reel(&self.animator.clip, self.animator, cue.playback) {
            Some(reel) => {
                if self.animator.started {
                    self.advance(&reel, cue, self.delta(cue));
                } else {
                    self.begin(&reel, cue);
                }
                reel.number(self.animator.frame)
            }
            None => {
                self.miss_clip(source);
                0
            }
        };
        self.show(source.frame(number, self.animator));
        if self.picture.fading != 0.0 {
            self.fade_on();
        }
    }

    /// Takes at most one transition.
    fn steer<'m>(&mut self, source: &Source, machine: &'m Machine, own: &mut AnimationMachine) -> Cue<'m> {
        let rules = Rules { machine, handle: own.machine, assets: self.assets, defined: self.defined };
        let (values, mut state) = rules.read(own, self.outbox);
        let cue = |state: &'m State| Cue { playback: state.playback, marks: &state.marks, speed: state.speed(&values) };
        if state.blend.is_some() || !state.moments.is_empty() {
            rules.complain(self.outbox, state, "a `blend`, or events with `at`, which are for 3D models");
        }
        if state.name != own.current {
            self.enter(state, own, None);
        } else if self.dt > 0.0 && self.animator.started && self.animator.playing == state.clip {
            let (old, delta) = (cue(state), self.delta(cue(state)));
            let reel = source.reel(&state.clip, self.animator, state.playback);
            // A clip that is missing counts as over, so that the machine goes on.
            let over = Progress { before: 1.0, after: 1.0, loops: false };
            let progress = reel.as_ref().map_or(over, |reel| self.progress(reel, old, delta));
            if let Some(change) = machine.advance(own, state, &values, progress) {
                if let Some(reel) = reel.filter(|_| change.at > progress.before) {
                    // The frame that would begin at the exit time never shows, and so has no event.
                    let short = ((change.at - progress.before) * reel.timeline.length() as f64).round() as i64 - 1;
                    let ends = !progress.loops && change.at >= 1.0;
                    self.advance(&reel, old, if ends { delta } else { short.clamp(0, delta.abs()) * delta.signum() });
                }
                state = change.to;
                self.enter(state, own, change.fade);
            }
        }
        (own.state, self.animator.clip) = (state.name, state.clip);
        cue(state)
    }

    fn enter(&mut self, state: &State, own: &mut AnimationMachine, fade: Option<f32>) {
        (own.previous, own.current) = (own.current, state.name);
        if self.animator.started {
            self.cut(fade.unwrap_or(self.animator.fade));
        }
        self.animator.clip = state.clip;
        self.tell(AnimationEventKind::Entered, state.name, state.clip, 0);
    }

    /// Leaves the clip. What shows now fades out, unless an earlier frame still shows more than it does.
    fn cut(&mut self, fade: f32) {
        (self.animator.started, self.animator.time) = (false, 0.0);
        let (fades, picture) = (fade > 0.0 && self.dt > 0.0, &mut *self.picture);
        self.animator.fade_length = if fades { fade } else { 0.0 };
        if fades && picture.fading <= 0.5 {
            (picture.fading_texture, picture.fading_source) = (self.sprite.texture, self.sprite.source);
            (picture.fading_size, picture.fading_corner) = (picture.size, picture.corner);
            (picture.fading_rotated, picture.fading) = (picture.rotated, 1.0);
        }
    }

    fn fade_on(&mut self) {
        let left = self.picture.fading - self.dt as f32 / self.animator.fade_length;
        // Rounding must not add a tick to it.
        if left > 1e-4 && self.animator.fade_length > 0.0 {
            self.picture.fading = left.min(1.0);
        } else {
            let SpriteFrame { size, corner, rotated, .. } = *self.picture;
            *self.picture = SpriteFrame { size, corner, rotated, ..SpriteFrame::default() };
        }
    }

    /// No time passes in this tick, so that the first frame shows for as long as any other.
    fn begin(&mut self, reel: &Reel<'_>, cue: Cue<'_>) {
        let (line, time) = (&reel.timeline, time_of(self.animator.time));
        let time = line.confine(if time == 0 && self.is_backwards(cue) { line.last_moment() } else { time });
        let (animator, step) = (&mut *self.animator, line.step_at(time));
        (animator.started, animator.finished, animator.playing) = (true, false, animator.clip);
        (animator.time, animator.frame) = (time as f64 / FLICKS, line.frame_of(step));
        self.pass(reel, cue, step - 1, step);
    }

    fn advance(&mut self, reel: &Reel<'_>, cue: Cue<'_>, delta: i64) {
        let line = &reel.timeline;
        let before = line.confine(time_of(self.animator.time));
        let (after, step) = (before + delta, line.step_at(before + delta));
        self.pass(reel, cue, line.step_at(before), step);
        let kept = line.confine(after);
        (self.animator.time, self.animator.frame) = (kept as f64 / FLICKS, line.frame_of(step));
        if delta != 0 {
            let is_over = !line.loops() && if delta > 0 { after >= line.length() } else { after < 0 };
            let was_over = std::mem::replace(&mut self.animator.finished, is_over) && kept == before;
            if is_over && !was_over {
                let Animator { playing, frame, .. } = *self.animator;
                self.tell(AnimationEventKind::Ended, playing, playing, frame);
            }
        }
    }

    /// Tells of the events on the steps after `from`, up to and including `to`.
    fn pass(&mut self, reel: &Reel<'_>, cue: Cue<'_>, from: i64, to: i64) {
        if from != to {
            let mut room = MAX_FRAME_EVENTS;
            reel.timeline.visit_marks(from, to, [reel.marks, (cue.marks, 0)], |mark| {
                room -= 1;
                self.tell(AnimationEventKind::Frame, mark.name, self.animator.playing, mark.frame) && room > 0
            });
        }
    }

    fn progress(&self, reel: &Reel<'_>, cue: Cue<'_>, delta: i64) -> Progress {
        let (line, length) = (&reel.timeline, reel.timeline.length());
        let time = line.confine(time_of(self.animator.time));
        let played = if self.is_backwards(cue) { line.last_moment() - time } else { time };
        let [before, after] = [played, played + delta.abs()].map(|time| time as f64 / length as f64);
        Progress { before, after, loops: line.loops() }
    }

    fn is_backwards(&self, cue: Cue<'_>) -> bool {
        self.animator.speed * cue.speed < 0.0
    }

    fn delta(&self, cue: Cue<'_>) -> i64 {
        span_of(self.dt * f64::from(self.animator.speed * cue.speed))
    }

    fn show(&mut self, (texture, Frame { source, size, corner, rotated }): (Asset, Frame)) {
        (self.sprite.texture, self.sprite.source) = (texture, source);
        (self.picture.size, self.picture.corner, self.picture.rotated) = (size, corner, rotated);
    }

    fn tell(&mut self, kind: AnimationEventKind, name: Label, clip: Label, frame: u32) -> bool {
        self.outbox.send(OnAnimation { entity: self.entity, name, clip, frame, kind })
    }

    #[cold]
    fn miss_clip(&mut self, source: &Source) {
        let animator = &mut *self.animator;
        (animator.started, animator.playing, animator.frame, animator.finished) = (true, animator.clip, 0, true);
        animator.time = 0.0;
        self.outbox.complain(animator.sheet, animator.clip, || {
            lacks::sheet_clip(self.assets, animator, source, &animator.clip)
        });
    }
}
