//! The folder of saved games, and the writes that are under way.

use super::atomic::write_own;
use super::file::{Capture, HEAD_BYTES, MAX_SAVE_BYTES, peek};
use crate::replay::{Fact, Journal};
use caffeine_diagnostics::{Problem, error, suggest};
use caffeine_jobs::{JobHandle, JobPool};
use caffeine_sandbox::{SavedSlot, SlotName};
use std::collections::{BTreeMap, VecDeque};
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MAX_SLOTS: usize = 1000;
/// Each holds a copy of the game, so a guest that saves faster than the disk writes is made to wait.
const MAX_WRITES: usize = 4;

pub(crate) struct Slots {
    /// Absent if the system names no data folder.
    folder: Option<PathBuf>,
    listing: Arc<BTreeMap<String, SavedSlot>>,
    writes: VecDeque<Write>,
    /// The saves that have ended and that guests have yet to hear of, each with its error or nothing.
    ended: Vec<(SlotName, String)>,
}

struct Write {
    slot: SlotName,
    /// Absent for a deletion.
    saved: Option<SavedSlot>,
    /// Whether a guest is to hear of its end.
    is_awaited: bool,
    /// Absent in the past, which never touches the disk.
    job: Option<JobHandle<Result<(), Problem>>>,
}

#[derive(Clone)]
pub(super) struct SlotsSnapshot {
    listing: Arc<BTreeMap<String, SavedSlot>>,
    writes: Vec<(SlotName, Option<SavedSlot>, bool)>,
    ended: Vec<(SlotName, String)>,
}

impl Slots {
    pub(crate) fn open(data: Option<&Path>) -> Self {
        let folder = data.map(|data| data.join("saves"));
        let mut slots = Self { folder, listing: Arc::default(), writes: VecDeque::new(), ended: Vec::new() };
        slots.look_again();
        slots
    }

    /// Lists the slots that are on the disk.
    pub(crate) fn look_again(&mut self) {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let named = entries.filter_map(|entry| Some((slot_of(entry.file_name().to_str()?)?, entry.path())));
        let files: BTreeMap<_, _> = named.filter(|(_, path)| path.is_file()).collect();
        // One that cannot be read is still listed, so that loading it tells why.
        let listing =
            files.into_iter().take(MAX_SLOTS).map(|(slot, path)| (slot, read_head(&path).unwrap_or_default()));
        self.listing = Arc::new(listing.collect());
    }

    /// Lists those of another time.
    pub(crate) fn set_listing(&mut self, listing: Arc<BTreeMap<String, SavedSlot>>) {
        self.listing = listing;
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.writes.is_empty() && self.ended.is_empty()
    }

    pub(super) fn snapshot(&self) -> SlotsSnapshot {
        let writes = self.writes.iter().map(|write| (write.slot.clone(), write.saved.clone(), write.is_awaited));
        SlotsSnapshot { listing: self.listing.clone(), writes: writes.collect(), ended: self.ended.clone() }
    }

    /// The writes of that time end again, with nothing to do. None may be under way now.
    pub(super) fn restore(&mut self, SlotsSnapshot { listing, writes, ended }: SlotsSnapshot) {
        let write = |(slot, saved, is_awaited)| Write { slot, saved, is_awaited, job: None };
        (self.listing, self.writes, self.ended) = (listing, writes.into_iter().map(write).collect(), ended);
    }

    pub(crate) fn listing(&self) -> &Arc<BTreeMap<String, SavedSlot>> {
        &self.listing
    }

    fn path(&self, slot: &SlotName) -> Result<PathBuf, Problem> {
        let missing = || Problem::new(slot, "this system names no folder for a user's data; give one with `--data`");
        Ok(self.folder.as_ref().ok_or_else(missing)?.join(file_name(slot.as_str())))
    }

    /// Finds the file of a slot that is to be loaded, on any thread, once the writes before it have ended.
    pub(crate) fn finder(&self, slot: &SlotName) -> impl Fn() -> Result<PathBuf, Problem> + use<> {
        let (slot, path, listing) = (slot.clone(), self.path(slot), self.listing.clone());
        move || match path.clone()? {
            path if path.exists() => Ok(path),
            path => {
                let hint = suggest(slot.as_str(), listing.keys().filter(|&other| other != slot.as_str()));
                Err(Problem::new(path.display(), format!("there is no saved game in the slot `{slot}`{hint}")))
            }
        }
    }

    /// The saves whose `OnSaved` is still to come.
    pub(super) fn awaited(&self) -> Vec<String> {
        let writing = self.writes.iter().filter(|write| write.is_awaited).map(|write| &write.slot);
        self.ended.iter().map(|(slot, _)| slot).chain(writing).map(SlotName::to_string).collect()
    }

    /// Has no guest hear of those.
    pub(super) fn silence(&mut self) {
        self.ended.clear();
        self.writes.iter_mut().for_each(|write| write.is_awaited = false);
    }

    /// Starts writing a game, or without one deleting the slot.
    pub(super) fn begin(&mut self, jobs: &JobPool, journal: &Journal, slot: SlotName, capture: Option<Capture>) {
        if self.writes.len() == MAX_WRITES {
            self.end_oldest(journal);
        }
        let write = match journal.is_repeating() {
            true => Write { slot, is_awaited: capture.is_some(), saved: capture.map(|it| it.slot), job: None },
            false => self.start(jobs, slot, capture),
        };
        self.writes.push_back(write);
    }

    pub(super) fn write_now(
        &mut self,
        jobs: &JobPool,
        journal: &Journal,
        slot: SlotName,
        capture: Capture,
    ) -> Result<(), Problem> {
        self.wait(journal);
        let write = self.start(jobs, slot, Some(capture));
        self.end(write, journal)
    }

    pub(crate) fn wait(&mut self, journal: &Journal) {
        while !self.writes.is_empty() {
            self.end_oldest(journal);
        }
    }

    pub(super) fn land(&mut self, journal: &Journal, wait: bool) -> Vec<(SlotName, String)> {
        let is_done = |write: &Write| journal.is_done(|| write.job.as_ref().is_none_or(JobHandle::is_complete));
        while self.writes.front().is_some_and(|write| wait || is_done(write)) {
            self.end_oldest(journal);
        }
        std::mem::take(&mut self.ended)
    }

    fn start(&self, jobs: &JobPool, slot: SlotName, capture: Option<Capture>) -> Write {
        let is_new = |slot: &SlotName| !self.listing.contains_key(slot.as_str());
        let used = self.listing.len() + self.writes.iter().filter(|write| is_new(&write.slot)).count();
        let (path, has_room) = (self.path(&slot), used < MAX_SLOTS || !is_new(&slot));
        let saved = capture.as_ref().map(|capture| capture.slot.clone());
        let job = jobs.spawn_background(move || {
            let path = path?;
            let outcome = match capture {
                Some(_) if !has_room => Err(format!("cannot save the game: all {MAX_SLOTS} slots are in use")),
                Some(capture) => {
                    write(&path, &capture.encode()).map_err(|cause| format!("cannot save the game: {cause}"))
                }
                None => match fs::remove_file(&path) {
                    Err(error) if error.kind() != ErrorKind::NotFound => Err(format!("cannot delete it: {error}")),
                    _ => Ok(()),
                },
            };
            outcome.map_err(|cause| Problem::new(path.display(), cause))
        });
        Write { slot, is_awaited: saved.is_some(), saved, job: Some(job) }
    }

    fn end_oldest(&mut self, journal: &Journal) {
        let Some(write) = self.writes.pop_front() else { return };
        let slot = write.is_awaited.then(|| write.slot.clone());
        let failure = self.end(write, journal).inspect_err(|problem| error!("saves", "{problem}")).err();
        self.ended.extend(slot.map(|slot| (slot, failure.map(|problem| problem.message).unwrap_or_default())));
    }

    fn end(&mut self, Write { slot, saved, job, .. }: Write, journal: &Journal) -> Result<(), Problem> {
        let outcome =
            job.map_or(Ok(()), |job| job.wait().unwrap_or_else(|it| Err(Problem::new(&slot, it.to_string()))));
        let now = outcome.clone().map(|()| saved.as_ref().map_or(0, |saved| saved.saved_at)).map_err(|it| it.message);
        let pick = |fact: &Fact| if let Fact::Written(then) = fact { Some(then.clone()) } else { None };
        let written = journal.answer(pick, || now.clone(), Fact::Written).unwrap_or(now);
        let saved_at = outcome.and(written.map_err(|cause| Problem::new(&slot, cause)))?;
        let listing = Arc::make_mut(&mut self.listing);
        match saved {
            Some(saved) => listing.insert(slot.to_string(), SavedSlot { saved_at, ..saved }),
            None => listing.remove(slot.as_str()),
        };
        Ok(())
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    if bytes.len() as u64 > MAX_SAVE_BYTES {
        return Err(format!("it is larger than the limit of {} MiB", MAX_SAVE_BYTES >> 20));
    }
    write_own(path, bytes).map_err(|error| error.to_string())
}

fn read_head(path: &Path) -> Option<SavedSlot> {
    let mut head = Vec::new();
    File::open(path).ok()?.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
    peek(&head)
}

/// Every name gets a file of its own on every system: where letter case does not count, and where `con` is a device.
fn file_name(slot: &str) -> String {
    let spell = |byte: u8| match byte {
        b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' => char::from(byte).to_string(),
        _ => format!("%{byte:02x}"),
    };
    format!("slot-{}.caf", slot.bytes().map(spell).collect::<String>())
}

fn slot_of(name: &str) -> Option<String> {
    let mut pieces = name.strip_prefix("slot-")?.strip_suffix(".caf")?.split('%');
    let mut bytes = Vec::from(pieces.next()?);
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok().filter(|slot| SlotName::new(slot).is_ok() && file_name(slot) == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_has_one_plain_file_and_comes_back_from_it() {
        let mut rng = fastrand::Rng::with_seed(2);
        let pieces = ["a", "A", "é", "🎮", "/", "\\", "..", "%", "%41", " ", ":", "con", "-"];
        for _ in 0..2000 {
            let slot: String = (0..rng.usize(1..9)).map(|_| rng.choice(pieces).unwrap()).collect();
            let name = file_name(&slot);
            assert!(name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'%' | b'.')), "{name}");
            assert_eq!(slot_of(&name), Some(slot.clone()));
            assert!(
                slot_of(&format!("slot-{slot}.caf")).is_none_or(|read| file_name(&read) == format!("slot-{slot}.caf"))
            );
        }
        assert!(file_name(&"/".repeat(64)).len() < 255);
    }
}
