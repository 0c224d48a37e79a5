//! A saved game that stays in memory, with all else that it takes to go on exactly as the game did.

use super::SavedGame;
use super::file::Parts;
use super::slots::SlotsSnapshot;
use super::state::State;
use crate::error::Error;
use crate::game::Game;
use crate::mods::ModsSnapshot;
use crate::report::GuestReport;
use crate::scene::Factory;
use crate::stack::{Change, Target, Waiting};
use caffeine_graphics::Screen;
use caffeine_input::{Input, Rebind};
use caffeine_sandbox::{Outlook, Referee, Ruling, SlotName, Stores, Transition};
use caffeine_scene::OnAssetChanged;
use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

/// What a snapshot counts as besides its worlds, private states and lists.
const FIXED_BYTES: usize = 32 << 10;

/// One moment of one [`Game`], which [`restore`](Game::restore) goes back to any number of times.
pub struct Snapshot {
    of: Weak<Factory>,
    state: State,
    parts: Parts,
    shared: Shared,
    mods: ModsSnapshot,
    /// A saved game that was about to be loaded.
    loading: Option<(SlotName, Transition, bool)>,
    bytes: usize,
    pub(crate) edition: u64,
}

/// What a saved game leaves to the player and to the run that loads it.
#[derive(Clone)]
struct Shared {
    ticks: u64,
    quit_requested: bool,
    input: Input,
    rebinds: BTreeMap<(bool, String), Rebind>,
    screen: Screen,
    stores: Stores,
    outlook: Arc<Outlook>,
    slots: SlotsSnapshot,
    past_guests: Vec<GuestReport>,
    failed_loads: u32,
}

impl Snapshot {
    /// How many ticks the game had run.
    pub fn tick(&self) -> u64 {
        self.shared.ticks
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Game {
    /// Copies the game as it is: its worlds with their contacts, animation and widgets, its guests' private state, both
    /// stores, the input and the choice of mods. It costs about a copy of the worlds' columns.
    pub fn snapshot(&mut self) -> Snapshot {
        self.snapshot_reusing(None)
    }

    /// The same in the memory of one that is no longer needed.
    pub fn snapshot_reusing(&mut self, old: Option<Snapshot>) -> Snapshot {
        let _scope = caffeine_diagnostics::profiler::scope("snapshot");
        self.grant_requests();
        let _referee = Referee::begin(Ruling::Aside, Vec::new());
        let mut parts = old.map(|old| old.parts).unwrap_or_default().for_snapshot();
        let state = self.describe(false, Vec::new(), &mut parts);
        let loading = match &self.stack.change {
            Some(Change { target: Target::Game(slot, _), transition, blocking }) => {
                Some((slot.clone(), transition.clone(), *blocking))
            }
            _ => None,
        };
        let Stores { session, persistent, .. } = &self.services.stores;
        Snapshot {
            of: Arc::downgrade(&self.factory),
            bytes: FIXED_BYTES + parts.weigh() + state.weight() + session.weight() + persistent.weight(),
            shared: self.shared(),
            mods: self.snapshot_mods(),
            edition: self.history.edition,
            state,
            parts,
            loading,
        }
    }

    /// Takes the game back to a snapshot of its own. Given the same input, [`step`](Self::step) then gives the same
    /// hashes again, and [`ticks`](Self::ticks) counts from there. No guest gets `stop`, and saved games stay as they are.
    ///
    /// Guests come back in new instances of the code that the game has now. One that has been swapped since takes the
    /// old values as in a swap. A recording ends here, and a timeline begins anew. The memory of the worlds that go is kept
    /// for the next restore.
    ///
    /// # Errors
    /// If it is another game's, or newer code cannot take its values. The game then runs on as it was.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        self.go_back_to(snapshot)?;
        self.restart_timeline();
        self.slots.look_again();
        Ok(())
    }

    /// Whether nothing is on its way, so that a snapshot is also exact where loads are not waited for.
    pub(crate) fn is_at_rest(&mut self) -> bool {
        let has_loads = self.services.assets.has_news() || self.stack.has_loads();
        !has_loads && self.slots.is_idle() && self.mods.is_idle() && self.is_calm()
    }

    /// Whether it is exact where they are, also in a replay. A trial in a scene that stands still has no end to wait for.
    pub(crate) fn is_calm(&mut self) -> bool {
        let is_loading_game = matches!(self.stack.change, Some(Change { target: Target::Game(..), .. }));
        !is_loading_game && self.stack.running_mut().all(|scene| scene.is_calm())
    }

    pub(crate) fn go_back_to(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        let _scope = caffeine_diagnostics::profiler::scope("restore");
        if !std::ptr::eq(snapshot.of.as_ptr(), Arc::as_ptr(&self.factory)) {
            return Err(Error::Request("that is a snapshot of another game".into()));
        }
        self.break_recording(|| "the game was rewound".into());
        self.slots.wait(&self.services.journal);
        self.flush_store();
        let (shared, mods) = (self.shared(), self.snapshot_mods());
        self.restore_mods(&snapshot.mods);
        self.set_shared(snapshot.shared.clone());
        let SavedGame { scenes, driver, ready, around, .. } = self.wake(snapshot).inspect_err(|_| {
            self.restore_mods(&mods);
            self.set_shared(shared);
        })?;

        let (jobs, stack) = (&self.services.jobs, &mut self.stack);
        let old_driver = stack.effect.take().and_then(|effect| effect.driver);
        for mut old in std::mem::replace(&mut stack.scenes, scenes).into_iter().chain(old_driver) {
            self.history.spare_pages.salvage(std::mem::take(&mut *old.world));
            old.dispose(jobs);
        }
        (stack.change, self.requests) = (None, Vec::new());
        self.resume_around(around, driver, ready);
        if let Some((slot, transition, blocking)) = snapshot.loading.clone() {
            self.plan_load(slot, transition, blocking);
        }
        // Last, since starting the scenes has touched the order of eviction.
        self.services.assets.restore(&snapshot.state.game.assets);
        self.services.assets.land_all();
        self.services.assets.take_changes();
        if snapshot.edition != self.history.edition {
            self.catch_up_with_edits(snapshot.edition);
        }
        Ok(())
    }

    /// The past has yet to hear of the files that have changed since.
    fn catch_up_with_edits(&mut self, edition: u64) {
        self.catch_up_with_scene_files();
        let later = self.history.changed.iter().filter(|(_, (_, changed_in))| *changed_in > edition);
        let events =
            Vec::from_iter(later.map(|(path, &(asset, _))| OnAssetChanged { asset, path: path.as_str().into() }));
        events.into_iter().for_each(|event| self.tell_all(event));
    }

    /// Its scenes, started.
    fn wake(&mut self, snapshot: &Snapshot) -> Result<SavedGame, Error> {
        let name = format!("the snapshot of tick {}", snapshot.tick());
        let parts = snapshot.parts.reader(&name, std::mem::take(&mut self.history.spare_pages));
        let mut game = SavedGame::assemble(&self.factory, parts, snapshot.state.clone())?;
        game.request_assets(&self.services.assets);
        self.services.assets.land_all();
        game.scenes.iter_mut().try_for_each(|scene| scene.start(&mut self.services))?;
        Ok(game)
    }

    fn shared(&self) -> Shared {
        Shared {
            ticks: self.ticks,
            quit_requested: self.quit_requested,
            input: self.services.input.clone(),
            rebinds: self.rebinds.clone(),
            screen: self.services.screen,
            stores: self.services.stores.clone(),
            outlook: self.services.outlook.clone(),
            slots: self.slots.snapshot(),
            past_guests: self.past_guests.clone(),
            failed_loads: self.stack.failures,
        }
    }

    fn set_shared(&mut self, shared: Shared) {
        let Shared { ticks, quit_requested, input, rebinds, screen, stores, outlook, slots, past_guests, failed_loads } =
            shared;
        (self.ticks, self.quit_requested, self.rebinds, self.past_guests) =
            (ticks, quit_requested, rebinds, past_guests);
        self.store_file.go_back(&self.services.stores.persistent, &stores.persistent);
        let services = &mut self.services;
        (services.input, services.screen, services.stores, services.outlook) = (input, screen, stores, outlook);
        self.slots.restore(slots);
        self.stack.set_failures(failed_loads);
    }
}
