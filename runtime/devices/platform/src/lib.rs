//! The window, the event pump, gamepads and the audio device, on SDL.
//!
//! It turns what the system reports into [`caffeine_input::InputEvent`]s in logical screen pixels, and keeps no
//! input state. It draws nothing. Use it from the main thread. This crate is internal to Caffeine.
//!
//! ```no_run
//! use caffeine_platform::{Event, EventPump, Platform, Window, WindowConfig};
//!
//! let window = Window::new(&Platform::open()?, &WindowConfig::default())?;
//! let mut pump = EventPump::new(&window);
//! let mut quit = false;
//! while !quit {
//!     pump.wait(std::time::Duration::from_millis(100), |event| quit |= event == Event::Quit);
//! }
//! # Ok::<(), caffeine_platform::PlatformError>(())
//! ```

#[cfg(target_os = "linux")]
mod alsa;
mod audio;
mod back_ends;
mod error;
mod events;
mod gamepads;
mod letterbox;
mod message_box;
mod platform;
#[cfg(test)]
mod tests;
mod typing;
mod window;

pub use audio::{AudioChanges, AudioDevice};
pub use error::{PlatformError, last_sdl_error};
pub use events::{Event, EventPump};
pub use letterbox::Letterbox;
pub use platform::Platform;
pub use window::{Window, WindowConfig};
