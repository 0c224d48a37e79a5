"""Sounds and music. A sound is a path in the package, or an asset.

Nothing is heard until the system returns, so all that is set on a new voice holds from its first sample:

    audio.play("sounds/coin.wav").pitch(1.2).at((300, 0))
"""

import enum
from typing import Self

import caffeine

from . import _host
from ._asset import Asset
from ._vectors import Point


class Voice(int):
    """One playing of a sound, or of the music. Once that has ended, changing it does nothing.

    It can be part of private state. A component keeps it as a `u64`. `Voice()` is one that has ended.
    """

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Voice({self:#x})"

    def volume(self, volume: float) -> Self:
        """Sets its volume, from 0 to 1."""
        _host.audio_set_volume(self, volume)
        return self

    def pan(self, pan: float) -> Self:
        """Sets its side, from -1 (left) to 1 (right)."""
        _host.audio_set_pan(self, pan)
        return self

    def pitch(self, pitch: float) -> Self:
        """Sets how fast and how high it plays, from 0.25 to 4. 2 is an octave up."""
        _host.audio_set_pitch(self, pitch)
        return self

    def looped(self, looped: bool = True) -> Self:
        """Sets whether it starts again at its end, without a gap."""
        _host.audio_set_looped(self, looped)
        return self

    def priority(self, priority: int) -> Self:
        """When there are too many voices, those of the lowest priority end first. It starts as 0."""
        _host.audio_set_priority(self, priority)
        return self

    def real_time(self, real_time: bool) -> Self:
        """With `False`, the scene's time scale multiplies its pitch, and a scale of 0 holds it."""
        _host.audio_set_real_time(self, real_time)
        return self

    def linger(self) -> Self:
        """Has it play to its end though the scene is paused or ends, as the click that leaves a menu should."""
        _host.audio_set_lingering(self, True)
        return self

    def at_most_every(self, seconds: float) -> Self:
        """Thins out a sound that is played very often: of the new voices that ask for this, one plays in so many seconds."""
        _host.audio_set_spacing(self, seconds)
        return self

    def at(self, position: Point, near: float | None = None, far: float | None = None) -> Self:
        """Has it come from a point of the world: at its full volume up to `near` pixels away, and silent from `far` on.

        By default it carries as far as an `AudioEmitter` does.
        """
        usual = caffeine.AudioEmitter()
        _host.audio_set_position(
            self, position, usual.near if near is None else near, usual.far if far is None else far
        )
        return self

    def fade_in(self, seconds: float) -> Self:
        """Takes it from silence to its volume."""
        _host.audio_fade_in(self, seconds)
        return self

    def seek(self, seconds: float) -> Self:
        """Jumps to so many seconds into the sound."""
        _host.audio_seek(self, seconds)
        return self

    def pause(self) -> Self:
        """Holds it where it is."""
        _host.audio_set_paused(self, True)
        return self

    def resume(self) -> Self:
        """Has it go on from there."""
        _host.audio_set_paused(self, False)
        return self

    def stop(self) -> None:
        """Ends it."""
        self.fade_out(0.0)

    def fade_out(self, seconds: float) -> None:
        """Ends it after a fade."""
        _host.audio_stop(self, seconds)

    def is_playing(self) -> bool:
        """Whether it has neither ended nor been paused."""
        status = _host.audio_status(self)
        return status is not None and not status[2]

    def is_paused(self) -> bool:
        """Whether it waits for `resume`."""
        status = _host.audio_status(self)
        return status is not None and status[2]

    def time(self) -> float | None:
        """Seconds into the sound, counted in ticks, unless it has ended."""
        status = _host.audio_status(self)
        return None if status is None else status[0]

    def duration(self) -> float | None:
        """The seconds of the whole sound, unless it has ended."""
        status = _host.audio_status(self)
        return None if status is None else status[1]


class Bus(enum.IntEnum):
    """A volume that a player sets."""

    MASTER = 0
    MUSIC = 1
    EFFECTS = 2


def _asset(sound: str | Asset) -> int:
    return _host.assets_load(sound) if isinstance(sound, str) else sound


def play(sound: str | Asset, *, volume: float = 1.0, pan: float = 0.0) -> Voice:
    """Plays a sound once. It stands still while the scene is paused below another, and ends with the scene."""
    return Voice(_host.audio_play(_asset(sound), volume, pan))


def stop_all(fade: float = 0.0) -> None:
    """Ends all of this package's voices in the scene, after a fade of so many seconds. The music plays on."""
    _host.audio_stop_all(fade)


def duration(sound: str | Asset) -> float | None:
    """The seconds of a sound, unless it is broken."""
    return _host.audio_duration(_asset(sound))


def play_music(sound: str | Asset) -> Voice:
    """Changes the music at once. It loops, and goes on through every change of scene. The same piece plays on."""
    return cross_fade(sound, 0.0)


def cross_fade(sound: str | Asset, seconds: float) -> Voice:
    """The same, with the new piece fading in while the old one fades out."""
    return Voice(_host.audio_play_music(_asset(sound), seconds, 0.0, seconds))


def fade_music(fade_out: float, sound: str | Asset, fade_in: float) -> Voice:
    """The same, with the new piece fading in once the old one has faded out."""
    return Voice(_host.audio_play_music(_asset(sound), fade_out, fade_out if music() else 0.0, fade_in))


def stop_music(fade: float = 0.0) -> None:
    """Ends the music after a fade of so many seconds."""
    _host.audio_stop_music(fade)


def music() -> Voice | None:
    """The voice of the music, unless there is none or it is fading out."""
    playing = _host.audio_music()
    return None if playing is None else Voice(playing[0])


def music_sound() -> Asset | None:
    """The sound that this plays."""
    playing = _host.audio_music()
    return None if playing is None else Asset(playing[1])


def set_volume(bus: Bus, volume: float) -> None:
    """Sets a volume, from 0 to 1, for all scenes. To keep it for the next run, call `game.save_options`."""
    _host.audio_set_bus_volume(Bus(bus), volume)


def volume(bus: Bus) -> float:
    """What `set_volume` has set. It is 1 at first."""
    return _host.audio_bus_volume(Bus(bus))


def set_paused(paused: bool) -> None:
    """Holds every voice, emitter and the music where they are, or has them go on."""
    _host.audio_set_master_paused(paused)


def is_paused() -> bool:
    """What `set_paused` has set."""
    return _host.audio_master_paused()
