//! The system's message box, for when the engine cannot draw.

use sdl3::sys::messagebox::{SDL_MESSAGEBOX_ERROR, SDL_ShowSimpleMessageBox};
use sdl3::sys::video::SDL_Window;

use crate::window::c_text;
use crate::{Platform, PlatformError, Window};

/// On X11 a box is as wide as its longest line.
const COLUMNS: usize = 80;

impl Platform {
    /// Shows an error in a message box, and blocks until the player closes it.
    pub fn show_error(&self, title: &str, message: &str) -> Result<(), PlatformError> {
        // SAFETY: a box needs no window.
        unsafe { show(title, message, std::ptr::null_mut()) }
    }
}

impl Window {
    /// As [`Platform::show_error`], in front of this window.
    pub fn show_error(&self, title: &str, message: &str) -> Result<(), PlatformError> {
        // SAFETY: the window is alive.
        unsafe { show(title, message, self.raw()) }
    }
}

/// # Safety
/// `parent` is null or a window that is alive.
unsafe fn show(title: &str, message: &str, parent: *mut SDL_Window) -> Result<(), PlatformError> {
    let (title, message) = (c_text(title), c_text(&wrapped(message)));
    // SAFETY: the parent and both strings outlive the call.
    let shown = unsafe { SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, title.as_ptr(), message.as_ptr(), parent) };
    PlatformError::check(shown, "show a message box")
}

fn wrapped(text: &str) -> String {
    let (mut wrapped, mut column) = (String::new(), 0);
    for word in text.split_inclusive([' ', '\n']) {
        if column > 0 && column + word.trim_end().chars().count() > COLUMNS {
            wrapped.push('\n');
            column = 0;
        }
        wrapped.push_str(word);
        column = if word.ends_with('\n') { 0 } else { column + word.chars().count() };
    }
    wrapped
}

#[cfg(test)]
#[test]
fn long_lines_are_broken_between_words() {
    let word = "x".repeat(39);
    let lines = wrapped(&format!("{word}\n{word} {word} {word} end"));
    assert_eq!(lines, format!("{word}\n{word} {word} \n{word} end"));
}
