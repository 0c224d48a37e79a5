"""Saved games, in named slots. One holds every scene, all private state and the session store, with no code from you.

A name is any text of 1 to 64 bytes without control characters.
"""

from . import _host, _values
from .scenes import Change


def save(slot: str, summary: object = None) -> None:
    """Saves the game as it is at the end of this tick, with up to 4 KiB for a menu. `OnSaved` tells how that went."""
    _host.saves_save(slot, _values.encode(summary))


def save_below(slot: str, summary: object = None) -> None:
    """For a pause menu: the same without this scene, unless it is the only one, and without any change of scene."""
    _host.saves_save_below(slot, _values.encode(summary))


def load(slot: str) -> Change:
    """Replaces all scenes with a saved game. If that fails, this scene runs on and gets `OnLoadFailed`."""
    _host.saves_load(slot)
    return Change()


def delete(slot: str) -> None:
    """Deletes a saved game, if there is one."""
    _host.saves_delete(slot)


def slots() -> list[str]:
    """The slots that hold a game, by name."""
    return _host.saves_slots()


def exists(slot: str) -> bool:
    """Whether a slot holds a game."""
    return saved_at(slot) is not None


def summary[T](slot: str, kind: type[T]) -> T | None:
    """What a slot was saved with. A value of another type is logged, and counts as none."""
    return _values.decode(_host.saves_summary(slot), kind, f"the summary of `{slot}`")


def saved_at(slot: str) -> int | None:
    """When a slot was saved, in seconds since 1970 (UTC)."""
    return _host.saves_saved_at(slot)
