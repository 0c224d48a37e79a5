"""What type hints say to the engine. To a type checker, each number type is just `int` or `float`."""

import types
import typing
from typing import Any, NamedTuple

type u8 = int
type u16 = int
type u32 = int
type u64 = int
type i8 = int
type i16 = int
type i32 = int
type i64 = int
type f32 = float
type f64 = float

type Mut[T] = T
"""A component that a query writes: `Query[Mut[Position2D]]`."""

type Single[Row, Filter = None, Other = None] = Row
"""The first row that a `Query` of the same terms would give, such as the player.

A system is passed over while there is none, unless it takes `Single[...] | None`.
"""


class With[*Components]:
    """Narrows a query to the entities that have all of these components."""


class Without[*Components]:
    """Narrows a query to the entities that have none of these components."""


class Capacity(NamedTuple):
    """The most bytes of a text, or items of a list: `Annotated[str, Capacity(32)]`."""

    most: int


class Length(NamedTuple):
    """The exact number of items of a list: `Annotated[list[float], Length(4)]`."""

    items: int


def expand(hint: Any) -> Any:
    """What an alias of the author's, or a `NewType`, stands for."""
    while True:
        if isinstance(hint, typing.NewType):
            hint = hint.__supertype__
        elif isinstance(hint, typing.TypeAliasType) and hint.__module__ != __name__:
            hint = hint.__value__
        else:
            return hint


def without_none(hint: Any) -> tuple[Any, bool]:
    """`T` and true for `T | None`."""
    hint = expand(hint)
    if typing.get_origin(hint) is typing.Union:
        others = [part for part in hint.__args__ if part is not types.NoneType]
        if len(others) == 1:
            return expand(others[0]), True
    return hint, False


def without_mut(hint: Any) -> tuple[Any, bool]:
    """`T` and true for `Mut[T]`."""
    return (expand(hint.__args__[0]), True) if typing.get_origin(hint) is Mut else (hint, False)


def shown(hint: Any) -> str:
    return f"`{hint.__name__ if isinstance(hint, type | typing.TypeAliasType) else hint}`"
