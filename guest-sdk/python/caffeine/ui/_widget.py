"""What every widget can be given."""

from collections.abc import Iterable, Sequence
from typing import Any, TypedDict, Unpack

from .._asset import Asset
from .._color import Color
from .._engine_types import Anchor, Name, Parent, PointerMode, RectTransform, UIBinding, UIStyle, UIWidget
from .._entity import Entity, spawn
from .._registry import Declared
from .._vectors import Point, Vec2

THEMED = Color(0.0, 0.0, 0.0, -1.0)
"""A colour of a `UIStyle` that is left to the theme."""


class Options(TypedDict, total=False):
    """The keywords of every widget. Lengths are pixels with y down. What is not set comes from the `UITheme`."""

    name: str
    """Its `Name`, which its events carry."""
    components: Sequence[object]
    """Further ones, such as the item that a button stands for, a whole `UIStyle`, or a `Row` for a panel's children.

    The other keywords count on top of them. It is an error to give one twice, or the widget's own.
    """
    bind: UIBinding
    """What it shows, from `binding`. A slider, a checkbox or a text field also changes that."""

    visible: bool
    interactable: bool
    autofocus: bool
    """Has it, or its first control, take the focus while nothing has that."""
    modal: bool
    """Draws it on top, and keeps all else from the mouse and the focus."""
    clip: bool
    """Cuts its children off at its edges."""
    order: int
    """Higher siblings come later, and are drawn over the others."""
    pointer: PointerMode

    at: Point
    """Puts its top left corner this far from its parent's."""
    anchor: Anchor
    """Takes it out of the flow, and fixes it to a place in its parent."""
    anchor_min: Point
    """Fixes it to fractions of its parent instead, from (0, 0) at the top left to (1, 1)."""
    anchor_max: Point
    """Where this is greater, it stretches between the two."""
    pivot: Point
    """The point of it that lies on the anchor, as fractions of itself."""
    offset: Point
    size: Point
    """A side of 0 fits its content."""
    width: float
    height: float
    min_size: Point
    max_size: Point
    grow: float
    """Its share of the room that is left in its parent's row or column."""

    background: Color
    color: Color
    """Of its text, and of all in it."""
    accent: Color
    border_color: Color
    border_width: float
    radius: float
    font: Asset
    font_size: float
    text_alignment: Point
    """From (0, 0) at the top left to (1, 1)."""
    padding: Point
    shadow: float
    opacity: float


_RENAMED = {"order": "sibling_order", "background": "background_color", "color": "text_color"}
_RENAMED |= {"accent": "accent_color", "radius": "border_radius", "name": "value"}
_HOMES: dict[str, Any] = {it: cls for cls in (Name, UIWidget, RectTransform, UIStyle) for it in cls.__match_args__}


class Widget:
    """A widget with its children. Nothing exists until it is spawned."""

    __slots__ = ("_children", "_components")

    def __init__(self, component: object, *children: Widget, **options: Unpack[Options]) -> None:
        """Any widget, from its own component."""
        for child in children:
            if not isinstance(child, Widget):
                raise TypeError(f"a child must be a widget, not {child!r:.80}; spread a list of them with `*`")
        for unknown in options.keys() - Options.__optional_keys__:
            raise TypeError(f"a widget has no option `{unknown}`")
        self._children = children
        given = [component, *options.pop("components", ()), *([options.pop("bind")] if "bind" in options else ())]
        self._components: dict[type, Any] = {}
        for it in given:
            if it.__class__ in self._components:
                raise TypeError(f"a widget is given `{it.__class__.__name__}` twice, and one would be lost")
            self._components[it.__class__] = it
        place = self._components.get(RectTransform)
        changes: dict[type, dict[str, Any]] = {}
        for name, value in _fields(dict(options), Vec2.ZERO if place is None else place.size):
            changes.setdefault(_HOMES[name], {})[name] = value
        for cls, fields in changes.items():
            base = self._components.get(cls)
            self._components[cls] = cls(**fields) if base is None else base.__replace__(**fields)

    def spawn(self, *, under: Entity | None = None) -> Entity:
        """Makes its entity and its children's, and returns its own. It becomes the last child of `under`."""
        entity = spawn(*self._components.values(), *([Parent(under)] if under else ()))
        for child in self._children:
            child.spawn(under=entity)
        return entity


def _fields(options: dict[str, Any], size: Point) -> Iterable[tuple[str, Any]]:
    if "at" in options:
        options |= {"anchor": Anchor.TOP_LEFT, "offset": options.pop("at")}
    if "width" in options or "height" in options:
        width, height = options.get("size", size)
        options["size"] = options.pop("width", width), options.pop("height", height)
    return ((_RENAMED.get(name, name), value) for name, value in options.items())


def binding(
    source: type | str, field: str = "", *, of: Entity = Entity.NONE, max: str = "", format: str = ""
) -> UIBinding:
    """Binds to a field of a resource, or of the component `of` an entity. `source` may be a path such as `game.Fuel.litres`.

    `max` names the field that holds a bar's maximum, and `format` is the text around the value, such as `{} / {max}`.
    """
    declared = getattr(source, "_declared_", None)
    if not isinstance(declared, Declared) and not isinstance(source, str):
        raise TypeError(f"{source!r:.80} is no component, resource or path")
    name = declared.name if declared else source
    return UIBinding(target=of, field=f"{name}.{field}" if field else f"{name}", max=max, format=format)
