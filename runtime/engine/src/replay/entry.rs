//! All that enters a game from outside, in order. A file numbers the cases by their order here, so new ones go last.

use super::Blob;
use caffeine_assets::Landing;
use caffeine_input::{InputEvent, Taken};
use caffeine_sandbox::{Overrun, SavedSlot};
use caffeine_schema::Entity;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Entry {
    Act(Act),
    /// Of the act before it.
    Fact(Fact),
}

/// Something that is done to the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Act {
    /// Its first scene starts.
    Open,
    /// A tick that leaves loads for later.
    Tick,
    /// A tick that waits for them.
    WaitingTick,
    Input(InputEvent),
    /// It is paused, and drops the input that it has had.
    Discard,
    Screen(Vec2),
    Fullscreen(bool),
    /// Assets land between ticks.
    Land {
        wait: bool,
    },
    /// It must have this hash.
    Hash(u64),
    Edit(Box<Edit>),
    /// The slots on the disk, which a rewind has not changed.
    Saves(BTreeMap<String, SavedSlot>),
    /// A watched file has changed that the game has not read, or that holds code.
    Touch(String),
    /// Something in the watched `mods` folder has.
    ScanMods,
    Swap(Box<Swap>),
}

/// What the outside has answered or done during an act.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Fact {
    /// Whether some work on another thread had ended.
    Done(bool),
    /// How far it had come.
    Progress(f32),
    Landing(Landing),
    /// A save or a deletion has ended: when the game was saved, or the error.
    Written(Result<u64, String>),
    /// A saved game was read: its file's name, and the bytes or the error.
    Read(Box<(String, Result<Blob, String>)>),
    Overrun(Box<Overrun>),
    Scripted(InputEvent),
    /// What the overlay takes of the input, from now on.
    Claim(Box<Taken>),
    Edit(Box<Edit>),
}

/// What the inspector has written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Edit {
    /// Its index in the stack.
    pub(crate) scene: usize,
    /// None for a resource.
    pub(crate) entity: Option<Entity>,
    pub(crate) type_name: String,
    pub(crate) value: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Swap {
    pub(crate) by: Swapper,
    /// Each with its guest's name.
    pub(crate) components: Vec<(String, Blob)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Swapper {
    /// In all scenes, or in the one with this index.
    Embedder(Option<usize>),
    /// This watched file has changed.
    File(String),
}

impl Entry {
    pub(super) fn is_tick(&self) -> bool {
        matches!(self, Self::Act(Act::Tick | Act::WaitingTick))
    }

    /// About how much memory it takes.
    pub(super) fn weight(&self) -> usize {
        let more = match self {
            Self::Fact(Fact::Read(read)) => read.1.as_ref().map_or(0, |bytes| bytes.len()),
            Self::Act(Act::Edit(edit)) | Self::Fact(Fact::Edit(edit)) => edit.value.len(),
            _ => 0,
        };
        size_of::<Self>() + more
    }
}
