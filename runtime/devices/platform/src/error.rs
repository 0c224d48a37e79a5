use std::ffi::CStr;

use sdl3::sys::error::SDL_GetError;

/// Why there is no window, or it could not be changed.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlatformError {
    /// There is nowhere to show a window.
    #[error(
        "there is no display to open a window on ({0}); start the game from a desktop session, \
         or run it without a window with `--headless`"
    )]
    NoDisplay(String),
    /// SDL has one video driver at a time.
    #[error("a window and offscreen drawing cannot be open at once; close one first")]
    OtherMode,
    /// The system refused an operation.
    #[error("could not {action}: {cause}")]
    System {
        /// What was asked of it.
        action: &'static str,
        /// What it answered.
        cause: String,
    },
}

impl PlatformError {
    /// Turns the success flag of an SDL call into a result.
    pub(crate) fn check(succeeded: bool, action: &'static str) -> Result<(), Self> {
        if succeeded { Ok(()) } else { Err(Self::System { action, cause: last_sdl_error() }) }
    }
}

/// Why the last SDL call on this thread failed.
pub fn last_sdl_error() -> String {
    // SAFETY: SDL always returns a string, valid until this thread's next SDL call.
    unsafe { CStr::from_ptr(SDL_GetError()) }.to_string_lossy().into_owned()
}
