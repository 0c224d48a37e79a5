"""The keyboard, the mouse and gamepads. An unknown name raises an `EngineError` that suggests the nearest."""

import enum
from typing import NamedTuple

from . import _host
from ._vectors import Vec2


class ButtonState(NamedTuple):
    """An action or a button in this tick. It is true while it is `pressed`."""

    pressed: bool
    """It is down, or went down since the last tick."""
    just_pressed: bool
    """It went down since the last tick. Each press shows in exactly one tick, however short it was."""
    just_released: bool
    """It went up since the last tick."""

    def __bool__(self) -> bool:
        return self.pressed


class Device(enum.Enum):
    """What a player has in their hands. The mouse counts as the keyboard."""

    KEYBOARD = enum.auto()
    GAMEPAD = enum.auto()

    @staticmethod
    def in_use() -> Device:
        """The one on which a button last went down, to show its prompts."""
        return Device.GAMEPAD if _host.input_uses_gamepad() else Device.KEYBOARD

    @staticmethod
    def of(button: str) -> Device:
        """That of a button, by its name."""
        return Device.GAMEPAD if button.lstrip().lower().startswith("pad") else Device.KEYBOARD


def action(name: str) -> ButtonState:
    """An action, such as `Jump` or one from `caffeine.toml`."""
    return ButtonState(*_host.input_action(name))


def button(name: str) -> ButtonState:
    """A key or button by its own name, such as `F5` or `MouseLeft`. Prefer actions, which players can rebind."""
    return ButtonState(*_host.input_button(name))


def axis(name: str) -> float:
    """An axis, from -1 to 1. `MoveY` is -1 for up."""
    return _host.input_axis(name)[0]


def axis_delta(name: str) -> float:
    """How much an axis changed since the last tick."""
    return _host.input_axis(name)[1]


def movement() -> Vec2:
    """`MoveX` and `MoveY` as a direction in the world, where y is up. It is no longer than 1."""
    return Vec2(axis("MoveX"), -axis("MoveY")).clamp_length_max(1.0)


def first_pressed() -> str | None:
    """The name of the first button that went down since the last tick, for a menu that asks for a new binding."""
    return _host.input_first_pressed()


def mouse_position() -> Vec2:
    """The pointer, in pixels from the top left of the screen."""
    return _host.input_mouse_position()


def mouse_world() -> Vec2:
    """The point of the world under the pointer."""
    return _host.camera_screen_to_world(mouse_position())


def mouse_delta() -> Vec2:
    """How far the mouse moved since the last tick."""
    return _host.input_mouse_delta()


def mouse_wheel() -> Vec2:
    """Notches of the wheel since the last tick: x to the right, y away from the player."""
    return _host.input_mouse_wheel()


def set_relative_mouse(relative: bool) -> None:
    """Hides the pointer and keeps it in the window, so that only `mouse_delta` changes."""
    _host.input_set_relative_mouse(relative)


def pads() -> list[int]:
    """The numbers of the connected gamepads."""
    return _host.input_pads()


def actions() -> list[str]:
    """The name of every action: the engine's, and then those of the game and of mods."""
    return _host.input_actions()


def axes() -> list[str]:
    """The name of every axis, in the same kind of order."""
    return _host.input_axes()


def action_bindings(name: str) -> list[str]:
    """What an action is bound to."""
    return _host.input_action_bindings(name)


def axis_bindings(name: str) -> list[str]:
    """What an axis is bound to."""
    return _host.input_axis_bindings(name)


def bind_action(name: str, *bindings: str) -> None:
    """Replaces the bindings of an action, or adds the action, from the next tick."""
    _host.input_bind_action(name, list(bindings))


def bind_axis(name: str, *bindings: str) -> None:
    """Replaces the bindings of an axis, or adds the axis, from the next tick."""
    _host.input_bind_axis(name, list(bindings))


def rebind(action: str, button: str) -> None:
    """Binds an action to one button in the place of its others of that device, as a "press a key" menu wants."""
    bind_action(action, button, *(other for other in action_bindings(action) if Device.of(other) != Device.of(button)))


def button_for(action: str, device: Device) -> str | None:
    """The first button of a device that an action is bound to, for a prompt."""
    return next((button for button in action_bindings(action) if Device.of(button) == device), None)


def reset_bindings() -> None:
    """Gives every action and axis of the engine and the manifests the bindings that it has there, from the next tick."""
    _host.input_reset_bindings()
