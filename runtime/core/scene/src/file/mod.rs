//! Scenes as JSON. `docs/scenes.md` describes the format.

pub mod caf;
mod document;
mod dump;
mod load;
#[cfg(test)]
mod tests;

pub use dump::dump;
pub use load::SceneFile;

/// The largest scene file.
pub const MAX_SCENE_BYTES: u64 = 256 << 20;

const VERSION: u64 = 1;
