"""Timers."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, overload

from ._call import now
from ._decorators import record
from ._hints import f64
from ._resources import time

SLACK = 1e-5
"""Seconds: far less than a tick, and far more than the rounding of a sum of ticks."""


@functools.lru_cache(maxsize=1)
def _step(_call: int) -> float:
    clock = time()
    return clock.scale / clock.tick_rate


def _repeating(seconds: float) -> Timer:
    return Timer(float(seconds), repeating=True, running=True)


class _TimerClass(type):
    """`repeating` is a field of a timer and a function of its class. This way the field stays a plain slot."""

    @property
    def repeating(cls) -> Callable[[float], Timer]:
        return _repeating


if TYPE_CHECKING:

    class _Repeating:
        """The same, as a type checker understands it."""

        @overload
        def __get__(self, timer: None, owner: Any) -> Callable[[float], Timer]: ...
        @overload
        def __get__(self, timer: Timer, owner: Any) -> bool: ...
        def __get__(self, timer: Timer | None, owner: Any) -> Any: ...
        def __set__(self, timer: Timer, value: bool) -> None: ...


@record
class Timer(metaclass=_TimerClass):
    """Counts simulation time. It can be a field of a component, a resource or private state."""

    duration: f64 = 0.0
    """Seconds from the start to the end."""
    elapsed: f64 = 0.0
    """Seconds since the start, or since it last fired."""
    if TYPE_CHECKING:
        repeating: _Repeating = _Repeating()
        """Whether it starts again by itself.

        `Timer.repeating(seconds)` makes one that fires again and again, without drifting, and at most once a tick.
        """
    else:
        repeating: bool = False
    running: bool = False
    """Whether it is counting. The default timer is not."""

    @staticmethod
    def once(seconds: float) -> Timer:
        """One that fires once."""
        return Timer(float(seconds), running=True)

    def tick(self) -> bool:
        """Counts one tick, and tells whether it fired. Call it once in each. It follows the time scale."""
        return self.advance(_step(now.number))

    def advance(self, seconds: float) -> bool:
        """Counts some seconds, and tells whether it fired."""
        if not self.running:
            return False
        self.elapsed += seconds
        late = self.elapsed - self.duration
        if late < -SLACK:
            return False
        self.running = self.repeating
        if self.repeating:
            self.elapsed = min(late, self.duration) if late > SLACK else 0.0
        else:
            self.elapsed = self.duration
        return True

    def restart(self) -> None:
        """Counts from the start again."""
        self.elapsed, self.running = 0.0, True

    def fraction(self) -> float:
        """How far it has come, from 0 to 1."""
        return min(max(self.elapsed / self.duration, 0.0), 1.0) if self.duration > 0 else 1.0
