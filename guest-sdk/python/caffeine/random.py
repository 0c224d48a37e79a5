"""Random numbers that follow from the seed, and are those that the other languages' SDKs would draw.

Python's own `random` follows from the seed too, with other numbers.
"""

import builtins
import math
import struct
from collections.abc import MutableSequence, Sequence

from . import _host
from ._call import now
from ._vectors import Vec2

_U32, _U64 = 2**32 - 1, 2**64 - 1
_SINGLE = struct.Struct("f")
_call, _state = -1, 0


def bits() -> builtins.int:
    """64 random bits."""
    # This is wyrand. The engine seeds it once in each call, so there is no state to save.
    global _call, _state
    if _call != now.number:
        _state, _call = _host.random_next(), now.number
    _state = (_state + 0x2D35_8DCC_AA6C_78A5) & _U64
    product = _state * (_state ^ 0x8BB8_4B93_962E_ACC9)
    return (product & _U64) ^ (product >> 64)


def float() -> builtins.float:
    """From 0 up to 1, with the precision of a component's `float`."""
    while True:
        value: builtins.float = _SINGLE.unpack(_SINGLE.pack((bits() >> 1) / 2**63))[0]
        if value < 1:
            return value


def range(start: builtins.float, end: builtins.float) -> builtins.float:
    """A number from `start` up to `end`."""
    return start + (end - start) * float()


def int(least: builtins.int, most: builtins.int) -> builtins.int:
    """A whole number from `least` to `most`, both included."""
    count = most - least + 1
    if not 0 < count <= _U32 + 1:
        raise ValueError(f"the range from {least} to {most} is empty, or has more than 2**32 numbers")
    # Lemire's method, which draws again where some results would be likelier than others.
    unfair = (_U32 + 1) % count
    while True:
        product = (bits() & _U32) * count
        if product & _U32 >= unfair:
            return least + (product >> 32)


def chance(probability: builtins.float) -> bool:
    """True with a probability from 0 to 1."""
    return float() < probability


def direction() -> Vec2:
    """A vector of length 1."""
    return Vec2.from_angle(range(0, math.tau))


def in_circle(radius: builtins.float) -> Vec2:
    """A point in a circle round the origin, evenly spread."""
    return direction() * radius * math.sqrt(float())


def pick[T](items: Sequence[T]) -> T:
    """One of the items, of which there must be some."""
    if not items:
        raise IndexError("there is nothing to pick from")
    return items[int(0, len(items) - 1)]


def shuffle[T](items: MutableSequence[T]) -> None:
    """Puts the items in a random order."""
    for index in builtins.range(1, len(items)):
        other = int(0, index)
        items[index], items[other] = items[other], items[index]
