//! Devices, actions and axes, as a tick sees them.

#![forbid(unsafe_code)]

mod device;
mod event;
mod key;

pub use device::{MouseButton, PadAxis, PadButton, PadId};
pub use event::InputEvent;
pub use key::Key;
