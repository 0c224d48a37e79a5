//! The body of a saved game: parts, each after its length as a `u64`. The first three are the label, the summary and
//! the state, which refers to the rest by number.

use caffeine_diagnostics::{Problem, excerpt};
use caffeine_ecs::{SparePages, World};
use caffeine_package::Manifest;
use caffeine_sandbox::SavedSlot;
use caffeine_scene::{MAX_VALUE_BYTES, WorldImage, caf};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::borrow::Cow;
use std::time::SystemTime;

/// The largest saved game.
pub(super) const MAX_SAVE_BYTES: u64 = 2 << 30;
/// The label and the summary lie within this much of the file.
pub(super) const HEAD_BYTES: u64 = 16 << 10;
const VERSION: u64 = 1;
const FIXED_PARTS: usize = 3;

/// The number of a part, from 0.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Part(usize);

#[derive(Serialize, Deserialize)]
struct Label {
    version: u64,
    package: String,
    package_version: String,
    saved_at: u64,
}

enum Content {
    Bytes(Vec<u8>),
    World(Box<WorldImage>),
    Later(Box<dyn Fn() -> Vec<u8> + Send>),
}

impl Content {
    fn encode(&self) -> Cow<'_, [u8]> {
        match self {
            Self::Bytes(bytes) => bytes.into(),
            Self::World(image) => image.encode().into(),
            Self::Later(encode) => encode().into(),
        }
    }
}

/// Parts that have been copied out of the game, and are yet to be encoded.
#[derive(Default)]
pub(crate) struct Parts {
    contents: Vec<Content>,
    /// Images of an earlier snapshot, for their memory. The last is the first to be used.
    spare: Vec<WorldImage>,
    /// Whether they are for a snapshot, which stays in this process and so can hold more than a file.
    pub(crate) is_snapshot: bool,
}

/// A whole game in that form.
pub(crate) struct Capture {
    pub(super) slot: SavedSlot,
    parts: Vec<Content>,
}

fn json(value: impl Serialize + Send + 'static) -> Content {
    Content::Later(Box::new(move || serde_json::to_vec(&value).expect("a save's JSON is plain data")))
}

impl Parts {
    /// None, with the memory of these.
    pub(super) fn for_snapshot(self) -> Self {
        let images =
            self.contents.into_iter().filter_map(|it| if let Content::World(it) = it { Some(*it) } else { None });
        Self { contents: Vec::new(), spare: images.rev().collect(), is_snapshot: true }
    }

    pub(crate) fn add(&mut self, encode: impl Fn() -> Vec<u8> + Send + 'static) -> Part {
        self.push(Content::Later(Box::new(encode)))
    }

    pub(crate) fn add_bytes(&mut self, bytes: Vec<u8>) -> Part {
        self.push(Content::Bytes(bytes))
    }

    pub(crate) fn add_world(&mut self, world: &World) -> Part {
        let image = self.spare.pop().unwrap_or_default().recapture(world);
        self.push(Content::World(image.into()))
    }

    fn push(&mut self, content: Content) -> Part {
        self.contents.push(content);
        Part(FIXED_PARTS + self.contents.len() - 1)
    }

    /// The memory that they hold of their own, once no more are added.
    pub(super) fn weigh(&mut self) -> usize {
        self.spare.clear();
        let weight = |content: &mut Content| match content {
            Content::Bytes(bytes) => bytes.capacity(),
            Content::World(image) => image.weigh(),
            Content::Later(_) => 0,
        };
        self.contents.iter_mut().map(weight).sum()
    }

    pub(super) fn reader<'a>(&'a self, file: &'a str, spare: SparePages) -> PartReader<'a> {
        let parts = self.contents.iter().map(|content| Some(Source::Memory(content)));
        PartReader { file, parts: [None; FIXED_PARTS].into_iter().chain(parts).collect(), spare }
    }

    pub(super) fn finish(
        self,
        manifest: &Manifest,
        summary: Vec<u8>,
        state: impl Serialize + Send + 'static,
    ) -> Capture {
        let saved_at = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let (package, package_version) = (manifest.name.clone(), manifest.version.to_string());
        let slot = SavedSlot { summary: summary.clone(), saved_at };
        let label = json(Label { version: VERSION, package, package_version, saved_at });
        let fixed: [Content; FIXED_PARTS] = [label, Content::Bytes(summary), json(state)];
        Capture { slot, parts: fixed.into_iter().chain(self.contents).collect() }
    }
}

impl Capture {
    pub(crate) fn encode(self) -> Vec<u8> {
        let parts: Vec<_> = self.parts.iter().map(Content::encode).collect();
        let lengths: Vec<_> = parts.iter().map(|part| (part.len() as u64).to_le_bytes()).collect();
        let pieces: Vec<&[u8]> = lengths.iter().zip(&parts).flat_map(|(length, part)| [&length[..], part]).collect();
        caf::seal(caf::Kind::Save, &pieces)
    }
}

fn next_part<'a>(body: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u64::from_le_bytes(*body.split_off(..8)?.first_chunk()?);
    body.split_off(..usize::try_from(length).ok()?)
}

/// What a menu shows, from the start of a file. It is not checked, and so may be wrong for a file that does not load.
pub(super) fn peek(head: &[u8]) -> Option<SavedSlot> {
    let mut body = head.get(caf::HEADER_BYTES..).filter(|_| caf::kind_of(head) == Some(caf::Kind::Save))?;
    let Label { saved_at, .. } = serde_json::from_slice(next_part(&mut body)?).ok()?;
    Some(SavedSlot {
        summary: next_part(&mut body).filter(|summary| summary.len() <= MAX_VALUE_BYTES)?.into(),
        saved_at,
    })
}

/// The parts of a saved game. Each can be taken once, so a small file cannot stand for a large game.
pub(crate) struct PartReader<'a> {
    pub(crate) file: &'a str,
    parts: Vec<Option<Source<'a>>>,
    spare: SparePages,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    File(&'a [u8]),
    Memory(&'a Content),
}

impl<'a> Source<'a> {
    fn bytes(self) -> Cow<'a, [u8]> {
        match self {
            Self::File(bytes) => bytes.into(),
            Self::Memory(content) => content.encode(),
        }
    }
}

impl<'a> PartReader<'a> {
    fn open(file: &'a str, bytes: &'a [u8]) -> Result<(Self, Label), Problem> {
        let (mut body, mut reader) =
            (caf::open(file, bytes, caf::Kind::Save)?, Self { file, parts: Vec::new(), spare: SparePages::default() });
        while !body.is_empty() {
            let part = next_part(&mut body).ok_or_else(|| reader.damaged("a part is longer than the file"))?;
            reader.parts.push(Some(Source::File(part)));
        }
        let label: Label = reader.json(Part(0))?;
        if label.version > VERSION {
            return Err(Problem::new(
                file,
                format!("the save is of version {}: update Caffeine to open it", label.version),
            ));
        }
        Ok((reader, label))
    }

    /// Opens a saved game of this package, and reads its state.
    pub(super) fn state<T: DeserializeOwned>(
        file: &'a str,
        bytes: &'a [u8],
        package: &str,
    ) -> Result<(Self, T), Problem> {
        let (mut reader, label) = Self::open(file, bytes)?;
        if label.package != package {
            return Err(Problem::new(
                file,
                format!("it was saved by `{}`, and this game is `{package}`", excerpt(&label.package)),
            ));
        }
        let state = reader.json(Part(2))?;
        Ok((reader, state))
    }

    pub(crate) fn take(&mut self, part: Part) -> Result<Cow<'a, [u8]>, Problem> {
        self.source(part).map(Source::bytes)
    }

    /// Fills an empty world.
    pub(crate) fn take_world(&mut self, part: Part, world: &mut World) -> Result<(), Problem> {
        match self.source(part)? {
            Source::Memory(Content::World(image)) => image.restore_with(self.file, world, &mut self.spare),
            source => WorldImage::decode(self.file, &source.bytes())?.restore(self.file, world),
        }
    }

    fn source(&mut self, Part(number): Part) -> Result<Source<'a>, Problem> {
        let part = self.parts.get_mut(number).and_then(Option::take);
        part.ok_or_else(|| self.damaged(format!("part {number} is missing or used twice")))
    }

    pub(crate) fn damaged(&self, cause: impl std::fmt::Display) -> Problem {
        Problem::new(self.file, format!("the save is damaged: {cause}"))
    }

    fn json<T: DeserializeOwned>(&mut self, part: Part) -> Result<T, Problem> {
        serde_json::from_slice(&self.take(part)?).map_err(|error| self.damaged(excerpt(&error.to_string())))
    }
}

/// What `caffeine inspect` says of a saved game.
pub(crate) fn summary(file: &str, bytes: &[u8]) -> Result<serde_json::Value, Problem> {
    let (mut reader, Label { version, package, package_version, saved_at }) = PartReader::open(file, bytes)?;
    let state: serde_json::Value = reader.json(Part(2))?;
    let scenes: Vec<_> = state["scenes"].as_array().into_iter().flatten().map(|scene| &scene["path"]).collect();
    Ok(serde_json::json!({
        "version": version, "package": package, "package_version": package_version, "saved_at": saved_at, "scenes": scenes,
    }))
}
