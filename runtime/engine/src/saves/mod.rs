//! Saved games and the persistent store, in the player's data folder. `docs/saves.md` describes the files.

mod atomic;
mod file;
mod persistent;
mod slots;
mod snapshot;
mod state;

pub(crate) use atomic::{read_bounded, write_atomically};
pub(crate) use file::{Part, PartReader, Parts, summary};
pub(crate) use persistent::StoreFile;
pub(crate) use slots::Slots;
pub use snapshot::Snapshot;
pub(crate) use state::SavedGame;

use crate::error::Error;
use crate::game::Game;
use crate::replay::{Blob, Fact};
use crate::stack::{Change, Loading, Target, Waiting};
use caffeine_diagnostics::Problem;
use caffeine_sandbox::{Saving, SlotName, Transition};
use caffeine_scene::OnSaved;
use std::sync::Arc;

impl Game {
    /// Saves the game in a slot, and waits until it is on the disk. If that fails, the slot keeps what it had.
    pub fn save(&mut self, slot: &str) -> Result<(), Error> {
        let slot = SlotName::new(slot).map_err(Error::Request)?;
        self.grant_requests();
        let capture = self.capture(Saving::default(), self.slots.awaited());
        Ok(self.slots.write_now(&self.services.jobs, &self.services.journal, slot, capture)?)
    }

    /// Replaces all scenes with the game in a slot, at once. After an error the game runs on as it was.
    pub fn load(&mut self, slot: &str) -> Result<(), Error> {
        let slot = SlotName::new(slot).map_err(Error::Request)?;
        let (file, bytes) = self.read_slot(&slot)?;
        self.resume_now(SavedGame::decode(&self.factory, &file, &bytes)?)
    }

    /// The bytes that [`save`](Self::save) would write.
    pub fn save_to_memory(&mut self) -> Vec<u8> {
        self.grant_requests();
        self.capture(Saving::default(), self.slots.awaited()).encode()
    }

    /// As [`load`](Self::load), from the bytes of a saved game.
    pub fn load_from_memory(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let game = SavedGame::decode(&self.factory, "the saved game", bytes)?;
        self.resume_now(game)
    }

    /// The slots that hold a game, by name.
    pub fn saved_games(&self) -> impl Iterator<Item = &str> {
        self.slots.listing().keys().map(String::as_str)
    }

    pub(crate) fn resume_now(&mut self, mut game: SavedGame) -> Result<(), Error> {
        self.grant_requests();
        game.request_assets(&self.services.assets);
        self.services.assets.land_all();
        let (change, effect) = (self.stack.change.take(), self.stack.effect.take());
        if let Err(problem) = self.resume_game(game) {
            (self.stack.change, self.stack.effect) = (change, effect);
            return Err(problem.into());
        }
        effect.into_iter().for_each(|effect| self.drop_effect(effect));
        self.forget_old_game();
        self.drop_failed_mods();
        self.grant_requests();
        Ok(())
    }

    /// Takes on a guest's request to load a game. Its file is read after any writes that are under way.
    pub(crate) fn plan_load(&mut self, slot: SlotName, transition: Transition, blocking: bool) {
        let (factory, find) = (self.factory.clone(), self.slots.finder(&slot));
        let load = Loading::new(move |_| SavedGame::read(&factory, &find()?));
        self.stack.change = Some(Change { target: Target::Game(slot, Box::new(load)), transition, blocking });
    }

    /// A slot's file and what it holds once the writes before have ended, or in the past what it held.
    fn read_slot(&mut self, slot: &SlotName) -> Result<(String, Blob), Problem> {
        self.slots.wait(&self.services.journal);
        let ask = || match self.slots.finder(slot)().and_then(|path| Ok((SavedGame::bytes(&path)?, path))) {
            Ok((bytes, path)) => (path.display().to_string(), Ok(bytes.into())),
            Err(problem) => (problem.file, Err(problem.message)),
        };
        let pick = |fact: &Fact| if let Fact::Read(read) = fact { Some((**read).clone()) } else { None };
        let (file, read) = (self.services.journal.answer(pick, ask, |read| Fact::Read(read.into())))
            .ok_or_else(|| Problem::new(slot, "the recorded game did not load this saved game"))?;
        read.map_err(|cause| Problem::new(&file, cause)).map(|bytes| (file, bytes))
    }

    /// The file of a game that is to be loaded comes from outside. So while the journal listens, it is read on this
    /// thread, just before its load begins.
    pub(crate) fn read_planned_game(&mut self) {
        let Some(Change { target: Target::Game(slot, load), .. }) = &self.stack.change else { return };
        if load.has_begun() || !self.services.journal.is_listening() {
            return;
        }
        let (factory, read) = (self.factory.clone(), self.read_slot(&slot.clone()));
        if let Some(Change { target: Target::Game(_, load), .. }) = &mut self.stack.change {
            **load = Loading::new(move |_| read.clone().and_then(|(file, it)| SavedGame::decode(&factory, &file, &it)));
        }
    }

    /// Starts writing the persistent store if it is time. That of the past stays off the disk.
    pub(crate) fn follow_store(&mut self) {
        if !self.is_in_the_past() {
            self.store_file.follow(&self.services.jobs, &self.services.stores.persistent);
        }
    }

    pub(crate) fn flush_store(&mut self) {
        if !self.is_in_the_past() {
            self.store_file.flush(&self.services.jobs, &self.services.stores.persistent);
        }
    }

    /// Starts what guests have asked for: to save, or with `None` to delete.
    pub(crate) fn begin_writes(&mut self, writes: Vec<(SlotName, Option<Saving>)>) {
        let mut awaited = self.slots.awaited();
        awaited.extend(writes.iter().filter(|(_, saving)| saving.is_some()).map(|(slot, _)| slot.to_string()));
        for (slot, saving) in writes {
            let capture = saving.map(|saving| self.capture(saving, awaited.clone()));
            self.slots.begin(&self.services.jobs, &self.services.journal, slot, capture);
        }
    }

    /// Tells the scenes of the saves that have ended, or with `wait` of all.
    pub(crate) fn land_writes(&mut self, wait: bool) {
        for (slot, error) in self.slots.land(&self.services.journal, wait) {
            self.tell_all(OnSaved { slot: slot.as_str().into(), error: error.as_str().into(), resumed: false });
        }
        if !Arc::ptr_eq(&self.services.outlook.saves, self.slots.listing()) {
            Arc::make_mut(&mut self.services.outlook).saves = self.slots.listing().clone();
        }
    }
}
