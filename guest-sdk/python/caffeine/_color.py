"""Colours."""

import re
from typing import ClassVar, NamedTuple


class _Channels(NamedTuple):
    r: float = 0.0
    g: float = 0.0
    b: float = 0.0
    a: float = 1.0


class Color(_Channels):
    """An immutable colour in sRGB with straight alpha, each from 0 to 1."""

    __slots__ = ()
    TRANSPARENT: ClassVar[Color]
    BLACK: ClassVar[Color]
    WHITE: ClassVar[Color]
    RED: ClassVar[Color]
    GREEN: ClassVar[Color]
    BLUE: ClassVar[Color]
    YELLOW: ClassVar[Color]

    @staticmethod
    def hex(rgb: int) -> Color:
        """From a number such as `0xFF8800`."""
        return Color(*(channel / 255 for channel in rgb.to_bytes(3)))

    @staticmethod
    def parse(text: str) -> Color:
        """From `#rgb` or `#rrggbb`, each with an optional alpha."""
        if not re.fullmatch(r"#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})", text):
            raise ValueError(f'expected a colour such as "#f80" or "#ff8800", not {text!r:.80}')
        digits = text[1:] if len(text) > len("#rgba") else "".join(digit * 2 for digit in text[1:])
        return Color(*(channel / 255 for channel in bytes.fromhex(digits)))

    def with_alpha(self, a: float) -> Color:
        """The same with another alpha."""
        return Color(self.r, self.g, self.b, a)

    def lerp(self, other: Color, t: float) -> Color:
        """This at 0, and the other at 1."""
        return Color(*(start + (end - start) * t for start, end in zip(self, other, strict=True)))


Color.TRANSPARENT, Color.BLACK, Color.WHITE = Color(a=0.0), Color(), Color(1.0, 1.0, 1.0)
Color.RED, Color.GREEN, Color.BLUE, Color.YELLOW = Color(r=1.0), Color(g=1.0), Color(b=1.0), Color(1.0, 1.0)
