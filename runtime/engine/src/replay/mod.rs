//! Recording, replay and the timeline.
//!
//! A game follows from where it starts and from what enters it from outside, which all passes the [`Journal`]. A file of
//! those entries is a recording. With a snapshot about every second, the last of them are a timeline.

mod blob;
mod entry;
mod file;
mod journal;
mod playback;
mod recorder;
mod timeline;

pub(crate) use blob::Blob;
pub(crate) use entry::{Act, Edit, Entry, Fact, Swap, Swapper};
pub(crate) use file::{Head, Recording, Start};
pub(crate) use journal::Journal;

use caffeine_input::{Held, Input};
use caffeine_package::PackagePath;
use caffeine_schema::Asset;
use std::collections::BTreeMap;

/// A game's part in all that, besides its journal.
#[derive(Default)]
pub(crate) struct History {
    recorder: recorder::Recorder,
    replay: Option<playback::Replay>,
    pub(crate) timeline: Option<timeline::Timeline>,
    /// What the player holds now, whatever the game sees.
    held: Held,
    /// Takes the player's input for the overlay, while the game gets that of the past.
    aside: Option<Input>,
    /// Those of the worlds that the last restore has replaced.
    pub(crate) spare_pages: caffeine_ecs::SparePages,
    /// Counts the changes to code and files.
    pub(crate) edition: u64,
    /// The watched files that have changed, each with the edition of its last change.
    pub(crate) changed: BTreeMap<PackagePath, (Asset, u64)>,
}
