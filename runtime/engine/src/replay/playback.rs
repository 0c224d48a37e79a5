//! Takes the game through its ticks: new ones, or those that lie ahead in its journal.

use super::file::{FirstCode, Used};
use super::{Act, Entry, Recording};
use crate::error::Error;
use crate::game::{Game, Loads};
use caffeine_diagnostics::{Problem, excerpt, info, warn};
use caffeine_graphics::Screen;
use caffeine_input::{Input, InputEvent};
use caffeine_package::{PackagePath, file_hash};
use caffeine_sandbox::Ruling;

/// How many of a package's files that differ are named.
const MAX_NAMED: usize = 8;
const MAX_FILE_BYTES: u64 = 2 << 30;

/// A recording that is being played.
pub(super) struct Replay {
    file: String,
    /// How the packages differ from the recorded ones, each in a few words.
    differences: Vec<String>,
    /// The last tick after which the hashes agreed, until they no longer do.
    agreed: Option<u64>,
    /// Whether an author is there to see what their changes do.
    is_lenient: bool,
}

impl Game {
    /// Gives the game some input, which the next tick sees. In the past, only the overlay does.
    pub fn push_input(&mut self, event: InputEvent) {
        self.history.held.follow(event);
        if let Some(aside) = &mut self.history.aside {
            return aside.push(event);
        }
        self.services.journal.note(|| Act::Input(event));
        self.services.input.push(event);
    }

    /// Whether the next tick is one that has happened before: of a [replay](crate::GameBuilder::replay), or after a
    /// [`seek`](Self::seek).
    pub fn is_replaying(&self) -> bool {
        self.services.journal.ticks_ahead() > 0
    }

    /// The last tick after which a replay's hash was compared, if all have agreed. A recording that was cut off has
    /// up to 30 ticks after its last hash.
    pub fn agreed_with_recording(&self) -> Option<u64> {
        self.history.replay.as_ref()?.agreed
    }

    /// Whether it plays a recording whose last tick has run, and whether an author would like to go on from there.
    pub(crate) fn end_of_replay(&self) -> Option<bool> {
        self.history.replay.as_ref().filter(|_| !self.is_replaying()).map(|replay| replay.is_lenient)
    }

    /// Whether a fault is one that nobody here can fix.
    pub(crate) fn is_only_watching(&self) -> bool {
        self.history.replay.as_ref().is_some_and(|replay| !replay.is_lenient)
    }

    pub(crate) fn tick(&mut self, loads: Loads) -> Result<(), Error> {
        self.run_overlay_aside();
        if !self.follow_timeline() {
            return Ok(());
        }
        if self.is_replaying() {
            return self.repeat_tick(Ruling::Repeat);
        }
        if self.history.aside.is_some() {
            self.take_over();
        }
        self.check_guests()?;
        self.keep_keyframe();
        if self.services.screen != self.screen {
            self.services.journal.note(|| Act::Screen(self.screen.size));
            self.services.screen = self.screen;
        }
        let referee = self.services.journal.begin(|| if loads == Loads::Wait { Act::WaitingTick } else { Act::Tick });
        self.run_tick(loads);
        self.services.journal.end(referee);
        self.follow_recording();
        self.check_guests()
    }

    /// There must be one ahead.
    pub(super) fn repeat_tick(&mut self, ruling: Ruling) -> Result<(), Error> {
        self.keep_keyframe();
        let before = self.ticks();
        while self.ticks() == before && self.repeat_act(ruling, |_| true)? {}
        let is_last = !self.is_replaying();
        while self.repeat_act(ruling, |act| is_last || matches!(act, Act::Hash(_)))? {}
        self.services.pause_requested &= ruling == Ruling::Repeat && !self.is_only_watching();
        self.check_guests()
    }

    /// Tells whether the next act was `wanted`.
    fn repeat_act(&mut self, ruling: Ruling, wanted: impl Fn(&Act) -> bool) -> Result<bool, Error> {
        let Some((act, referee)) = self.services.journal.repeat(ruling, wanted) else { return Ok(false) };
        self.audio.is_muted = ruling == Ruling::RepeatQuietly;
        let mut outcome = Ok(true);
        match act {
            Act::Open => {}
            Act::Tick => self.run_tick(Loads::Leave),
            Act::WaitingTick => self.run_tick(Loads::Wait),
            Act::Input(event) => self.services.input.push(event),
            Act::Discard => self.services.input.discard_after(|_, claim| self.services.journal.claim(claim, |_| {})),
            Act::Screen(size) if size.is_finite() && size.min_element() >= 1.0 => {
                self.services.screen = Screen { size }
            }
            Act::Screen(_) => {}
            Act::Fullscreen(fullscreen) => self.set_fullscreen(fullscreen),
            Act::Land { wait } => _ = self.land_assets(if wait { Loads::Wait } else { Loads::Leave }),
            Act::Hash(hash) => outcome = self.compare_hash(hash).map(|()| true),
            Act::Edit(edit) => self.repeat_edit(&edit),
            Act::Saves(listing) => self.slots.set_listing(listing.into()),
            Act::Touch(path) => PackagePath::qualified(&path).iter().for_each(|path| self.touch(path)),
            Act::ScanMods => self.refresh_mods(),
            Act::Swap(swap) => self.repeat_swap(*swap),
        }
        self.audio.is_muted = false;
        self.services.journal.end(Some(referee));
        outcome
    }

    fn compare_hash(&mut self, recorded: u64) -> Result<(), Error> {
        let (tick, hash) = (self.ticks(), self.hash());
        let Some(Replay { file, differences, agreed, is_lenient }) = &mut self.history.replay else { return Ok(()) };
        let Some(last) = agreed.take() else { return Ok(()) };
        if hash == recorded {
            *agreed = Some(tick);
            return Ok(());
        }
        let since = if last == 0 { String::new() } else { format!(", and was the same after tick {last}") };
        let cause = match differences.is_empty() {
            true => "The packages are the same, so a guest may keep state outside `save`: try `caffeine check --determinism`".into(),
            false => format!("Since it was recorded, {}", differences.join("; ")),
        };
        let message = format!("{file}: the replay differs from the recording after tick {tick}{since}. {cause}");
        if *is_lenient {
            info!(
                "replay",
                "{file}: by tick {tick} the game has gone another way, and plays on with the recorded input"
            );
            return Ok(());
        }
        Err(Error::Diverged { tick, message })
    }

    /// Once the mods are found. `is_lenient` has it run with the code that there is now.
    pub(crate) fn begin_replay(&mut self, recording: Recording, is_lenient: bool) -> Result<(), Error> {
        let Recording { file, head, used, mut first_code, mut entries } = recording;
        if is_lenient {
            first_code.clear();
            let mut is_of_swap = false;
            entries.retain(|entry| {
                if let Entry::Act(act) = entry {
                    is_of_swap = matches!(act, Act::Swap(_) | Act::Touch(_));
                }
                !is_of_swap
            });
        }
        let mut differences = self.differences(&head.mods, &used, &first_code);
        if head.engine_version != env!("CARGO_PKG_VERSION") {
            differences.push(format!("Caffeine has changed from version {}", excerpt(&head.engine_version)));
        }
        differences.iter().for_each(|difference| warn!("replay", "{file}: since it was recorded, {difference}"));
        for FirstCode { guest, component } in first_code {
            let Some(source) = self.factory.source(&guest) else { continue };
            let unfit = |cause| Problem::new(&file, format!("its code for `{guest}` does not load: {cause}"));
            source.adopt(&source.load(&component).map_err(unfit)?);
            info!("replay", "`{guest}` was rebuilt during the recording, and runs the code that that holds");
        }
        self.services.journal.lay_out(entries);
        self.history.replay = Some(Replay { file, differences, agreed: Some(0), is_lenient });
        self.go_aside();
        Ok(())
    }

    /// Has `open` be the first act, of a new run or of a replay.
    pub(crate) fn opening_with(&mut self, open: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        let journal = &self.services.journal;
        let repeated = journal.repeat(Ruling::Repeat, |_| true).map(|(_, referee)| referee);
        let referee = repeated.or_else(|| journal.begin(|| Act::Open));
        let opened = open(self);
        self.services.journal.end(referee);
        opened.and_then(|()| self.create_recording())
    }

    fn differences<'a>(
        &self,
        mods: impl IntoIterator<Item = &'a String>,
        used: &[Used],
        first_code: &[FirstCode],
    ) -> Vec<String> {
        let (roster, installed) = (self.factory.roster(), self.mods());
        let gone = mods.into_iter().filter(|name| installed.iter().all(|found| found.name != **name));
        let mut differences = Vec::from_iter(gone.map(|name| format!("the mod `{}` has gone", excerpt(name))));
        let packages = roster.found.ordered.iter().map(|installed| installed.package.package());
        for package in std::iter::once(self.factory.package()).chain(packages) {
            let name = &package.manifest().name;
            let carried = first_code.iter().filter_map(|code| self.factory.source(&code.guest));
            let carried = Vec::from_iter(carried.filter(|it| it.package_name() == name).map(|it| it.file.clone()));
            let differs = |used: &&Used| {
                let Ok(path) = PackagePath::qualified(&used.path) else { return true };
                let is_same = || package.read(&path, MAX_FILE_BYTES).is_ok_and(|it| file_hash(&it) == used.hash);
                !carried.contains(&path) && !is_same()
            };
            let mut paths = used.iter().filter(|used| used.package == *name).filter(differs);
            let named = Vec::from_iter(paths.by_ref().take(MAX_NAMED).map(|used| excerpt(&used.path).to_string()));
            let more = if paths.next().is_some() { " and more" } else { "" };
            differences
                .extend((!named.is_empty()).then(|| format!("`{name}` has changed in {}{more}", named.join(", "))));
        }
        differences
    }

    /// From now on, the player's input is for the overlay alone.
    pub(super) fn go_aside(&mut self) {
        self.history.aside.get_or_insert_with(|| {
            let mut aside = Input::default();
            self.history.held.events().for_each(|event| aside.push(event));
            aside.discard_pending();
            aside
        });
    }

    /// Tells whether the game is in the past, and so the overlay has had its turn.
    pub(crate) fn run_overlay_aside(&mut self) -> bool {
        let Some(aside) = &mut self.history.aside else { return false };
        aside.discard_after(|seen, claim| self.overlay.take_input(seen, claim));
        self.run_overlay();
        true
    }

    /// The input that the overlay gets.
    pub(crate) fn live_input(&mut self) -> &mut Input {
        self.history.aside.as_mut().unwrap_or(&mut self.services.input)
    }

    pub(crate) fn is_in_the_past(&self) -> bool {
        self.history.aside.is_some()
    }

    /// Makes this moment of a replay or of the timeline the present: what came after it is forgotten, and the player's
    /// input counts again.
    pub fn take_over(&mut self) {
        if self.history.aside.take().is_none() {
            return;
        }
        self.services.journal.drop_future();
        self.history.spare_pages = Default::default();
        if self.history.replay.take().is_some() {
            warn!("replay", "the replay is over; its saved games are gone, and what is saved from here on is not kept");
        }
        let (ticks, place) = (self.ticks(), self.services.journal.place());
        self.history.timeline.iter_mut().for_each(|timeline| timeline.drop_future(ticks, place));
        Vec::from_iter(self.history.held.events()).into_iter().for_each(|event| self.push_input(event));
        self.slots.look_again();
        self.services.journal.note(|| Act::Saves((**self.slots.listing()).clone()));
    }
}
