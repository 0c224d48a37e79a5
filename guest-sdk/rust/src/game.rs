//! The running game. Requests take effect after the tick.

use crate::bindings::game;

/// Ends the game.
pub fn quit() {
    game::quit();
}

/// Fills the screen, or goes back to a window.
pub fn set_fullscreen(fullscreen: bool) {
    game::set_fullscreen(fullscreen);
}

/// Whether that is what the game or the player has last asked for.
pub fn is_fullscreen() -> bool {
    game::is_fullscreen()
}

/// Keeps the volumes, the bindings and whether the screen is filled, as they are after this tick. Later runs start with
/// them, in any scene.
pub fn save_options() {
    game::save_options();
}

/// Swaps the code of one of this scene's guests, this one included, for another component of the package. Other scenes
/// keep theirs. It is compiled in the background, and [`OnSwapped`](crate::OnSwapped) tells how that went.
///
/// # Panics
/// If the path leaves the package.
#[track_caller]
pub fn swap(guest: &str, file: &str) {
    crate::helpers::or_panic(game::swap(guest, file));
}
