//! What a run did, as `--report` writes it.

use caffeine_diagnostics::profiler::ScopeStats;
use caffeine_sandbox::ModStatus;
use serde::{Serialize, Serializer};

/// A game's figures so far.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Ticks that have run.
    pub ticks: u64,
    /// The paths of the scenes in the stack, from the bottom.
    pub scenes: Vec<String>,
    /// Entities that are alive in the top scene.
    pub entities: usize,
    /// [`Game::hash`](crate::Game::hash). JSON has it as 16 hex digits, since many readers round large numbers.
    #[serde(serialize_with = "hex")]
    pub world_hash: u64,
    /// In the last picture. It is 0 if none was drawn.
    pub draw_calls: u32,
    /// Runs of sprites in that picture that share a texture and a shader. Each is one of the draw calls.
    pub batches: u32,
    /// What was sent to the GPU for that picture: sprites, poses, paint, and new images, models and glyphs.
    pub bytes_uploaded: usize,
    /// Sprites that the cameras see.
    pub sprites: usize,
    /// Copies of models that the cameras see.
    pub models: usize,
    /// Frames that were drawn in a window.
    pub frames: u64,
    /// How often a scene or a saved game could not be loaded.
    pub failed_loads: u32,
    /// Assets that are missing or broken, or were used as what they are not.
    pub failed_assets: usize,
    /// How long ticks took.
    pub tick_ms: TickTimes,
    /// The guests that have run, each with its figures over all scenes.
    pub guests: Vec<GuestReport>,
    /// [`Game::mods`](crate::Game::mods).
    pub mods: Vec<ModReport>,
    /// The [profiler's figures](crate::profiler::report), which are those of the whole process.
    pub profile: Vec<ScopeStats>,
}

/// One mod.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ModReport {
    /// From its manifest, or if that cannot be read, the name of its folder or zip.
    pub name: String,
    /// Empty if the manifest cannot be read.
    pub version: String,
    /// One line.
    pub description: String,
    /// Its folder or zip.
    pub path: String,
    /// For the game as a whole.
    pub status: ModStatus,
    /// Why it is skipped or has failed, and otherwise empty.
    pub reason: String,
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
    /// Its name in the manifest. A mod's is `mod/guest`.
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
    /// Its mod has failed, and the game goes on without it.
    Disabled,
    /// Its mod has gone off for another reason.
    Off,
}

/// Counts a guest's figures from one scene in with those from earlier ones.
pub(crate) fn add(sums: &mut Vec<GuestReport>, more: &GuestReport) {
    let Some(sum) = sums.iter_mut().find(|sum| sum.name == more.name) else { return sums.push(more.clone()) };
    sum.status = more.status;
    sum.swaps += more.swaps;
    sum.faults += more.faults;
    sum.last_error = more.last_error.clone().or(sum.last_error.take());
}

fn hex<S: Serializer>(hash: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{hash:016x}"))
}
