"""The game's mods, for a mod menu. A change needs the permission `mods`, and lands later, with `OnModsChanged`."""

import builtins
import enum
from typing import NamedTuple

from . import _host


class Status(enum.Enum):
    """Whether a mod runs."""

    ON = 0
    """It does, but for the scenes in which it was turned off."""
    OFF = 1
    """It was turned off."""
    SKIPPED = 2
    """Its package is broken or there twice, or its dependencies are not met."""
    FAILED = 3
    """Its code did not load or start, or kept faulting."""


class Info(NamedTuple):
    """One mod. All its text is a stranger's."""

    name: str
    version: str
    description: str
    status: Status
    reason: str
    """Why it is skipped or has failed."""


def list() -> builtins.list[Info]:
    """The mods in load order, and then those that have no place in it."""
    return [Info(name, version, text, Status(status), why) for name, version, text, status, why in _host.mods_list()]


def is_enabled(name: str) -> bool:
    """Whether a mod is on in this scene."""
    return _host.mods_is_enabled(name)


def set_enabled(name: str, enabled: bool) -> None:
    """Turns a mod on or off in every scene, and for later runs. It raises `EngineError` if there is no such mod."""
    _host.mods_set_enabled(name, enabled)


def set_enabled_here(name: str, enabled: bool) -> None:
    """The same in this scene alone."""
    _host.mods_set_enabled_here(name, enabled)


def refresh() -> None:
    """Looks again for mods that were added, changed or deleted."""
    _host.mods_refresh()
