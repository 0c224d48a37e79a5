"""Each kind of widget, and what only it can be given."""

from typing import Unpack

from .. import _engine_types as engine
from .._asset import Asset
from .._color import Color
from .._engine_types import Align, ButtonKind, Justify, LabelKind
from .._rect import Rect
from .._vectors import Point, Vec2, Vec4
from ..assets import load
from ._widget import THEMED, Options, Widget

_CANVAS, _ROW, _COLUMN = engine.Canvas(), engine.Row(), engine.Column()


def canvas(
    *children: Widget,
    design_size: Point = _CANVAS.design_size,
    min_scale: float = _CANVAS.min_scale,
    max_scale: float = _CANVAS.max_scale,
    **options: Unpack[Options],
) -> Widget:
    """Covers the screen, and centres its children in a column. It scales them so that a screen of `design_size` fits."""
    own = engine.Canvas(design_size=Vec2(*design_size), min_scale=min_scale, max_scale=max_scale)
    return Widget(own, *children, **options)


def panel(*children: Widget, **options: Unpack[Options]) -> Widget:
    """A box, whose children form a column."""
    return Widget(engine.Panel(), *children, **options)


def row(
    *children: Widget,
    gap: float = _ROW.gap,
    align: Align = _ROW.align,
    justify: Justify = _ROW.justify,
    wrap: bool = False,
    **options: Unpack[Options],
) -> Widget:
    """Puts its children side by side. With `wrap`, those that do not fit start a new line."""
    return Widget(engine.Row(gap=gap, align=align, justify=justify, wrap=wrap), *children, **options)


def column(
    *children: Widget,
    gap: float = _COLUMN.gap,
    align: Align = _COLUMN.align,
    justify: Justify = _COLUMN.justify,
    **options: Unpack[Options],
) -> Widget:
    """Puts its children below one another."""
    return Widget(engine.Column(gap=gap, align=align, justify=justify), *children, **options)


def spacer() -> Widget:
    """Takes the room that is left in a row or a column."""
    return column(grow=1.0)


def list(*children: Widget, **options: Unpack[Options]) -> Widget:
    """A column that scrolls."""
    return Widget(engine.ScrollList(), *children, **options)


def label(text: str = "", *, wrap: bool = True, **options: Unpack[Options]) -> Widget:
    """A text, which wraps where it must."""
    return Widget(engine.Label(text=text, word_wrap=wrap), **options)


def title(text: str = "", *, wrap: bool = True, **options: Unpack[Options]) -> Widget:
    """A large text."""
    return Widget(engine.Label(text=text, word_wrap=wrap, kind=LabelKind.TITLE), **options)


def heading(text: str = "", *, wrap: bool = True, **options: Unpack[Options]) -> Widget:
    """A bold text."""
    return Widget(engine.Label(text=text, word_wrap=wrap, kind=LabelKind.HEADING), **options)


def caption(text: str = "", *, wrap: bool = True, **options: Unpack[Options]) -> Widget:
    """A small, faint text."""
    return Widget(engine.Label(text=text, word_wrap=wrap, kind=LabelKind.CAPTION), **options)


def image(
    texture: str | Asset,
    *children: Widget,
    source: Rect = Rect(),
    tint: Color = Color.WHITE,
    scale: float = 1.0,
    slice: float = 0.0,
    **options: Unpack[Options],
) -> Widget:
    """A picture, or the part `source` of one. `slice` keeps borders of so many pixels from stretching."""
    asset = load(texture) if isinstance(texture, str) else texture
    own = engine.UIImage(texture=asset, source=source, tint=tint, scale=scale, slice=Vec4(slice, slice, slice, slice))
    return Widget(own, *children, **options)


def progress_bar(
    value: float = 0.0, max: float = 1.0, *, min: float = 0.0, show_text: bool = True, **options: Unpack[Options]
) -> Widget:
    """A bar that is filled to `value`, from empty at `min` to full at `max`."""
    return Widget(engine.ProgressBar(value=value, min=min, max=max, show_text=show_text), **options)


def button(
    text: str,
    *children: Widget,
    kind: ButtonKind = ButtonKind.NORMAL,
    selected: bool = False,
    idle_color: Color = THEMED,
    hover_color: Color = THEMED,
    pressed_color: Color = THEMED,
    **options: Unpack[Options],
) -> Widget:
    """A button, which is named as it is labelled unless it is given a `name`."""
    own = engine.Button(text=text, kind=kind, selected=selected)
    own.idle_color, own.hover_color, own.pressed_color = idle_color, hover_color, pressed_color
    return Widget(own, *children, **_named(text, options))


def checkbox(text: str, *, checked: bool = False, **options: Unpack[Options]) -> Widget:
    """A box to tick, which is named in the same way."""
    return Widget(engine.Checkbox(text=text, checked=checked), **_named(text, options))


def slider(
    min: float = 0.0,
    max: float = 1.0,
    *,
    value: float | None = None,
    step: float = 0.0,
    show_text: bool = False,
    **options: Unpack[Options],
) -> Widget:
    """A number to drag, which starts at the low end unless it is given a `value`."""
    own = engine.Slider(value=min if value is None else value, min=min, max=max, step=step, show_text=show_text)
    return Widget(own, **options)


def text_field(placeholder: str = "", *, text: str = "", max_length: int = 0, **options: Unpack[Options]) -> Widget:
    """A line to type on, which shows `placeholder` while it is empty."""
    return Widget(engine.TextField(text=text, placeholder=placeholder, max_length=max_length), **options)


def _named(name: str, options: Options) -> Options:
    if not any(isinstance(it, engine.Name) for it in options.get("components", ())):
        options.setdefault("name", name)
    return options
