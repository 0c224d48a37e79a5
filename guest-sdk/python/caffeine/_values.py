"""Values that travel as bytes: between scenes, in stores, in saved games and as private state."""

import collections
import enum
import functools
import typing
from collections.abc import Callable
from typing import Any

from . import _msgpack, log
from ._classes import hints_of, members_of
from ._containers import SEQUENCES
from ._hints import shown
from ._kinds import case_name
from ._readers import VECTORS, bare, cases_of, reader
from ._rotations import Mat4

type Converter = Callable[[Any], Any]


def encode(value: object) -> bytes:
    """`None` is no bytes."""
    try:
        return b"" if value is None else _msgpack.pack(value, simplify)
    except RecursionError:
        raise ValueError(f"a {shown(type(value))} cannot be saved: it holds itself, or is nested too deeply") from None


def decode[T](data: bytes | None, kind: type[T], what: str) -> T | None:
    """Bytes of another type may be a player's, from an older version of the game, so they are logged and do not stop it."""
    read = reader(kind, is_json=False)
    try:
        value = _msgpack.unpack(data) if data else None
        return None if value is None else read(value)
    except ValueError as error:
        log.warn(f"{what} is no {shown(kind)}: {error}")
        return None


def simplify(value: Any) -> Any:
    """One step nearer to what MessagePack has."""
    return simplifier(value.__class__)(value)


@functools.cache
def simplifier(cls: type) -> Converter:
    if issubclass(cls, enum.Enum):
        return (lambda flags: flags.value) if issubclass(cls, enum.Flag) else case_name
    if cls in VECTORS:
        return tuple
    if cls is Mat4:
        return lambda matrix: [part for column in matrix for part in column]
    if (members := members_of(cls)) is not None:
        hints = hints_of(cls)  # type: ignore[arg-type]
        fields = [(it.name, it.attribute, _tagger(hints.get(it.attribute), ())) for it in members]
        return lambda value: {name: tag(getattr(value, it)) if tag else getattr(value, it) for name, it, tag in fields}
    bases: dict[type, Converter] = {int: int, float: float, str: str, bytes: bytes, bytearray: bytes, dict: dict}
    bases |= dict.fromkeys((list, tuple, collections.deque), list) | dict.fromkeys((set, frozenset), in_order)
    for base, convert in bases.items():
        if issubclass(cls, base):
            return convert
    raise TypeError(f"a {shown(cls)} cannot be saved")


def in_order(items: set[Any] | frozenset[Any]) -> list[Any]:
    """Equal sets give equal bytes, whatever was in them before."""
    return sorted(items, key=encode)


def _tagger(hint: Any, outer: tuple[Any, ...]) -> Converter | None:
    """Puts its name on each value whose hint is a union of classes. There is none for a hint without such."""
    hint = bare(hint)
    if names := {cls: name for name, cls in cases_of(hint).items()}:

        def tag(value: Any) -> Any:
            name = names.get(value.__class__)
            return value if name is None else {name: value} if members_of(value.__class__) else name

        return tag
    parts = [] if hint in outer else [_tagger(part, (*outer, hint)) for part in typing.get_args(hint)]
    inner = next(filter(None, parts), None)
    if inner is None:
        return None
    if typing.get_origin(hint) is typing.Union:
        return inner
    is_fixed = typing.get_origin(hint) is tuple and hint.__args__[-1] is not ...

    def tag_items(value: Any) -> Any:
        """A value need not be what its hint says."""
        if isinstance(value, dict):
            return {key: inner(item) for key, item in value.items()}
        if type(value) not in SEQUENCES:
            return value
        items = in_order(value) if isinstance(value, set | frozenset) else value
        if is_fixed and len(items) == len(parts):
            return [part(it) if part else it for part, it in zip(parts, items, strict=True)]
        return list(map(inner, items))

    return tag_items
