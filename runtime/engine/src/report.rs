//! What a run did, as `--report` writes it.

use serde::{Serialize, Serializer};

/// A game's figures so far.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Ticks that have run.
    pub ticks: u64,
    /// Entities that are alive.
    pub entities: usize,
    /// Equal for equal worlds. JSON has it as 16 hex digits, since many readers round large numbers.
    #[serde(serialize_with = "hex")]
    pub world_hash: u64,
    /// In the last picture. It is 0 if none was drawn.
    pub draw_calls: u32,
    /// Sprites that the camera sees.
    pub sprites: usize,
    /// Frames that were drawn in a window.
    pub frames: u64,
    /// How long ticks took.
    pub tick_ms: TickTimes,
    /// The scene's guests.
    pub guests: Vec<GuestReport>,
}

/// Milliseconds that a tick took.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TickTimes {
    /// The median.
    pub p50: f64,
    /// What 99% took no longer than.
    pub p99: f64,
    /// The longest.
    pub max: f64,
}

/// One guest's figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GuestReport {
    /// Its name in the manifest.
    pub name: String,
    /// Whether it runs.
    pub status: GuestStatus,
    /// Swaps that were made and not undone.
    pub swaps: u32,
    /// Calls that failed and were undone.
    pub faults: u32,
    /// Why its last call failed, or its last swap was refused or undone.
    pub last_error: Option<String>,
}

/// Whether a guest runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GuestStatus {
    /// Its systems run on every tick.
    Running,
    /// It faulted, and restarting it did not help.
    Failed,
}

fn hex<S: Serializer>(hash: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{hash:016x}"))
}
