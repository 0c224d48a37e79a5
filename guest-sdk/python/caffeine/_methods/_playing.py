"""Clips, state machines and sounds."""

from typing import Any, Self

import caffeine

from .._asset import Asset
from .._vectors import Point, Vec2
from ._base import asset, make, methods


@methods
class SkeletalAnimator:
    clip: str
    next: str
    playing: str
    playback: caffeine.Playback
    fade: float
    time: float
    paused: bool
    started: bool
    finished: bool

    def play(self, clip: str) -> None:
        """Changes to a clip. One that is playing already goes on, so this can be called in every tick."""
        self.clip = clip

    def play_then(self, clip: str, next: str) -> None:
        """Plays a clip once from its start, and then goes on with another."""
        self.clip, self.next, self.playback = clip, next, caffeine.Playback.ONCE
        self.restart()

    def cross_fade(self, clip: str, seconds: float) -> None:
        """As `play`, and sets `fade`, which holds for later changes too."""
        self.clip, self.fade = clip, seconds

    def restart(self) -> None:
        """Plays the clip from its start."""
        self.started, self.finished, self.time = False, False, 0.0

    def pause(self) -> None:
        """Holds the frame or the pose."""
        self.paused = True

    def resume(self) -> None:
        """Goes on from there."""
        self.paused = False

    def is_done(self) -> bool:
        """Whether the clip that was asked for has played to its end."""
        return self.finished and self.started and self.clip == self.playing


@methods
class Animator(SkeletalAnimator):
    @classmethod
    def load(cls, path: str, clip: str, **fields: Any) -> Self:
        """Plays a clip of a sheet of the package. Keywords set its other fields."""
        return make(cls, sheet=asset(path), clip=clip, **fields)

    @classmethod
    def grid(cls, path: str, frame_size: Point, fps: float, **fields: Any) -> Self:
        """Loops over the cells of an image, row by row. `play` picks some of them, as in `"4-7"`."""
        return make(cls, sheet=asset(path), frame_size=Vec2(*frame_size), fps=fps, **fields)


@methods
class AnimationMachine:
    state: str
    parameters: list[caffeine.AnimationParameter]

    @classmethod
    def load(cls, path: str) -> Self:
        """Runs a machine of the package from its start."""
        return make(cls, machine=asset(path))

    def set(self, name: str, value: float) -> None:
        """Sets a number, or with `True` or `False` a flag. A machine has up to 16 parameters."""
        for parameter in self.parameters:
            if parameter.name == name:
                parameter.value = value
                return
        self.parameters.append(caffeine.AnimationParameter(name, value))

    def trigger(self, name: str) -> None:
        """Sets a trigger. The machine clears it, when a transition has used it or none can."""
        self.set(name, 1.0)

    def get(self, name: str) -> float | None:
        """A parameter, if it has been set."""
        return next((parameter.value for parameter in self.parameters if parameter.name == name), None)

    def go_to(self, state: str) -> None:
        """Goes to a state whatever the transitions say. In that state already, it stays."""
        self.state = state


@methods
class OnAnimation:
    name: str
    kind: caffeine.AnimationEventKind

    def is_frame(self, name: str) -> bool:
        """Whether it is the frame event of this name."""
        return self.kind == caffeine.AnimationEventKind.FRAME and self.name == name

    def is_end_of(self, clip: str) -> bool:
        """Whether it is the end of this clip."""
        return self.kind == caffeine.AnimationEventKind.ENDED and self.name == clip

    def is_entry_to(self, state: str) -> bool:
        """Whether it is the entry into this state."""
        return self.kind == caffeine.AnimationEventKind.ENTERED and self.name == state


OnModAnimation = OnAnimation


@methods
class AudioEmitter:
    playing: bool
    time: float

    @classmethod
    def once(cls, sound: str | Asset, **fields: Any) -> Self:
        """Plays a sound once, as soon as it is on an entity. Keywords set its other fields."""
        return make(cls, sound=asset(sound), **fields)

    @classmethod
    def looping(cls, sound: str | Asset, **fields: Any) -> Self:
        """The same, round and round."""
        return cls.once(sound, looped=True, **fields)

    def restart(self) -> None:
        """Plays from the start."""
        self.playing, self.time = True, 0.0

    def stop(self) -> None:
        """Falls silent, and goes back to the start."""
        self.playing, self.time = False, 0.0
