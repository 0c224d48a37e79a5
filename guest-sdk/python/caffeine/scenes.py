"""The stack of scenes. Each has its own world and its own instance of this code, and only the top one runs.

    scenes.switch("scenes/level2.json")
    scenes.push_over("scenes/pause.json").slide(0.2, scenes.Direction.DOWN)
    scenes.pop("resume")

All that is asked in one tick makes one change. A `value` is what private state can hold, of up to 4 KiB.
"""

import enum
from typing import Self

from . import _host, _values
from ._color import Color
from .assets import Status


class Direction(enum.Enum):
    """The way in which the pictures move in a slide."""

    LEFT = 0
    RIGHT = 1
    UP = 2
    DOWN = 3


class Phase(enum.Enum):
    """How far a change has come."""

    IDLE = 0
    """There is none."""
    COVERING = 1
    """The transition is hiding the scene that goes."""
    LOADING = 2
    """The change waits for its scenes to load."""
    REVEALING = 3
    """The change has happened, or failed, and the transition is showing the result."""


class Change:
    """This tick's change, to say how it is shown. Times are real seconds, up to 60."""

    __slots__ = ()

    def cut(self) -> Self:
        """With no transition."""
        _host.scenes_cut()
        return self

    def fade(self, seconds: float, color: Color = Color.BLACK) -> Self:
        """Fades to a colour and back."""
        _host.scenes_fade(seconds, *color[:3])
        return self

    def slide(self, seconds: float, direction: Direction) -> Self:
        """The new picture pushes the old one off the screen."""
        _host.scenes_slide(seconds, Direction(direction).value)
        return self

    def driven_by(self, scene: str, value: object = None) -> Self:
        """Leaves the transition to another scene, which calls `proceed` once it hides the screen, and then `finish`."""
        _host.scenes_drive(scene, _values.encode(value))
        return self

    def blocking(self) -> Self:
        """Has the game stand still while the change loads, instead of running on."""
        _host.scenes_block()
        return self


def switch(path: str, value: object = None) -> Change:
    """Replaces the top scene. Unless told otherwise, it fades through black in half a second."""
    _host.scenes_switch(path, _values.encode(value), False)
    return Change()


def switch_over(path: str, value: object = None) -> Change:
    """Replaces the top scene with one that is drawn over the scene below, as from one page of a menu to another."""
    _host.scenes_switch(path, _values.encode(value), True)
    return Change()


def switch_all(path: str, value: object = None) -> Change:
    """Replaces the whole stack with one scene, as for going back to the title."""
    _host.scenes_switch_all(path, _values.encode(value))
    return Change()


def push(path: str, value: object = None) -> Change:
    """Pauses and hides the top scene, and runs another."""
    _host.scenes_push(path, _values.encode(value), False)
    return Change()


def push_over(path: str, value: object = None) -> Change:
    """Pauses the top scene, and runs another that is drawn over it, as for a menu."""
    _host.scenes_push(path, _values.encode(value), True)
    return Change()


def pop(value: object = None) -> Change:
    """Ends the top scene. The one below runs again, and gets the value in `OnSceneReturned`."""
    _host.scenes_pop(_values.encode(value))
    return Change()


def argument[T](kind: type[T]) -> T | None:
    """The value that this scene was opened with. One of another type is logged, and counts as none."""
    return _values.decode(_host.scenes_argument(), kind, "the scene's argument")


def current() -> str:
    """The path of this scene."""
    return _host.scenes_current()


def stack() -> list[str]:
    """The paths of the scenes in the stack, from the bottom."""
    return _host.scenes_stack()


def set_time_scale(scale: float) -> None:
    """Sets how fast this scene's time passes, from the next tick on: from 0, where only `always` systems run, to 100."""
    if not 0 <= scale <= 100:
        raise ValueError(f"a time scale is from 0 to 100, not {scale}")
    _host.scenes_set_time_scale(scale)


def phase() -> Phase:
    """How far the change that is under way has come."""
    return Phase(_host.scenes_phase())


def is_changing() -> bool:
    """Whether a change or its transition is under way."""
    return phase() != Phase.IDLE


def change_progress() -> float:
    """How much of that change has loaded, from 0 to 1."""
    return _host.scenes_change_progress()


def proceed() -> None:
    """For a scene that drives a transition: lets the change happen as soon as it is loaded."""
    _host.scenes_proceed()


def finish() -> None:
    """For a scene that drives a transition: ends this scene once the change has happened."""
    _host.scenes_finish()


def preload(path: str) -> None:
    """Loads a scene, its guests and its assets in the background, so that one later change to it need not wait."""
    _host.scenes_preload(path, False)


def preload_now(path: str) -> None:
    """The same, but the game stands still until it is ready, which is on the next tick."""
    _host.scenes_preload(path, True)


def drop_preload(path: str) -> None:
    """Drops a scene that was loaded ahead."""
    _host.scenes_drop_preload(path)


def status(path: str) -> Status:
    """How far a scene that is loaded ahead has come."""
    return Status(_host.scenes_status(path))


def progress(path: str) -> float:
    """The same as a number from 0 to 1."""
    return _host.scenes_progress(path)
