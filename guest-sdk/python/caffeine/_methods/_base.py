"""What the classes here are made with."""

import typing
from typing import Any

from .. import _host
from .._asset import Asset
from .._classes import with_slots


def methods[T](cls: type[T]) -> type[T]:
    """Gives a class no slots and no `__dict__`. Written out, `__slots__ = ()` would have a type checker refuse its fields."""
    return typing.cast("type[T]", with_slots(cls, (), {}))


def make[T](cls: type[T], **fields: Any) -> T:
    """Calls the constructor, which only the generated class has."""
    return cls(**fields)


def asset(source: str | Asset) -> Asset:
    return Asset(_host.assets_load(source)) if isinstance(source, str) else source
