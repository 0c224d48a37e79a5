"""Timers."""

import functools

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


@record
class Timer:
    """Counts simulation time. It can be a field of a component, a resource or private state."""

    duration: f64 = 0.0
    """Seconds from the start to the end."""
    elapsed: f64 = 0.0
    """Seconds since the start, or since it last fired."""
    repeating: bool = False
    """Whether it starts again by itself."""
    running: bool = False
    """Whether it is counting. The default timer is not."""

    @staticmethod
    def once(seconds: float) -> Timer:
        """One that fires once."""
        return Timer(seconds, running=True)

    @staticmethod
    def every(seconds: float) -> Timer:
        """One that fires again and again, without drifting, and at most once a tick."""
        return Timer(seconds, repeating=True, running=True)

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
