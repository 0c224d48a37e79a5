//! What the engine tells a scene about scenes, saved games, swaps and mods.

use caffeine_schema::{Event, List, Text};

/// The most bytes in a value that a scene is given or returns, and in the summary of a saved game.
pub const MAX_VALUE_BYTES: usize = 4096;

/// A scene was loaded from its file. Its systems read this on their first tick.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnLevelLoaded {
    /// The path of the scene's file.
    pub level_name: Text<256>,
}

/// The scene above this one was popped, and this one runs again.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnSceneReturned {
    /// The path of the scene that ended.
    pub scene: Text<256>,
    /// What it returned.
    pub bytes: List<u8, MAX_VALUE_BYTES>,
}

/// A scene or a saved game could not be loaded, and this scene runs on.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnLoadFailed {
    /// The path of the scene, or the name of the slot.
    pub name: Text<256>,
    /// The error, as it was logged.
    pub cause: Text<512>,
}

/// A save that a guest asked for is on the disk, or has failed.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnSaved {
    /// The name of the slot.
    pub slot: Text<64>,
    /// Empty if it worked. Otherwise the slot holds what it held before.
    pub error: Text<512>,
    /// Whether this game has just been loaded from that save. It hears of it too, so that no code waits for ever.
    pub resumed: bool,
}

/// A swap that a guest asked for has been made or refused. New code that then faults in its first tick is still
/// swapped back.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnSwapped {
    /// The guest whose code was to change. A mod's is `mod/guest`.
    pub guest: Text<132>,
    /// Empty if it worked. Otherwise the old code runs on.
    pub error: Text<512>,
}

/// Mods have been found, removed, turned on or turned off, or one has failed.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
pub struct OnModsChanged;
