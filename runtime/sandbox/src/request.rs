//! What a guest asks the engine to do between ticks. Each has been checked, so that the engine can trust it.

use caffeine_diagnostics::excerpt;
use caffeine_input::Rebind;
use caffeine_package::{PackagePath, Subsystem};
use caffeine_schema::{Asset, Color};
use serde::{Deserialize, Serialize};
use std::fmt;
use wasmtime::component::{ComponentType, Lift};

/// The most that a scene's time can be sped up.
pub const MAX_TIME_SCALE: f32 = 100.0;

/// Something that a guest asks the engine to do between ticks.
#[derive(Debug)]
pub enum Request {
    /// To end the game.
    Quit,
    /// To fill the screen, or not.
    Fullscreen(bool),
    /// To capture the mouse, or not.
    RelativeMouse(bool),
    /// To change what an action or axis is bound to.
    Rebind(Rebind),
    /// To give all of those their first bindings.
    ResetBindings,
    /// To keep the player's options for later runs.
    SaveOptions,
    /// To change how fast the scene's time passes.
    TimeScale(f32),
    /// To give the guest of this name, in this scene, the code in this file.
    Swap(String, PackagePath),

    /// To replace the top scene.
    Switch(Opening),
    /// To replace every scene with one.
    SwitchAll(Opening),
    /// To put a scene on top.
    Push(Opening),
    /// To end the top scene with a value.
    Pop(Vec<u8>),
    /// To replace all scenes with a saved game.
    LoadGame(SlotName),
    /// To show this tick's change so.
    Transition(Transition),
    /// To stand still while this tick's change loads.
    Block,
    /// To let a driven change happen.
    Proceed,
    /// To end a driven transition.
    Finish,
    /// To load a scene ahead, and whether to wait for it.
    Preload(PackagePath, bool),
    /// To drop a scene that was loaded ahead.
    DropPreload(PackagePath),

    /// To save the game.
    Save(SlotName, Saving),
    /// To delete a saved game.
    DeleteSave(SlotName),

    /// To keep an asset in use.
    Retain(Asset),
    /// To undo that.
    Release(Asset),
    /// To drop an asset that is not in use.
    Unload(Asset),
    /// To drop all of those.
    Collect,

    /// To turn a mod on or off in every scene.
    SetMod(String, bool),
    /// The same in this scene.
    SetModHere(String, bool),
    /// To look for mods again.
    RefreshMods,
}

impl Request {
    /// The permission that a mod needs for it.
    pub(crate) fn needs(&self) -> Option<Subsystem> {
        use Request::*;
        Some(match self {
            Retain(_) | Release(_) => return None,
            Quit => Subsystem::Quit,
            Fullscreen(_) => Subsystem::Window,
            RelativeMouse(_) | Rebind(_) | ResetBindings | SaveOptions => Subsystem::Controls,
            TimeScale(_) => Subsystem::Time,
            Swap(..) => Subsystem::Swap,
            Switch(_) | SwitchAll(_) | Push(_) | Pop(_) | Transition(_) | Block | Proceed | Finish => Subsystem::Scenes,
            Preload(..) | DropPreload(_) => Subsystem::Scenes,
            LoadGame(_) | Save(..) | DeleteSave(_) => Subsystem::Saves,
            Unload(_) | Collect => Subsystem::Cache,
            SetMod(..) | SetModHere(..) | RefreshMods => Subsystem::Mods,
        })
    }
}

/// What a saved game is to hold.
#[derive(Clone, Debug, Default)]
pub struct Saving {
    /// For a menu to show.
    pub summary: Vec<u8>,
    /// Whether it leaves out the top one of several scenes, and any change of scene.
    pub is_below: bool,
}

/// A scene that is to be opened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    /// Its file, as a normal [`PackagePath`].
    pub path: String,
    /// What its guests can read as their argument.
    pub value: Vec<u8>,
    /// Whether the scene below is drawn behind it.
    pub see_through: bool,
}

/// How a change of scene is shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Transition {
    /// At once.
    Cut,
    /// To a colour and back.
    Fade {
        /// Real seconds for both halves, up to 60.
        seconds: f32,
        /// Its alpha is ignored.
        color: Color,
    },
    /// The new picture pushes the old one off the screen.
    Slide {
        /// Real seconds, up to 60.
        seconds: f32,
        /// The way in which they move.
        direction: Direction,
    },
    /// By the guests of a scene that runs above all others meanwhile.
    Driven {
        /// That scene.
        path: String,
        /// Its argument.
        value: Vec<u8>,
    },
}

impl Transition {
    /// The longest fade or slide.
    pub const MAX_SECONDS: f32 = 60.0;

    /// A fade to any three numbers. They are brought within 0 to 1, since a saved game cannot hold a NaN.
    #[doc(hidden)]
    pub fn fade_to(seconds: f32, channels: [f32; 3]) -> Self {
        let [red, green, blue] = channels.map(|channel| if channel > 0.0 { channel.min(1.0) } else { 0.0 });
        Self::Fade { seconds, color: Color::rgb(red, green, blue) }
    }
}

/// Through black, in half a second.
impl Default for Transition {
    fn default() -> Self {
        Self::Fade { seconds: 0.5, color: Color::BLACK }
    }
}

/// The way in which the pictures move in a slide.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ComponentType, Lift)]
#[serde(rename_all = "snake_case")]
#[component(enum)]
#[repr(u8)]
#[expect(missing_docs, reason = "as on the screen")]
pub enum Direction {
    #[component(name = "left")]
    Left,
    #[component(name = "right")]
    Right,
    #[component(name = "up")]
    Up,
    #[component(name = "down")]
    Down,
}

/// The name of a saved game: any short text that a player can type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SlotName(String);

impl SlotName {
    /// Checks a name.
    pub fn new(name: &str) -> Result<Self, String> {
        if !(1..=64).contains(&name.len()) || name.contains(char::is_control) {
            return Err(format!(
                "`{}` cannot name a slot: use 1 to 64 bytes, with no control character",
                excerpt(name)
            ));
        }
        Ok(Self(name.into()))
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for SlotName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
