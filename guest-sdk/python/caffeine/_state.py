"""Private state. It is saved as a sequence of a class's name and its value, each after its length, as in every SDK."""

import struct
import sys
from collections.abc import Iterable
from typing import Any

from . import _msgpack, _shapes
from ._classes import MISSING, members_of
from ._readers import NOTES, MismatchError, reader

_READING_DEPTH = 8
"""Reading takes up to so many times as many frames as saving, for each level of a value."""
_UNSAVED = (TypeError, ValueError, AttributeError, RecursionError)


class Home:
    """Holds the one value of a class, which `restore` replaces."""

    def __init__(self, cls: Any) -> None:
        for member in cls._members_:
            if member.default is MISSING and not member.factory:
                raise TypeError(f"`{cls.__name__}.{member.attribute}` needs a default, which the state starts with")
        self.cls, self.read, self.value = cls, reader(cls, is_json=False), cls()


_homes: dict[str, Home] = {}
_unclaimed: dict[str, bytes] = {}
"""Saved by another version and unknown to this one. It is handed on, in case the class comes back."""


def home_of(cls: type) -> Home:
    if cls.__name__ not in _homes:
        _homes[cls.__name__] = Home(cls)
    if _homes[cls.__name__].cls is not cls:
        raise TypeError(f"two classes of private state are named `{cls.__name__}`")
    return _homes[cls.__name__]


def join(parts: Iterable[bytes]) -> bytes:
    """Each part after its length."""
    return b"".join(struct.pack("<I", len(part)) + part for part in parts)


def split(data: bytes) -> list[bytes]:
    """The other way."""
    parts, end = [], 0
    while end < len(data):
        start = end + 4
        end = start + int.from_bytes(data[end:start], "little")
        parts.append(data[start:end])
    if end != len(data):
        raise ValueError("it is cut short")
    return parts


def save() -> bytes:
    values = {}
    for name, home in sorted(_homes.items()):
        try:
            values[name] = _msgpack.pack(home.value, _shapes.simplify)
        except _UNSAVED as error:
            raise TypeError(_blame(home) or f"the private state `{name}`: {error}") from None
    return join(part for name, value in (values | _unclaimed).items() for part in (name.encode(), value))


def _blame(home: Home) -> str | None:
    """Names the first field that cannot be saved."""
    for member in home.cls._members_:
        try:
            _shapes.check(home.value, member)
        except _UNSAVED as error:
            cause = "it holds itself, or is nested too deeply" if isinstance(error, RecursionError) else error
            return f"the private state `{home.cls.__name__}.{member.attribute}`: {cause}"
    return None


def restore(data: bytes, *, has_started: bool) -> str | None:
    """Gives the reason if it refuses.

    Once the guest has started, state comes from a newer version that failed, which may have dropped fields.
    """
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit * _READING_DEPTH)
    try:
        return _restore(data, has_started)
    finally:
        sys.setrecursionlimit(limit)


def _restore(data: bytes, has_started: bool) -> str | None:
    try:
        parts = split(data)
        values = dict(zip((name.decode() for name in parts[::2]), parts[1::2], strict=True))
    except ValueError:
        return "the private state was not saved by one of Caffeine's SDKs"
    restored = []
    for name, home in _homes.items():
        found = [values.pop(it) for it in home.cls._state_names_ if it in values]
        if not found:
            continue
        try:
            saved = _msgpack.unpack(found[0])
            if has_started:
                _complete(saved, home.value)
            restored.append((home, home.read(saved)))
        except ValueError as error:
            path, cause = (error.path, error.args[0]) if isinstance(error, MismatchError) else ("", error)
            return f"the private state `{name}{path}` no longer fits its type ({cause}); give the field a new name"
    for home, value in restored:
        home.value = value
    _unclaimed.update(values)
    return None


def _complete(saved: Any, present: Any) -> None:
    """Fills in each field that a saved value lacks. An entry that a map lacks stays away."""
    if type(saved) is dict and members_of(present.__class__) is not None:
        written = _shapes.simplify(present)
        notes = written.pop(NOTES, {})
        for name, value in written.items():
            if name in saved:
                # With another note, it may be another kind of value altogether.
                if saved.get(NOTES, {}).get(name) == notes.get(name):
                    _complete(saved[name], value)
                continue
            saved[name] = _msgpack.unpack(_msgpack.pack(value, _shapes.simplify))
            if name in notes:
                saved.setdefault(NOTES, {})[name] = notes[name]
    elif type(saved) is dict and isinstance(present, dict):
        for key in saved.keys() & present.keys():
            _complete(saved[key], present[key])
    # Items have no identity, so they are matched by place, and only where none can have been removed.
    elif type(saved) is list and isinstance(present, list | tuple) and len(saved) >= len(present):
        for saved_item, item in zip(saved, present, strict=False):
            _complete(saved_item, item)
