"""Keeps private state as it is where its type hints would not: `None` in an `Entity`, say, or 0.5 in an `int`.

Such a field is saved like any other. The map of its class then has one more key, `NOTES`, which other SDKs pass over. That
holds the field's hint and the shape of its value. For what MessagePack brings back by itself, a shape is nil, or for a
whole field the name of its type. Otherwise it is the name of a class, the shapes of a container's items, and a detail: a
bound, a factory, or whether a case is named.
"""

import collections
import enum
import functools
from collections.abc import Callable
from typing import Any

from . import _msgpack, _names, _values
from ._classes import Member, hints_of, members_of
from ._containers import MAPS, SEQUENCES, empty_default, is_same_factory
from ._fits import NUMERIC, PLAIN, make_test, test_of
from ._hints import shown
from ._readers import NOTES, bare, entries_of, items_of, reader, spelling

type Shape = Any


def simplify(value: Any) -> Any:
    """As that of other values, with the notes."""
    return _simplifier(value.__class__)(value)


def check(value: Any, member: Member) -> None:
    """Raises what saving one field of a value would."""
    part, hint = getattr(value, member.attribute), bare(hints_of(value.__class__)[member.attribute])
    if not make_test(hint, empty_default(member, hint))(part):
        _shape(part, part, member)
    _msgpack.pack(part, simplify)


@functools.cache
def _simplifier(cls: Any) -> Callable[[Any], Any]:
    plainly, members = _values.simplifier(cls), members_of(cls)
    if members is None or cls in NUMERIC or issubclass(cls, enum.Enum):
        return plainly
    hints = [bare(hints_of(cls).get(it.attribute, Any)) for it in members]
    fields = [
        (it, make_test(hint, empty_default(it, hint)), spelling(hint)) for it, hint in zip(members, hints, strict=True)
    ]
    known = {it.attribute for it in members}

    def with_notes(value: Any) -> Any:
        if not known.issuperset(own := getattr(value, "__dict__", ())):
            _refuse_attributes(cls, [name for name in own if name not in known])
        written, notes = plainly(value), {}
        for member, fits, hint in fields:
            if not fits(part := getattr(value, member.attribute)):
                shape = _shape(part, written[member.name], member)
                notes[member.name] = [hint, shape or type(part).__name__]
        return written | {NOTES: notes} if notes else written

    return with_notes


def _refuse_attributes(cls: type, names: list[str]) -> None:
    for name in names:
        if name != "__orig_class__" and not isinstance(getattr(cls, name, None), functools.cached_property):
            raise TypeError(f"`{cls.__name__}.{name}` is no field, so it cannot be saved; declare it with a type hint")


def _shape(value: Any, written: Any, member: Member) -> Shape:
    """`written` is the value with the names of its cases."""
    cls = value.__class__
    if cls in PLAIN:
        return None
    if cls in SEQUENCES:
        items = _values.in_order(value) if isinstance(value, set | frozenset) else value
        parts = [
            _shape(it, as_written, member)
            for it, as_written in zip(items, items if written is value else written, strict=True)
        ]
        if cls is list and not any(parts):
            return None
        return [cls.__name__, parts if any(parts) else None, getattr(value, "maxlen", None)]
    if cls in MAPS:
        keys = [_shape(key, key, member) for key in value]
        if any(keys) and len({_msgpack.pack(key, simplify) for key in value}) < len(value):
            raise TypeError("two keys of a map would be saved as the same")
        parts = [[key, _shape(it, written[at], member)] for key, (at, it) in zip(keys, value.items(), strict=True)]
        is_plain = not any(map(any, parts))
        if cls is dict and is_plain:
            return None
        return [
            cls.__name__,
            None if is_plain else parts,
            _factory_name(getattr(value, "default_factory", None), member),
        ]
    if cls in NUMERIC and not test_of(cls)(value):
        raise TypeError(f"{value!r:.80} cannot be saved: its parts must be numbers")
    return [_class_name(cls), None, written is not value]


@functools.cache
def _class_name(cls: type) -> str:
    _values.simplifier(cls)
    reader(cls, is_json=False)
    if (name := _names.name_of(cls)) is None:
        raise TypeError(f"a {shown(cls)} is not what the type hint says, and is not defined at the top of a module")
    return name


def _factory_name(factory: Any, member: Member) -> str | int | None:
    """One without a name goes by its place among those of the field's default."""
    if factory is None:
        return None
    if name := _names.name_of(factory):
        return name
    for index, other in enumerate(_factories(member.initial(), [])):
        if is_same_factory(factory, other):
            return index
    raise TypeError(
        "the factory of a `defaultdict` cannot be saved; use a class, a function at the top of a module, or the one of "
        "the field's default"
    )


def _factories(value: Any, found: list[Any]) -> list[Any]:
    factory = value.default_factory if type(value) is collections.defaultdict else None
    if factory and not isinstance(factory, type) and not any(_is_same_code(factory, it) for it in found):
        found.append(factory)
        _factories(factory(), found)
    for item in value.values() if type(value) in MAPS else value if type(value) in SEQUENCES else ():
        _factories(item, found)
    return found


def _is_same_code(one: Any, other: Any) -> bool:
    return getattr(one, "__code__", one) is getattr(other, "__code__", other)


def rebuild(shape: Shape, data: Any, member: Member) -> Any:
    """It raises `LookupError` if the shape names what this version of the code lacks."""
    if shape is None:
        return data
    if type(shape) is str:
        if type(data).__name__ != shape:
            raise LookupError(shape)
        return data
    name, parts, detail = shape
    cls = _names.find(name)
    if cls in SEQUENCES:
        items = items_of(data)
        items = [rebuild(part, it, member) for part, it in zip(parts, items, strict=True)] if parts else items
        return cls(items, detail) if cls is collections.deque else cls(items)
    if cls in MAPS:
        entries = entries_of(data)
        if parts:
            pairs = zip(parts, entries.items(), strict=True)
            entries = {rebuild(key, at, member): rebuild(item, it, member) for (key, item), (at, it) in pairs}
        return cls(_factory(detail, member), entries) if cls is collections.defaultdict else cls(entries)
    if not isinstance(cls, type):
        raise LookupError(name)
    if detail:
        data = {} if type(data) is str else next(iter(entries_of(data).values()), None)
    return reader(cls, is_json=False)(data)


def _factory(name: str | int | None, member: Member) -> Any:
    if name is None:
        return None
    factory = _names.find(name) if isinstance(name, str) else _factories(member.initial(), [])[name]
    if not callable(factory):
        raise LookupError(name)
    return factory
