"""Makes values of the author's types from what MessagePack or JSON holds, as their type hints say."""

import enum
import functools
import re
import types
import typing
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, Literal, NoReturn

from . import _host
from ._asset import Asset
from ._bridge import EngineError
from ._classes import MISSING, Member, hints_of, members_of
from ._color import Color
from ._containers import MAPS, SEQUENCES, empty_default, empty_map, filled
from ._hints import expand, shown
from ._kinds import case_name
from ._msgpack import Pairs
from ._prefab import Prefab
from ._rotations import Mat4, Quat
from ._vectors import Vec2, Vec3, Vec4

type Reader = Callable[[Any], Any]

VECTORS = (Vec2, Vec3, Vec4, Quat)
NOTES = "#python"
"""The key under which private state says what its hints do not. See `_shapes`."""


class MismatchError(ValueError):
    """A value does not fit its type. `path` is where in the whole it lies."""

    path = ""

    def __str__(self) -> str:
        return f"`{self.path.removeprefix('.')}`: {self.args[0]}" if self.path else str(self.args[0])


def _refuse(wanted: str, value: object) -> NoReturn:
    raise MismatchError(f"expected {wanted}, not {value!r:.60}")


def _at(step: str, key: object, read: Reader, value: Any) -> Any:
    try:
        return read(value)
    except (ValueError, EngineError) as error:
        mismatch = error if isinstance(error, MismatchError) else MismatchError(str(error))
        mismatch.path = step.format(key) + mismatch.path
        raise mismatch from None


def bare(hint: Any) -> Any:
    """A hint without what only matters to components."""
    hint = expand(hint)
    if isinstance(hint, typing.TypeAliasType):
        return hint.__value__
    return bare(hint.__origin__) if typing.get_origin(hint) is Annotated else hint


def cases_of(hint: Any) -> dict[str, type]:
    """The classes of a union of several, by the names that tell them apart."""
    parts = map(bare, hint.__args__) if typing.get_origin(hint) is typing.Union else ()
    classes = [it for it in parts if isinstance(it, type) and members_of(it) is not None]
    return {re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", it.__name__).lower(): it for it in classes if len(classes) > 1}


def spelling(hint: Any) -> str:
    """It changes with the hint, but not with the module that a class is in."""
    return re.sub(r"\w+\.| at 0x\w+", "", hint.__name__ if isinstance(hint, type) else repr(hint))


_known: dict[tuple[Any, bool], Reader] = {}


def reader(hint: Any, *, is_json: bool) -> Reader:
    """JSON is a person's writing: it may give an asset or a colour as text, and an unknown key in it is a mistake."""
    key = hint, is_json
    if key not in _known:
        # A type may hold values of itself.
        _known[key] = lambda value: _known[key](value)
        try:
            _known[key] = _make(bare(hint), is_json)
        except BaseException:
            del _known[key]
            raise
    return _known[key]


def _make(hint: Any, is_json: bool) -> Reader:
    origin, parts = typing.get_origin(hint) or hint, typing.get_args(hint)
    of = functools.partial(reader, is_json=is_json)
    if hint in (Any, object):
        return lambda value: value
    if hint in (None, types.NoneType):
        return lambda value: None if value is None else _refuse("nothing", value)
    if origin is Literal:
        return lambda value: value if value in parts else _refuse(f"one of {parts}", value)
    if origin is typing.Union:
        return _union(hint, of)
    if origin is tuple and parts and parts[-1] is not ...:
        return _fixed(tuple, [of(part) for part in parts])
    if origin in SEQUENCES:
        return _sequence(SEQUENCES[origin], of(parts[0] if parts else Any))
    if origin in MAPS:
        return _map(origin, (*parts, Any, Any)[:2], is_json)
    if isinstance(hint, type) and (read := _class(hint, is_json)):
        return read
    raise TypeError(
        f"{shown(hint)} cannot be saved or read. Numbers, texts, vectors, entities, assets, enums, dataclasses, "
        "and collections and unions of those can"
    )


def _class(cls: Any, is_json: bool) -> Reader | None:
    if issubclass(cls, enum.Flag):
        return lambda value: cls(_whole(value))
    if issubclass(cls, enum.Enum):
        cases = {case_name(case): case for case in cls}
        wanted = f"one of {', '.join(cases)}"
        return lambda value: cases[value] if isinstance(value, str) and value in cases else _refuse(wanted, value)
    if is_json and cls is Asset:
        return lambda value: Asset(0 if value is None else _host.assets_load(_text(value)))
    if is_json and cls is Prefab:
        return lambda value: Prefab.checked(_text(value))
    if cls in VECTORS:
        return _fixed(cls._make, [_float] * len(cls._fields))
    if cls is Mat4:
        return _fixed(Mat4.from_cols_array, [_float] * 16)
    if (members := members_of(cls)) is not None:
        read = _structure(cls, members, is_json)
        return functools.partial(_color, read) if cls is Color else read
    check = next((check for base, check in _SCALARS if issubclass(cls, base)), None)
    return check if check is None or cls in (bool, int, float, str) else lambda value: cls(check(value))


def _bool(value: Any) -> bool:
    return value if type(value) is bool else _refuse("true or false", value)


def _whole(value: Any) -> int:
    is_whole = isinstance(value, int) or (type(value) is float and value.is_integer())
    return int(value) if is_whole else _refuse("a whole number", value)


def _float(value: Any) -> float:
    return float(value) if isinstance(value, int | float) else _refuse("a number", value)


def _text(value: Any) -> str:
    return value if type(value) is str else _refuse("a text", value)


def _bytes(value: Any) -> bytes:
    return value if type(value) is bytes else bytes(map(_whole, items_of(value)))


_SCALARS = ((bool, _bool), (int, _whole), (float, _float), (str, _text), (bytes, _bytes), (bytearray, _bytes))


def items_of(value: Any) -> Sequence[Any]:
    return value if isinstance(value, list | tuple | bytes) and type(value) is not Pairs else _refuse("a list", value)


def entries_of(value: Any) -> dict[Any, Any]:
    return dict(value) if type(value) in (dict, Pairs) else _refuse("a map", value)


def _color(structure: Reader, value: Any) -> Any:
    if type(value) is list and len(value) in (3, 4):
        return Color(*map(_float, value))
    return Color.parse(value) if type(value) is str else structure(value)


def _sequence(make: Callable[[Iterable[Any]], Any], item: Reader) -> Reader:
    return lambda value: make([_at("[{}]", index, item, it) for index, it in enumerate(items_of(value))])


def _fixed(make: Callable[[list[Any]], Any], parts: list[Reader]) -> Reader:
    def read(value: Any) -> Any:
        if len(items_of(value)) != len(parts):
            _refuse(f"{len(parts)} items", value)
        return make([_at("[{}]", index, part, value[index]) for index, part in enumerate(parts)])

    return read


def _map(origin: Any, hints: tuple[Any, ...], is_json: bool) -> Reader:
    key, item = (reader(hint, is_json=is_json) for hint in hints)
    make = functools.partial(filled, empty_map(origin, bare(hints[1])))
    if is_json and bare(hints[0]) is int:
        key = int
    return lambda value: make({_at("", k, key, k): _at("[{!r}]", k, item, it) for k, it in entries_of(value).items()})


def _union(hint: Any, of: Callable[[Any], Reader]) -> Reader:
    cases = {name: of(cls) for name, cls in cases_of(hint).items()}
    classes = cases_of(hint).values()
    parts = [bare(part) for part in hint.__args__]
    others = [of(part) for part in parts if part not in classes and part is not types.NoneType]
    wanted = " or ".join([*cases, *(shown(part) for part in parts if part not in classes)])

    def read(value: Any) -> Any:
        if type(value) in parts and type(value) in (types.NoneType, bool, int, float, str):
            return value
        if type(value) is str and value in cases:
            return cases[value]({})
        if type(value) is dict and len(value) == 1 and (name := next(iter(value))) in cases:
            return _at(".{}", name, cases[name], value[name])
        for other in others:
            try:
                return other(value)
            except MismatchError:
                if len(others) == 1 and not cases:
                    raise
        _refuse(wanted, value)

    return read


def _field(member: Member, hint: Any, is_json: bool) -> tuple[Reader, str]:
    read, empty = reader(hint, is_json=is_json), empty_default(member, hint)
    return read if empty is None else lambda value: filled(empty, read(value)), spelling(hint)


def _noted(note: Any, member: Member, hint: str, read: Reader, value: Any) -> Any:
    """A note holds while the hint stays the same, its classes are there, and no other SDK has changed the value."""
    # Each of the two needs the other.
    from ._shapes import rebuild

    try:
        if note[0] == hint:
            return rebuild(note[1], value, member)
    except MismatchError:
        raise
    except LookupError, TypeError, ValueError, AttributeError:
        pass
    return read(value)


def _structure(cls: Any, members: Sequence[Member], is_json: bool) -> Reader:
    fields = []
    for member in members:
        try:
            fields.append((member, *_field(member, bare(hints_of(cls).get(member.attribute, Any)), is_json)))
        except TypeError as error:
            raise TypeError(f"`{cls.__name__}.{member.attribute}`: {error}") from None

    def read(value: Any) -> Any:
        given, values = entries_of(value), []
        notes = entries_of(given.get(NOTES, {}))
        for member, part, hint in fields:
            name = next((name for name in (member.name, *member.renamed_from) if name in given), None)
            how = functools.partial(_noted, notes[name], member, hint, part) if name in notes else part
            values.append(member.initial() if name is None else _at(".{}", name, how, given.pop(name)))
        if is_json and given:
            raise MismatchError(f"there is no field `{next(iter(given))}`")
        for member, it in zip(members, values, strict=True):
            if it is MISSING:
                raise MismatchError(f"the field `{member.name}` is missing, and has no default")
        if issubclass(cls, tuple):
            return tuple.__new__(cls, values)
        made = object.__new__(cls)
        for member, it in zip(members, values, strict=True):
            object.__setattr__(made, member.attribute, it)
        # A saved value has been through that already.
        if is_json and hasattr(made, "__post_init__"):
            made.__post_init__()
        return made

    return read
