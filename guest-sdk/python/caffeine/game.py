"""The running game. Requests take effect after the tick."""

from . import _host


def quit() -> None:
    """Ends the game."""
    _host.game_quit()


def set_fullscreen(fullscreen: bool) -> None:
    """Fills the screen, or goes back to a window."""
    _host.game_set_fullscreen(fullscreen)


def is_fullscreen() -> bool:
    """Whether that is what the game or the player has last asked for."""
    return _host.game_is_fullscreen()


def save_options() -> None:
    """Keeps the volumes, the bindings and whether the screen is filled, for later runs."""
    _host.game_save_options()


def swap(guest: str, file: str) -> None:
    """Swaps the code of one of this scene's guests for another component of the package. `OnSwapped` tells the outcome."""
    _host.game_swap(guest, file)
