//! Scenes and prefabs, as JSON and as `.caf`. `docs/scenes.md` and `docs/formats.md` describe the formats.
//!
//! A [`SceneFile`] is read with its prefabs and mods' patches, and baked against a world's types into a [`Template`]. That is what gets
//! spawned, written out, and compared with its next version in a [`Patch`].

mod bake;
pub mod caf;
mod load;
mod patch;
mod scope;
mod strings;
mod template;
#[cfg(test)]
mod tests;
mod text;

pub use bake::{Conflict, Share, Terms};
pub(crate) use bake::{ENTITY_BYTES, Job, Outcome};
pub(crate) use load::Files;
pub use load::SceneFile;
pub use patch::{Patch, Patched};
pub use template::Template;

/// The most that a scene file and its prefabs may hold together.
pub const MAX_SCENE_BYTES: u64 = 1 << 30;

/// The most entities in a scene, with its prefabs filled in.
const MAX_SCENE_ENTITIES: usize = 1 << 22;
const MAX_ID_BYTES: usize = 1024;
/// The version of the JSON format.
const VERSION: u64 = 1;
