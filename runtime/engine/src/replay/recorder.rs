//! What a recording holds besides the journal's entries.

use super::file::{FirstCode, Record, Used, Writer};
use super::{Act, Blob, Head, Recording, Start};
use crate::error::Error;
use crate::game::Game;
use crate::scene::Source;
use caffeine_diagnostics::warn;
use caffeine_package::Package;
use std::collections::BTreeMap;
use std::path::Path;

const HASH_TICKS: u64 = 30;

#[derive(Default)]
pub(super) struct Recorder {
    /// By package: how many of the files that it has read are in the recording.
    listed: BTreeMap<String, usize>,
    /// By guest: the components that a build may overwrite, until it has.
    first_code: BTreeMap<String, Blob>,
}

impl Game {
    /// Once the mods are found, and before any guest has started.
    pub(crate) fn head(&self, start: Start) -> Head {
        let roster = self.factory.roster();
        let developed = roster.found.ordered.iter().find(|installed| installed.is_developed);
        Head {
            engine_version: env!("CARGO_PKG_VERSION").into(),
            game: self.manifest().name.clone(),
            mods: self.mods().into_iter().map(|found| found.name).collect(),
            left_out: self.mods.places.left_out.clone(),
            developed: developed.map(|installed| installed.package.name().into()),
            was_watched: self.services.watching,
            seed: self.seed,
            window_size: self.window_size.into(),
            start,
            store: self.services.stores.persistent.encode().into(),
            saves: (**self.slots.listing()).clone(),
        }
    }

    pub(crate) fn begin_recording(&mut self, path: &Path, head: Head) {
        *self.services.journal.writer() = Some(Writer::new(path, head));
        for source in self.factory.manifest_sources().iter().filter(|source| source.is_authored) {
            let component = source.read_file().map(|bytes| (source.name.clone(), bytes.into()));
            self.history.recorder.first_code.extend(component);
        }
    }

    /// Once the game has opened.
    pub(super) fn create_recording(&mut self) -> Result<(), Error> {
        self.list_used_files();
        Ok(self.services.journal.writer().as_mut().map_or(Ok(()), Writer::create)?)
    }

    /// Has all entries stay in memory, for [`recording`](Self::recording).
    pub(crate) fn record_in_memory(&mut self) {
        self.services.journal.keep(true);
    }

    pub(crate) fn recording(&self, head: Head) -> Recording {
        Recording { head, entries: self.services.journal.entries(), ..Recording::default() }
    }

    pub(super) fn is_recording(&self) -> bool {
        self.services.journal.writer().is_some()
    }

    /// After a tick.
    pub(super) fn follow_recording(&mut self) {
        if self.is_recording() && (self.ticks() == 1 || self.ticks().is_multiple_of(HASH_TICKS)) {
            self.note_hash();
        }
    }

    fn list_used_files(&mut self) {
        let Some(writer) = &mut *self.services.journal.writer() else { return };
        let roster = self.factory.roster();
        let mods = roster.found.ordered.iter().map(|installed| installed.package.package());
        for package in std::iter::once::<&Package>(self.factory.package()).chain(mods) {
            let name = &package.manifest().name;
            let listed = self.history.recorder.listed.entry(name.clone()).or_default();
            for (path, hash) in package.read_after(*listed) {
                writer.put(Record::Used(Used { package: name.clone(), path: path.to_string(), hash }));
                *listed += 1;
            }
        }
    }

    fn note_hash(&mut self) {
        self.list_used_files();
        let hash = self.hash();
        self.services.journal.note(|| Act::Hash(hash));
    }

    /// A watched file is about to replace a guest's code.
    pub(crate) fn keep_first_code(&mut self, source: &Source) {
        let first = (!source.is_alternative).then(|| self.history.recorder.first_code.remove(&source.name)).flatten();
        if let Some((writer, component)) = self.services.journal.writer().as_mut().zip(first) {
            writer.put(Record::FirstCode(FirstCode { guest: source.name.clone(), component }));
        }
    }

    pub(crate) fn finish_recording(&mut self) {
        if self.is_recording() && !self.stack.scenes.is_empty() {
            self.note_hash();
        }
        self.services.journal.writer().take();
    }

    /// Something is about to happen that a replay could not repeat.
    pub(crate) fn break_recording(&mut self, cause: impl FnOnce() -> String) {
        let name = self.services.journal.writer().as_ref().map(|writer| writer.path.display().to_string());
        if let Some(name) = name {
            self.finish_recording();
            warn!("replay", "{name} ends on tick {}, since {}", self.ticks(), cause());
        }
    }
}
