//! What the menus and the levels both know.

pub mod journey;
pub mod keys;
pub mod music;
pub mod palette;

/// The one saved game. Its summary is the title of its level.
pub const SLOT: &str = "journey";
