"""Shapes and text that belong to no entity: for debugging, and for effects.

What a system draws shows until that system runs again, so draw on every tick. The functions here draw thin lines in front of
the whole world. A `Pen` chooses otherwise:

    draw.Pen(layer=2, follow=ship, width=3).line((0, 0), (400, 0), Color.RED)
"""

import dataclasses
import functools
import struct

from . import _host
from ._call import now
from ._color import Color
from ._entity import Entity
from ._rect import Rect
from ._vectors import Point
from .text import Style, _lowered

type _Surface = tuple[bool, int, int]

_SHAPE = struct.Struct("<IIfffff")
_waiting: list[tuple[_Surface, bytearray]] = []
"""Shapes go to the engine together, when the call ends or something else is drawn."""


def _flush() -> None:
    for surface, shapes in _waiting:
        if shapes:
            _host.draw_shapes(surface, bytes(shapes))
    _waiting.clear()


@functools.lru_cache(maxsize=256)
def _bits(color: Color) -> int:
    r, g, b, a = (int(min(1.0, max(0.0, channel)) * 255 + 0.5) for channel in color)
    return r << 24 | g << 16 | b << 8 | a


@dataclasses.dataclass(slots=True, kw_only=True)
class Pen:
    """Where and how to draw."""

    on_screen: bool = False
    """On the screen, with y down from its top left and below the widgets; or else in the world. A mod needs `ui` for it."""
    layer: int = 2**31 - 1
    """In front of the sprites of this layer, and behind those of higher ones."""
    follow: Entity = Entity.NONE
    """Points count from this entity, and glide with it between ticks."""
    width: float = 0.0
    """Of lines. 0 is one pixel of the screen at any zoom."""
    style: Style = Style(14.0)
    """Of text."""
    origin: Point | None = None
    """The point of a text's box that lies on its place. By default the middle in the world, and (0, 0) on the screen."""
    outline: Color = Color.BLACK
    """Of text."""

    def line(self, start: Point, end: Point, color: Color) -> None:
        """A line with round ends."""
        self._shape(0, start, end, color)

    def arrow(self, start: Point, end: Point, color: Color) -> None:
        """A line with a head."""
        self._shape(1, start, end, color)

    def rect(self, rect: Rect, color: Color) -> None:
        """The edge of a box."""
        self._shape(2, rect.min(), rect.max(), color)

    def filled_rect(self, rect: Rect, color: Color) -> None:
        """A box."""
        self._shape(3, rect.min(), rect.max(), color)

    def circle(self, center: Point, radius: float, color: Color) -> None:
        """The edge of a circle."""
        self._shape(4, center, (radius, radius), color)

    def filled_circle(self, center: Point, radius: float, color: Color) -> None:
        """A circle."""
        self._shape(5, center, (radius, radius), color)

    def text(self, at: Point, text: str, color: Color) -> None:
        """A text of up to 4,096 bytes."""
        _flush()
        origin = self.origin or ((0.0, 0.0) if self.on_screen else (0.5, 0.5))
        surface = self.on_screen, self.layer, self.follow
        _host.draw_text(surface, text, _lowered(self.style), at, origin, _bits(color), _bits(self.outline))

    def _shape(self, kind: int, a: Point, b: Point, color: Color) -> None:
        (ax, ay), (bx, by), surface = a, b, (self.on_screen, self.layer, self.follow)
        shape = _SHAPE.pack(kind, _bits(color), ax, ay, bx, by, self.width)
        if _waiting and _waiting[-1][0] == surface:
            _waiting[-1][1].extend(shape)
        else:
            # The first goes at once, so that a pen that cannot be used fails at the author's line.
            _flush()
            _host.draw_shapes(surface, shape)
            _waiting.append((surface, bytearray()))
            now.endings.append(_flush)


_PLAIN = Pen()


def line(start: Point, end: Point, color: Color) -> None:
    """A line in the world."""
    _PLAIN.line(start, end, color)


def arrow(start: Point, end: Point, color: Color) -> None:
    """An arrow in the world."""
    _PLAIN.arrow(start, end, color)


def rect(rect: Rect, color: Color) -> None:
    """The edge of a box in the world."""
    _PLAIN.rect(rect, color)


def circle(center: Point, radius: float, color: Color) -> None:
    """The edge of a circle in the world."""
    _PLAIN.circle(center, radius, color)


def text(at: Point, text: str, color: Color) -> None:
    """A text that is centred on a point of the world."""
    _PLAIN.text(at, text, color)


def colliders() -> None:
    """Every collider and contact, as the overlay shows them."""
    _host.draw_colliders()
