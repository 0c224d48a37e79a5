"""The size of text. To show text, use the component `WorldText`, a widget, or `draw`."""

from typing import NamedTuple

from . import _host
from ._asset import Asset
from ._engine_types import TextAlign
from ._vectors import Vec2

_ALIGNMENTS = (TextAlign.LEFT, TextAlign.CENTER, TextAlign.RIGHT)


class Style(NamedTuple):
    """All that decides where the glyphs of a text go."""

    size: float = 16.0
    """Pixels to the em."""
    font: Asset = Asset.NONE
    """A `.ttf` or `.otf` file. With none it is Noto Sans."""
    line_height: float = 1.25
    """From one line to the next, as a multiple of `size`."""
    wrap: float = 0.0
    """The width at which lines are broken. With 0 they are not."""
    align: TextAlign = TextAlign.LEFT
    bold: bool = False
    italic: bool = False


def _lowered(style: Style) -> tuple[int, float, float, float, int]:
    options = bool(style.bold) | bool(style.italic) << 1 | _ALIGNMENTS.index(style.align) << 2
    return style.font, style.size, style.line_height, style.wrap, options


def measure(text: str, style: Style = Style()) -> Vec2:
    """The width of the widest line and the height of all lines, for a text of up to 4,096 bytes."""
    return _host.text_measure(text, _lowered(style))
