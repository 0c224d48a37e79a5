//! The running game. Requests take effect after the tick.

use crate::bindings::app;

/// Ends the game.
pub fn quit() {
    app::quit();
}

/// Fills the screen, or goes back to a window.
pub fn set_fullscreen(fullscreen: bool) {
    app::set_fullscreen(fullscreen);
}
