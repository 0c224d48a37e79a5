"""Has the standard library's `random` follow the engine's stream."""

import random
from typing import Any

from . import _host
from ._call import now


class _Stream(random.Random):
    """It is seeded by the engine on its first use in each call, so there is no state to save."""

    _call = -1

    def seed(self, a: Any = None, version: int = 2) -> None:
        # The runtime calls this with no seed in an instance's first call, which must draw no more than any other.
        if a is None:
            self._call = -1
        else:
            super().seed(a, version)
            self._call = now.number

    def _begin(self) -> None:
        if self._call != now.number:
            self.seed(_host.random_next())

    def random(self) -> float:
        if self._call != now.number:
            self.seed(_host.random_next())
        return super().random()

    def getrandbits(self, k: int, /) -> int:
        if self._call != now.number:
            self.seed(_host.random_next())
        return super().getrandbits(k)

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        # It keeps every other number for its next use.
        self._begin()
        return super().gauss(mu, sigma)

    def getstate(self) -> tuple[Any, ...]:
        self._begin()
        return super().getstate()

    def setstate(self, state: tuple[Any, ...]) -> None:
        super().setstate(state)
        self._call = now.number


def take_over() -> None:
    """Before any module takes a function from it."""
    stream = _Stream(0)
    stream.seed()
    for name in random.__all__:
        if isinstance(getattr(getattr(random, name), "__self__", None), random.Random):
            setattr(random, name, getattr(stream, name))
