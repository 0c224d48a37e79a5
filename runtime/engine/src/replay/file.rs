//! The file of a recording. `docs/formats.md` describes it.

use super::{Act, Blob, Entry};
use crate::saves::read_bounded;
use caffeine_diagnostics::{Problem, error, excerpt, warn};
use caffeine_sandbox::SavedSlot;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

const MAGIC: &[u8; 8] = b"CAFEREC\0";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 256 << 20;
/// Each takes some tens of bytes of memory, and a few of the file.
const MAX_ENTRIES: usize = 1 << 25;

/// What a run has started from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Head {
    pub(crate) engine_version: String,
    pub(crate) game: String,
    /// The names of the mods that were installed.
    pub(crate) mods: BTreeSet<String>,
    pub(crate) left_out: BTreeSet<String>,
    pub(crate) developed: Option<String>,
    pub(crate) was_watched: bool,
    pub(crate) seed: u64,
    pub(crate) window_size: [u32; 2],
    pub(crate) start: Start,
    /// The persistent store, encoded.
    pub(crate) store: Blob,
    pub(crate) saves: BTreeMap<String, SavedSlot>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Start {
    #[default]
    Manifest,
    /// A path of the library.
    Scene(String),
    Bytes(String, Blob),
    Slot(String),
}

/// A file that the run has read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Used {
    pub(super) package: String,
    pub(super) path: String,
    pub(super) hash: u64,
}

/// The component that a guest started with, whose file has changed since.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct FirstCode {
    pub(super) guest: String,
    pub(super) component: Blob,
}

/// None has the number 0, so the zeros that a power cut can leave are no record.
#[derive(Serialize, Deserialize)]
pub(super) enum Record<E = Entry> {
    Zero,
    Entry(E),
    Head(Box<Head>),
    Used(Used),
    FirstCode(FirstCode),
    /// Of all bytes since the last.
    Checksum(u32),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Recording {
    pub(crate) file: String,
    pub(crate) head: Head,
    pub(super) used: Vec<Used>,
    pub(super) first_code: Vec<FirstCode>,
    pub(super) entries: Vec<Entry>,
}

fn config() -> impl bincode::config::Config {
    bincode::config::standard().with_limit::<{ MAX_BYTES as usize }>()
}

pub(super) struct Writer {
    pub(super) path: PathBuf,
    /// Absent before it is made, and after an error.
    file: Option<File>,
    waiting: Vec<u8>,
    written: u64,
    entries: usize,
    checksum: Box<Xxh3Default>,
}

impl Writer {
    pub(super) fn new(path: &Path, head: Head) -> Self {
        let (path, waiting) = (path.into(), [&MAGIC[..], &VERSION.to_le_bytes()].concat());
        let mut writer = Self { path, file: None, waiting, written: 0, entries: 0, checksum: Box::default() };
        writer.put(Record::Head(head.into()));
        writer.seal();
        writer
    }

    /// Makes the file. Until then, an earlier one of its name is left alone.
    pub(super) fn create(&mut self) -> Result<(), Problem> {
        let unwritable = |error| Problem::new(self.path.display(), format!("cannot write it: {error}"));
        self.file = Some(File::create(&self.path).map_err(unwritable)?);
        self.flush();
        Ok(())
    }

    pub(super) fn add(&mut self, entry: &Entry) {
        self.entries += 1;
        self.put(Record::Entry(entry));
        if let Entry::Act(Act::Hash(_)) = entry {
            self.seal();
        }
    }

    pub(super) fn put(&mut self, record: Record<&Entry>) {
        let start = self.waiting.len();
        bincode::serde::encode_into_std_write(record, &mut self.waiting, config()).expect("it is plain data");
        self.checksum.update(&self.waiting[start..]);
    }

    fn seal(&mut self) {
        self.put(Record::Checksum(self.checksum.digest() as u32));
        self.checksum.reset();
    }

    /// Hands what it has to the system, which keeps it whatever becomes of this process.
    pub(super) fn flush(&mut self) {
        if self.file.is_none() && self.written == 0 {
            return;
        }
        self.written += self.waiting.len() as u64;
        let failure = match &mut self.file {
            None => None,
            Some(_) if self.written > MAX_BYTES || self.entries > MAX_ENTRIES => Some("it is full".into()),
            Some(file) => file.write_all(&self.waiting).err().map(|error| format!("cannot write it: {error}")),
        };
        if let Some(cause) = failure {
            error!("replay", "{}: {cause}; the recording ends here", self.path.display());
            self.file = None;
        }
        self.waiting.clear();
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.flush();
    }
}

impl Recording {
    pub(crate) fn read(path: &Path) -> Result<Self, Problem> {
        let file = path.display().to_string();
        let bytes =
            read_bounded(path, MAX_BYTES).map_err(|error| Problem::new(&file, format!("cannot read it: {error}")))?;
        Self::decode(file, &bytes)
    }

    /// One that ends in the middle of a record is taken as far as it goes.
    fn decode(file: String, bytes: &[u8]) -> Result<Self, Problem> {
        let problem = |cause: String| Problem::new(&file, cause);
        let no_recording = || problem("it is no recording; `--record FILE` makes one".into());
        let (version, body) = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk).ok_or_else(no_recording)?;
        if u32::from_le_bytes(*version) > VERSION {
            return Err(problem("the recording is of a later version: update Caffeine to play it".into()));
        }
        Blob::begin_counting();
        let (mut recording, mut head, mut at, mut sealed) = (Self::default(), None, 0, 0);
        while body[at..].iter().any(|&byte| byte != 0) {
            let damaged = |cause: &str| problem(format!("it is damaged near byte {}: {}", at + 12, excerpt(cause)));
            let (record, length) = match bincode::serde::borrow_decode_from_slice::<Record, _>(&body[at..], config()) {
                Ok(found) => found,
                Err(bincode::error::DecodeError::UnexpectedEnd { .. }) if sealed > 0 => {
                    warn!("replay", "{file} is cut short, and plays as far as it goes");
                    break;
                }
                Err(bincode::error::DecodeError::OtherString(cause)) => return Err(damaged(&cause)),
                Err(_) => return Err(damaged("a record cannot be read")),
            };
            match (record, &head) {
                (Record::Head(found), None) => head = Some(*found),
                (Record::Checksum(sum), _) if sum == xxh3_64(&body[sealed..at]) as u32 => sealed = at + length,
                (Record::Checksum(_), _) => return Err(damaged("a checksum is wrong")),
                (Record::Used(used), Some(_)) => recording.used.push(used),
                (Record::FirstCode(code), Some(_)) => recording.first_code.push(code),
                (Record::Entry(_), _) if recording.entries.len() == MAX_ENTRIES => {
                    return Err(damaged("it is too long"));
                }
                (Record::Entry(entry), Some(_)) if recording.entries.is_empty() == (entry == Entry::Act(Act::Open)) => {
                    recording.entries.push(entry);
                }
                _ => return Err(damaged("a record is out of place")),
            }
            at += length;
        }
        let head = head.filter(|_| !recording.entries.is_empty());
        Ok(Self { head: head.ok_or_else(|| problem("it ends before the game has opened".into()))?, file, ..recording })
    }
}

#[cfg(test)]
mod tests;
