"""Widgets that have been spawned."""

from .. import _host
from .._engine_types import Button, Checkbox, Label, ProgressBar, Slider, TextField, UIWidget
from .._entity import Entity
from .._rect import Rect


def focus(widget: Entity) -> None:
    """Gives the focus to a control, or to the first one in a widget, from the next tick."""
    _host.ui_focus(widget)


def clear_focus() -> None:
    """Takes the focus away, which gives the keys back to the game. A widget with `autofocus` takes it again."""
    focus(Entity.NONE)


def focused() -> Entity | None:
    """The widget that has the focus."""
    return Entity(_host.ui_focused()) or None


def hovered() -> Entity | None:
    """The widget under the pointer."""
    return Entity(_host.ui_hovered()) or None


def reveal(widget: Entity) -> None:
    """Scrolls the lists around a widget until it shows."""
    _host.ui_reveal(widget)


def rect(widget: Entity) -> Rect | None:
    """Where a widget was on the screen when this tick began, if it showed."""
    found = _host.ui_rect(widget)
    return None if found is None else Rect(*found[0], *found[1])


def _set(widget: Entity, field: str, value: object, *components: type) -> None:
    for component in components:
        found: object = widget.get(component)
        if found is not None:
            setattr(found, field, value)
            widget.set(found)
            return


def set_text(widget: Entity, text: str) -> None:
    """Changes what a label, a button or a checkbox says, or what a text field holds."""
    _set(widget, "text", text, Label, Button, Checkbox, TextField)


def set_value(widget: Entity, value: float) -> None:
    """Changes the value of a slider or a bar."""
    _set(widget, "value", value, Slider, ProgressBar)


def set_checked(widget: Entity, checked: bool) -> None:
    """Ticks or clears a checkbox."""
    _set(widget, "checked", checked, Checkbox)


def set_visible(widget: Entity, visible: bool) -> None:
    """Shows or hides a widget and all in it."""
    flags = widget.get(UIWidget) or UIWidget()
    flags.visible = visible
    widget.insert(flags)


def set_interactable(widget: Entity, interactable: bool) -> None:
    """Turns a widget and all in it on or off for input."""
    flags = widget.get(UIWidget) or UIWidget()
    flags.interactable = interactable
    widget.insert(flags)
