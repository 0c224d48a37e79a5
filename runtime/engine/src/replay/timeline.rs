//! The last half minute of a game: a keyframe about every second, and the journal between them.

use super::journal::Place;
use crate::error::Error;
use crate::game::Game;
use crate::saves::Snapshot;
use caffeine_diagnostics::{error, warn};
use caffeine_sandbox::Ruling;
use std::collections::VecDeque;
use std::ops::{Range, RangeInclusive};

const SECONDS: u64 = 30;
/// A game that is always loading gets its keyframe after this long. From that, its loads may land earlier than they did.
const PATIENCE_SECONDS: u64 = 10;

pub(crate) struct Timeline {
    /// In bytes.
    budget: usize,
    /// By tick.
    keyframes: VecDeque<Keyframe>,
    /// One that has gone, for its memory.
    spare: Option<Snapshot>,
    /// The start of a loop that has no end yet.
    pub(crate) mark: Option<u64>,
    /// With the edition that its present round began with.
    looped: Option<(Range<u64>, u64)>,
}

struct Keyframe {
    snapshot: Snapshot,
    place: Place,
}

impl Keyframe {
    fn tick(&self) -> u64 {
        self.snapshot.tick()
    }
}

impl Timeline {
    /// Those after this are of a future that will not be.
    pub(super) fn drop_future(&mut self, ticks: u64, place: Place) {
        self.keyframes.retain(|keyframe| keyframe.place.next <= place.next);
        self.mark.take_if(|mark| *mark > ticks);
        self.looped = None;
    }

    pub(crate) fn keyframe_ticks(&self) -> impl Iterator<Item = u64> {
        self.keyframes.iter().map(Keyframe::tick)
    }

    fn weight(&self) -> usize {
        self.keyframes.iter().map(|keyframe| &keyframe.snapshot).chain(&self.spare).map(Snapshot::bytes).sum()
    }

    /// How many there are up to a tick.
    fn until(&self, tick: u64) -> usize {
        self.keyframes.partition_point(|keyframe| keyframe.tick() <= tick)
    }
}

impl Game {
    pub(crate) fn begin_timeline(&mut self, budget: usize) {
        let (keyframes, spare, mark, looped) = Default::default();
        self.history.timeline = Some(Timeline { budget, keyframes, spare, mark, looped });
        self.services.journal.keep(true);
        self.overlay.scrubber.is_allowed = true;
    }

    /// The ticks that [`seek`](Self::seek) can go to. It is `None` without a [timeline](crate::GameBuilder::timeline),
    /// and before the first tick.
    pub fn timeline(&self) -> Option<RangeInclusive<u64>> {
        let first = self.history.timeline.as_ref()?.keyframes.front()?.tick();
        Some(first..=self.ticks() + self.services.journal.ticks_ahead())
    }

    /// The memory that the timeline holds.
    pub fn timeline_bytes(&self) -> usize {
        let others = self.services.journal.weight() + self.history.spare_pages.bytes();
        self.history.timeline.as_ref().map_or(0, |timeline| timeline.weight() + others)
    }

    /// Takes the game to where it was after so many ticks. From there [`step`](Self::step) plays the input that it had,
    /// until it is back in the present or [`take_over`](Self::take_over) is called. It runs the code and the files that
    /// there are now, and repeats nothing that the embedding program did other than to give input.
    ///
    /// # Errors
    /// [`Error::Request`] if the tick is not in the [`timeline`](Self::timeline), and any error of [`restore`](Self::restore).
    pub fn seek(&mut self, tick: u64) -> Result<(), Error> {
        self.check_in_timeline(tick)?;
        self.drop_outdated_future();
        let timeline = self.history.timeline.as_ref().expect("it has the tick");
        // What systems have drawn, and where widgets lie, is in no keyframe, so at least one tick is run.
        let index = timeline.until(tick.saturating_sub(1)).saturating_sub(1);
        if !(timeline.keyframes[index].tick()..=tick).contains(&self.ticks()) {
            self.rewind_to(index)?;
        }
        self.hurry_to(tick)
    }

    /// Has the game go round a stretch of the timeline with the input that it had, beginning again after each edit.
    /// With `None`, it plays on from where it is.
    ///
    /// # Errors
    /// As [`seek`](Self::seek), and if the stretch is empty.
    pub fn set_loop(&mut self, ticks: Option<Range<u64>>) -> Result<(), Error> {
        if let Some(ticks) = &ticks {
            self.check_in_timeline(ticks.end)?;
            if ticks.is_empty() {
                return Err(Error::Request("a loop must end after it starts".into()));
            }
            self.seek(ticks.start)?;
            // New code then takes over at the mark, and not up to a second before it.
            if self.is_at_rest() {
                self.take_keyframe();
            }
        }
        if let Some(timeline) = &mut self.history.timeline {
            (timeline.looped, timeline.mark) = (ticks.map(|ticks| (ticks, self.history.edition)), None);
        }
        Ok(())
    }

    /// What [`set_loop`](Self::set_loop) has set.
    pub fn looped(&self) -> Option<Range<u64>> {
        Some(self.history.timeline.as_ref()?.looped.as_ref()?.0.clone())
    }

    /// Before a tick. Tells whether that is to run.
    pub(super) fn follow_timeline(&mut self) -> bool {
        if !self.follow_scrubber() {
            return false;
        }
        let (ticks, edition) = (self.ticks(), self.history.edition);
        let Some(timeline) = &mut self.history.timeline else { return true };
        if let Some((Range { start, end }, began_with)) = timeline.looped.clone()
            && (ticks >= end || began_with != edition)
        {
            let index = timeline.until(start).saturating_sub(1);
            if let Err(cause) = self.rewind_to(index).and_then(|()| self.hurry_to(start)) {
                error!("replay", "the loop cannot begin again: {cause}");
                self.services.pause_requested = true;
                return false;
            }
            let timeline = self.history.timeline.iter_mut();
            timeline.for_each(|timeline| timeline.looped = Some((start..end, edition)));
        }
        self.drop_outdated_future();
        true
    }

    /// What is played from here takes the place of what other code did.
    fn drop_outdated_future(&mut self) {
        let (ticks, edition) = (self.ticks(), self.history.edition);
        let is_valid = |keyframe: &Keyframe| keyframe.tick() <= ticks || keyframe.snapshot.edition == edition;
        self.history.timeline.iter_mut().for_each(|timeline| timeline.keyframes.retain(is_valid));
    }

    fn check_in_timeline(&self, tick: u64) -> Result<(), Error> {
        match self.timeline() {
            Some(ticks) if ticks.contains(&tick) => Ok(()),
            Some(ticks) => {
                Err(Error::Request(format!("the timeline has ticks {} to {}, not {tick}", ticks.start(), ticks.end())))
            }
            None => Err(Error::Request("the game has no timeline, or has yet to tick".into())),
        }
    }

    fn rewind_to(&mut self, index: usize) -> Result<(), Error> {
        let timeline = self.history.timeline.take().expect("it has the keyframe");
        let Keyframe { snapshot, place } = &timeline.keyframes[index];
        let outcome = self.go_back_to(snapshot).inspect(|()| {
            self.services.journal.go_to(*place);
            self.go_aside();
        });
        self.history.timeline = Some(timeline);
        outcome
    }

    fn hurry_to(&mut self, tick: u64) -> Result<(), Error> {
        while self.ticks() < tick && self.is_replaying() {
            self.repeat_tick(Ruling::RepeatQuietly)?;
        }
        self.stack.all_mut().for_each(|scene| scene.picture.history.clear());
        Ok(())
    }

    /// After a snapshot of an embedder's has been restored, from which the timeline does not lead anywhere.
    pub(crate) fn restart_timeline(&mut self) {
        self.take_over();
        self.services.journal.forget_before(self.services.journal.place());
        if let Some(budget) = self.history.timeline.as_ref().map(|timeline| timeline.budget) {
            self.begin_timeline(budget);
        }
    }

    /// Before a tick. A large game's keyframes lie further apart, so that the timeline is no shorter.
    pub(super) fn keep_keyframe(&mut self) {
        let Some(timeline) = &self.history.timeline else { return };
        let rate = u64::from(self.manifest().game_loop.tick_rate);
        let last = timeline.until(self.ticks()).checked_sub(1).map(|last| &timeline.keyframes[last].snapshot);
        let due = last.map_or(0, |last| {
            let room = (timeline.budget / last.bytes().max(1)).saturating_sub(3).max(1) as u64;
            last.tick() + rate * SECONDS.div_ceil(room)
        });
        let is_overdue = self.ticks() >= due + rate * PATIENCE_SECONDS;
        if self.ticks() >= due && (self.is_at_rest() || (is_overdue && self.is_calm())) {
            self.take_keyframe();
        }
    }

    fn take_keyframe(&mut self) {
        let Some(mut timeline) = self.history.timeline.take() else { return };
        let (ticks, journal) = (self.ticks(), &self.services.journal);
        let oldest_needed = ticks.saturating_sub(SECONDS * u64::from(self.manifest().game_loop.tick_rate));
        let pinned = timeline.mark.or(timeline.looped.as_ref().map(|(ticks, _)| ticks.start));
        let oldest_needed = pinned.map_or(oldest_needed, |pinned| pinned.min(oldest_needed));
        while timeline.until(oldest_needed) > 1 {
            timeline.spare = timeline.keyframes.pop_front().map(|keyframe| keyframe.snapshot);
        }
        let place = journal.place();
        let snapshot = self.snapshot_reusing(timeline.spare.take());
        if snapshot.bytes() > timeline.budget / 2 {
            let [needs, budget] = [snapshot.bytes(), timeline.budget].map(|bytes| bytes.div_ceil(1 << 20));
            warn!("replay", "there is no timeline: a keyframe takes {needs} MiB, and two must fit in {budget} MiB");
            return self.services.journal.keep(false);
        }
        // A rewind keeps one more copy of the worlds.
        let budget = timeline.budget - snapshot.bytes();
        timeline.keyframes.retain(|keyframe| keyframe.tick() != ticks);
        timeline.keyframes.insert(timeline.until(ticks), Keyframe { snapshot, place });
        while timeline.weight() + self.services.journal.weight() > budget && timeline.keyframes.len() > 1 {
            // Those ahead can be made again, and a loop cannot do without its first.
            let gone = match timeline.keyframes.back() {
                Some(last) if last.tick() > ticks => timeline.keyframes.len() - 1,
                _ if timeline.looped.as_ref().is_some_and(|(ticks, _)| timeline.until(ticks.start) == 1) => 1,
                _ => 0,
            };
            timeline.keyframes.remove(gone);
            self.services.journal.forget_before(timeline.keyframes[0].place);
        }
        self.services.journal.forget_before(timeline.keyframes[0].place);
        timeline.mark.take_if(|mark| *mark < timeline.keyframes[0].tick());
        self.history.timeline = Some(timeline);
    }
}
