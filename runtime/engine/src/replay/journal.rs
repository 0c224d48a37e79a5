//! Notes what enters the game from outside, or hands out again what was noted.

use super::file::Writer;
use super::{Act, Edit, Entry, Fact};
use caffeine_assets::Assets;
use caffeine_input::{Claim, InputEvent, Taken};
use caffeine_sandbox::{Referee, Ruling};
use std::cell::{RefCell, RefMut};
use std::collections::VecDeque;

/// While entries lie ahead of its place, the game is in the past: questions get the answers that they had, and nothing
/// is noted. With no file and no timeline it does nothing.
#[derive(Default)]
pub(crate) struct Journal(RefCell<Pages>);

#[derive(Default)]
struct Pages {
    writer: Option<Writer>,
    keeps: bool,
    entries: VecDeque<Entry>,
    /// How many entries have been forgotten before those.
    forgotten: usize,
    weight: usize,
    place: Place,
    ticks_ahead: u64,
    doing: Doing,
    /// Whether the last act was a `Discard`, which a second would not change.
    has_discarded: bool,
}

/// A place between two acts.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub(super) next: usize,
    claim: Taken,
}

#[derive(Default)]
enum Doing {
    #[default]
    Nothing,
    /// With whether the timeline gets its facts too.
    Noting { is_kept: bool },
    /// With the facts that have yet to be asked for.
    Repeating(Vec<Fact>),
}

impl Pages {
    fn is_ahead(&self) -> bool {
        self.place.next < self.forgotten + self.entries.len()
    }

    fn is_noting(&self) -> bool {
        (self.keeps || self.writer.is_some()) && !self.is_ahead() && !matches!(self.doing, Doing::Repeating(_))
    }

    fn push(&mut self, entry: Entry) {
        self.has_discarded &= matches!(entry, Entry::Fact(_));
        self.writer.iter_mut().for_each(|writer| writer.add(&entry));
        // A rewind goes by the files and the code that there are now.
        if self.keeps && !matches!(entry, Entry::Act(Act::Swap(_) | Act::Touch(_) | Act::Hash(_))) {
            self.weight += entry.weight();
            self.entries.push_back(entry);
            self.place.next += 1;
        }
    }

    fn note_fact(&mut self, fact: impl FnOnce() -> Fact) {
        match self.doing {
            Doing::Noting { is_kept: true } => self.push(Entry::Fact(fact())),
            Doing::Noting { is_kept: false } => {
                self.writer.iter_mut().zip([Entry::Fact(fact())]).for_each(|(it, fact)| it.add(&fact))
            }
            _ => {}
        }
    }
}

impl Journal {
    fn pages(&self) -> RefMut<'_, Pages> {
        self.0.borrow_mut()
    }

    /// From now on, entries stay in memory until they are [forgotten](Self::forget_before).
    pub(super) fn keep(&self, keeps: bool) {
        self.pages().keeps = keeps;
    }

    /// Puts these ahead of a game that has yet to open.
    pub(super) fn lay_out(&self, entries: Vec<Entry>) {
        let mut pages = self.pages();
        pages.ticks_ahead = entries.iter().filter(|entry| entry.is_tick()).count() as u64;
        pages.weight = entries.iter().map(Entry::weight).sum();
        pages.entries = entries.into();
    }

    pub(super) fn entries(&self) -> Vec<Entry> {
        self.pages().entries.iter().cloned().collect()
    }

    pub(super) fn writer(&self) -> RefMut<'_, Option<Writer>> {
        RefMut::map(self.pages(), |pages| &mut pages.writer)
    }

    pub(crate) fn ticks_ahead(&self) -> u64 {
        self.pages().ticks_ahead
    }

    pub(crate) fn is_repeating(&self) -> bool {
        matches!(self.pages().doing, Doing::Repeating(_))
    }

    /// Whether an act is under way that is noted or repeated.
    pub(crate) fn is_listening(&self) -> bool {
        !matches!(self.pages().doing, Doing::Nothing)
    }

    /// An act that calls no guest and asks nothing.
    pub(crate) fn note(&self, act: impl FnOnce() -> Act) {
        let mut pages = self.pages();
        if pages.is_noting() && matches!(pages.doing, Doing::Nothing) {
            pages.push(Entry::Act(act()));
        }
    }

    /// Any other, which lasts until [`end`](Self::end). The file has it from now on, in case it is the game's last.
    pub(crate) fn begin(&self, act: impl FnOnce() -> Act) -> Option<Referee> {
        let mut pages = self.pages();
        if !pages.is_noting() || !matches!(pages.doing, Doing::Nothing) {
            return None;
        }
        pages.push(Entry::Act(act()));
        pages.writer.iter_mut().for_each(Writer::flush);
        pages.doing = Doing::Noting { is_kept: true };
        Some(Referee::begin(Ruling::Note, Vec::new()))
    }

    /// The same for a swap, which only a file holds: a rewind goes by the code that there is now.
    pub(crate) fn begin_in_file(&self, act: impl FnOnce() -> Act) -> Option<Referee> {
        let referee = self.begin(act)?;
        self.pages().doing = Doing::Noting { is_kept: false };
        Some(referee)
    }

    pub(crate) fn end(&self, referee: Option<Referee>) {
        let Some(referee) = referee else { return };
        let mut pages = self.pages();
        referee.end().into_iter().for_each(|overrun| pages.note_fact(|| Fact::Overrun(overrun.into())));
        pages.doing = Doing::Nothing;
    }

    /// Moves past the next act if it is `wanted`. It is repeated until [`end`](Self::end).
    pub(super) fn repeat(&self, ruling: Ruling, wanted: impl Fn(&Act) -> bool) -> Option<(Act, Referee)> {
        let pages = &mut *self.pages();
        let mut ahead = pages.entries.range(pages.place.next - pages.forgotten..);
        let first = ahead.next()?;
        let Entry::Act(act) = first else { unreachable!("facts are passed with their act") };
        if !wanted(act) {
            return None;
        }
        let (mut facts, mut overruns) = (Vec::new(), Vec::new());
        for fact in ahead.map_while(|entry| if let Entry::Fact(fact) = entry { Some(fact) } else { None }) {
            pages.place.next += 1;
            match fact {
                Fact::Overrun(overrun) => overruns.push((**overrun).clone()),
                Fact::Claim(claim) => pages.place.claim = **claim,
                fact => facts.push(fact.clone()),
            }
        }
        pages.place.next += 1;
        pages.ticks_ahead -= u64::from(first.is_tick());
        pages.doing = Doing::Repeating(facts);
        Some((act.clone(), Referee::begin(ruling, overruns)))
    }

    /// The first fact that `pick` takes, or in the present what `ask` finds. A game that has gone another way than the
    /// recorded one may ask what that did not, and gets nothing.
    pub(crate) fn answer<T: Clone>(
        &self,
        pick: impl Fn(&Fact) -> Option<T>,
        ask: impl FnOnce() -> T,
        as_fact: impl FnOnce(T) -> Fact,
    ) -> Option<T> {
        if let Doing::Repeating(facts) = &mut self.pages().doing {
            let (index, answer) = facts.iter().enumerate().find_map(|(index, fact)| Some((index, pick(fact)?)))?;
            facts.remove(index);
            return Some(answer);
        }
        let answer = ask();
        self.pages().note_fact(|| as_fact(answer.clone()));
        Some(answer)
    }

    /// Whether some work has ended. In the past the answer may be yes before it has, and the caller then waits.
    pub(crate) fn is_done(&self, ask: impl FnOnce() -> bool) -> bool {
        self.answer(|fact| if let Fact::Done(done) = fact { Some(*done) } else { None }, ask, Fact::Done) != Some(false)
    }

    pub(crate) fn progress(&self, ask: impl FnOnce() -> f32) -> f32 {
        let pick = |fact: &Fact| if let Fact::Progress(share) = fact { Some(*share) } else { None };
        self.answer(pick, ask, Fact::Progress).unwrap_or(0.0)
    }

    /// [`Assets::land`].
    pub(crate) fn land(&self, assets: &Assets) -> usize {
        if !assets.has_loads() {
            return assets.land();
        }
        let (pick, mut landed) = (|fact: &Fact| if let Fact::Landing(it) = fact { Some(*it) } else { None }, None);
        let ask = || {
            let (count, landing) = assets.land_as(None);
            landed = Some(count);
            landing
        };
        let landing = self.answer(pick, ask, Fact::Landing);
        landed.unwrap_or_else(|| landing.map_or_else(|| assets.land_all(), |it| assets.land_as(Some(it)).0))
    }

    /// Gives `take` the events of a script, or in the past those that it had.
    pub(crate) fn script(&self, events: impl Iterator<Item = InputEvent>, mut take: impl FnMut(InputEvent)) {
        let mut pages = self.pages();
        if let Doing::Repeating(facts) = &pages.doing {
            return facts.iter().for_each(|fact| {
                if let Fact::Scripted(event) = fact {
                    take(*event)
                }
            });
        }
        for event in events {
            pages.note_fact(|| Fact::Scripted(event));
            take(event);
        }
    }

    /// Has the overlay make its claim, or in the past makes the one that it made.
    pub(crate) fn claim(&self, claim: &mut Claim, overlay: impl FnOnce(&mut Claim)) {
        let mut pages = self.pages();
        if let Doing::Repeating(_) = pages.doing {
            return claim.repeat(pages.place.claim);
        }
        overlay(claim);
        if matches!(pages.doing, Doing::Noting { .. }) && pages.place.claim != claim.taken() {
            pages.place.claim = claim.taken();
            pages.note_fact(|| Fact::Claim(claim.taken().into()));
        }
    }

    /// A paused game has dropped its input, of which the overlay took this.
    pub(crate) fn note_discard(&self, taken: Taken) {
        let mut pages = self.pages();
        let is_new = pages.place.claim != taken;
        if pages.is_noting() && (is_new || !pages.has_discarded) {
            pages.push(Entry::Act(Act::Discard));
            if is_new {
                pages.push(Entry::Fact(Fact::Claim(taken.into())));
            }
            (pages.place.claim, pages.has_discarded) = (taken, true);
        }
    }

    pub(crate) fn note_edit(&self, edit: Edit) {
        self.pages().note_fact(|| Fact::Edit(edit.clone().into()));
        self.note(|| Act::Edit(edit.into()));
    }

    /// Those of the act that is repeated.
    pub(crate) fn edits(&self) -> Vec<Edit> {
        let Doing::Repeating(facts) = &self.pages().doing else { return Vec::new() };
        facts
            .iter()
            .filter_map(|fact| if let Fact::Edit(edit) = fact { Some((**edit).clone()) } else { None })
            .collect()
    }

    pub(super) fn place(&self) -> Place {
        self.pages().place
    }

    /// The place must not have been forgotten.
    pub(super) fn go_to(&self, place: Place) {
        let mut pages = self.pages();
        let ahead = pages.entries.range(place.next - pages.forgotten..);
        pages.ticks_ahead = ahead.filter(|entry| entry.is_tick()).count() as u64;
        (pages.place, pages.has_discarded) = (place, false);
    }

    /// Makes its place the present.
    pub(super) fn drop_future(&self) {
        let pages = &mut *self.pages();
        let future = pages.entries.drain(pages.place.next - pages.forgotten..);
        pages.weight -= future.map(|entry| entry.weight()).sum::<usize>();
        pages.ticks_ahead = 0;
    }

    pub(super) fn forget_before(&self, place: Place) {
        let pages = &mut *self.pages();
        pages.weight -= pages.entries.drain(..place.next - pages.forgotten).map(|entry| entry.weight()).sum::<usize>();
        pages.forgotten = place.next;
    }

    /// About how much memory its entries take.
    pub(super) fn weight(&self) -> usize {
        self.pages().weight
    }
}
