"""The clips of sheets and models, and state machines in code. Each keyword is the key of that name in a machine's JSON.

door = animation.Machine(
    State("shut", Transition("open", when="near")),
    State("open", Transition("shut", when="!near", exit_time=1.0)),
    parameters={"near": False},
).define("door")
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from . import _host
from ._asset import Asset
from ._engine_types import Playback
from ._vectors import Point as _Place

TRIGGER: Literal["trigger"] = "trigger"
"""As the default of a parameter: one that the machine clears."""


def clips(source: Asset) -> dict[str, float]:
    """The clips of a sheet or a model, each with the seconds of all of it or of one loop. There are none until it has loaded."""
    return dict(_host.animation_clips(source))


def define_sheet(name: str, image: str, frames: Iterable[tuple[int, int, int, int]]) -> Asset:
    """Makes a sheet of rectangles of an image, each as x, y, width and height, or replaces the one of this name.

    An `Animator` plays them all, or some by number as in `"4-7"`, at its `fps`.
    """
    numbers = [number for x, y, width, height in frames for number in (x, y, width, height)]
    return Asset(_host.animation_define_sheet(name, image, numbers))


def define(name: str, json: str) -> Asset:
    """Makes a machine from the JSON that a file of one would hold, or replaces the one of this name."""
    return Asset(_host.animation_define_machine(name, json))


def _given(**keys: Any) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value not in (None, [], {})}


class Transition:
    """A way to another state. It needs `when`, as in `"speed > 10 && !grounded"`, or `exit_time`, a share of the clip."""

    def __init__(
        self,
        to: str,
        *,
        when: str | None = None,
        exit_time: float | None = None,
        fade: float | None = None,
        restart: bool | None = None,
    ) -> None:
        self._json = _given(to=to, when=when, exit_time=exit_time, fade=fade, restart=restart)


class State:
    """A state, which plays the clip of its name unless it is given a `clip` or a `blend`. Its first due transition is taken.

    `events` are pairs of a frame and a name. For a 3D model, `events_at` has shares of the clip in place of frames.
    """

    def __init__(
        self,
        name: str,
        *transitions: Transition,
        clip: str | None = None,
        blend: str | None = None,
        playback: Playback | None = None,
        speed: float | None = None,
        speed_by: str | None = None,
        events: Sequence[tuple[int, str]] = (),
        events_at: Sequence[tuple[float, str]] = (),
    ) -> None:
        marks: list[object] = [{"frame": frame, "name": event} for frame, event in events]
        marks += [{"at": share, "name": event} for share, event in events_at]
        self._name = name
        self._json = _given(
            clip=clip, blend=blend, playback=playback and playback.value, speed=speed, speed_by=speed_by
        )
        self._json |= _given(events=marks, transitions=[it._json for it in transitions])


class BlendPoint:
    """A place at which only one clip of a blend plays, or another blend."""

    def __init__(
        self,
        at: float | _Place,
        clip: str | None = None,
        *,
        blend: str | None = None,
        speed: float | None = None,
        offset: float | None = None,
        sync: bool | None = None,
    ) -> None:
        self._json = _given(at=at, clip=clip, blend=blend, speed=speed, offset=offset, sync=sync)


class Blend:
    """Clips of a 3D model that are mixed by where one or two parameters stand among their points."""

    def __init__(self, name: str, *points: BlendPoint, by: str | tuple[str, str]) -> None:
        self._name, self._json = name, {"by": by, "points": [it._json for it in points]}


class Machine:
    """A state machine, which starts in its first state. The transitions of `any` lead out of every state."""

    def __init__(
        self,
        *states: State,
        parameters: Mapping[str, float | Literal["trigger"]] | None = None,
        blends: Sequence[Blend] = (),
        any: Sequence[Transition] = (),
        fade: float | None = None,
    ) -> None:
        self._json = _given(
            start=states[0]._name if states else None,
            states={it._name: it._json for it in states},
            parameters={name: it if it == TRIGGER else float(it) for name, it in (parameters or {}).items()},
            blends={it._name: it._json for it in blends},
            any=[it._json for it in any],
            fade=fade,
        )

    def define(self, name: str) -> Asset:
        """Gives it to the scene, in the place of any other of this name. It raises `EngineError` if it has a mistake."""
        return define(name, json.dumps(self._json))
