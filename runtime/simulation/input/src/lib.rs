//! Devices, actions and axes, as a tick sees them.
//!
//! [`Input`] takes [`InputEvent`]s whenever they come and publishes one [`InputState`] for each
//! tick, in which every press is seen exactly once. Games ask for named actions and axes, whose
//! [`Binding`]s come from the manifest and can change while the game runs. The crate reads no device
//! and no clock: events come from a window or an [`InputScript`]. Rumble is not here.
//!
//! This crate is internal to Caffeine: its API may change in any release.
//!
//! ```
//! use caffeine_input::{Input, InputEvent, Key};
//!
//! let mut input = Input::default();
//! input.push(InputEvent::Key { key: Key::SPACE, pressed: true });
//! input.tick();
//! assert!(input.state().action("Jump")?.just_pressed);
//! # Ok::<(), caffeine_input::InputError>(())
//! ```

#![forbid(unsafe_code)]

mod binding;
mod caret;
mod claim;
mod control;
mod control_name;
mod devices;
mod error;
mod event;
mod hardware;
mod held;
mod input;
mod key;
mod map;
mod pad;
mod player;
mod rebind;
mod script;
mod state;
mod switch;
#[cfg(test)]
mod tests;

pub use binding::Binding;
pub use caret::Caret;
pub use claim::{Claim, Taken, Taker};
pub use control::Control;
pub use error::InputError;
pub use event::{InputEvent, Stroke};
pub use hardware::{MouseButton, PadAxis, PadButton, PadId};
pub use held::Held;
pub use input::Input;
pub use key::Key;
pub use player::{PlayerInput, PlayerInputSystem, register};
pub use rebind::Rebind;
pub use script::InputScript;
pub use state::{AxisState, InputState, Pointer};
pub use switch::ButtonState;
