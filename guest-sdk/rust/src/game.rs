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

/// Swaps the code of one of this scene's guests, this one included, for another component of the package. Other scenes
/// keep theirs. It is compiled in the background, and [`OnSwapped`](crate::OnSwapped) tells how that went.
///
/// # Panics
/// If the path leaves the package.
#[track_caller]
pub fn swap(guest: &str, file: &str) {
    crate::helpers::or_panic(app::swap(guest, file));
}
