"""The types of fields: how each lies in bytes, is declared, and is read and written by generated code."""

import enum
import functools
import math
import struct
import typing
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from . import _generated, _hints
from ._asset import Asset
from ._classes import MISSING, Member, hints_of, members_of
from ._color import Color
from ._entity import Entity
from ._rect import Rect
from ._rotations import Quat
from ._vectors import Vec2, Vec3, Vec4

if TYPE_CHECKING:
    from ._codec import Codec

TEXT_BYTES = 64
"""Of a plain `str`."""
UNFIT = (struct.error, TypeError, ValueError, OverflowError, AttributeError)
"""What packing raises for a value of the wrong kind."""


class Kind:
    """`reading` and `writing` are templates: `{0}` is what was unpacked or the value, and `{1}` is this object."""

    format = ""
    align = 1
    parts = 1
    reading = writing = "{0}"
    is_mutable = False
    description = ""

    @functools.cached_property
    def size(self) -> int:
        return struct.calcsize("<" + self.format)

    def declaration(self, *, is_view: bool) -> Any:
        raise NotImplementedError

    def spell(self, value: Any) -> Any:
        """A value as a scene writes it."""
        return value

    def read(self, prefix: str, own_name: str) -> tuple[str, str]:
        """The variables to unpack into, and the expression that makes a value of them."""
        variables = ", ".join(f"{prefix}_{part}" for part in range(self.parts))
        return variables, self.reading.format(variables, own_name)

    @functools.cached_property
    def many(self) -> dict[str, Any]:
        """`read` and `write`, for values that lie side by side."""
        variables, value = self.read("a", "kind")
        source = (
            f"def read(data): return [{value} for ({variables},) in layout.iter_unpack(data)]\n"
            f"def write(items): return b''.join([layout.pack({self.writing.format('it', 'kind')}) for it in items])"
        )
        return _generated.run(source, {"kind": self, "layout": struct.Struct("<" + self.format), "new": tuple.__new__})


class Number(Kind):
    def __init__(self, name: str, code: str) -> None:
        self.name, self.format = name, code
        self.align, self.description = self.size, f"a number of the type {name}"
        if code.lower() in "bhiq":
            least = -(256**self.size // 2) if code.islower() else 0
            self.description = f"a whole number from {least} to {least + 256**self.size - 1}"

    def declaration(self, *, is_view: bool) -> Any:
        return self.name

    def spell(self, value: Any) -> Any:
        return bool(value) if self.format == "?" else value if math.isfinite(value) else str(value)


class Handle(Kind):
    format, align, reading = "Q", 8, "{1}.cls({0})"

    def __init__(self, cls: type) -> None:
        self.cls, self.description = cls, f"an `{cls.__name__}`, or `{cls.__name__}.NONE`"

    def declaration(self, *, is_view: bool) -> Any:
        return self.cls.__name__.lower()

    def spell(self, value: Any) -> Any:
        if value:
            raise ValueError(f"its default can only be `{self.cls.__name__}.NONE`")


class Floats(Kind):
    reading, writing = "new({1}.cls, ({0}))", "*{0}"

    def __init__(self, cls: Any, align: int = 4) -> None:
        self.cls, self.align, self.parts = cls, align, len(cls._fields)
        self.format, self.description = "f" * self.parts, f"a `{cls.__name__}`"

    def declaration(self, *, is_view: bool) -> Any:
        if self.cls is not Rect:
            return self.cls.__name__.lower()
        fields = [{"name": name, "type": "f32", "offset": 4 * index} for index, name in enumerate(Rect._fields)]
        return {"record": {"title": "Rect", "size": self.size, "fields": fields}}

    def spell(self, value: Any) -> Any:
        parts = [_SIMPLE[float].spell(part) for part in value]
        return dict(zip(Rect._fields, parts, strict=True)) if self.cls is Rect else parts


def case_name(case: enum.Enum) -> str:
    """As a scene writes it."""
    return case.value if isinstance(case.value, str) else case.name.lower()


class Cases(Kind):
    format, reading, writing = "B", "{1}.cases[{0}]", "{1}.cases.index({0})"

    def __init__(self, cls: type[enum.Enum]) -> None:
        if issubclass(cls, enum.Flag):
            raise TypeError(f"`{cls.__name__}` is a `Flag`, whose values are no single cases; store it as `u32`")
        self.cls, self.description = cls, f"a `{cls.__name__}`"
        # A byte that names no case reads as the first.
        self.cases = (*cls, *list(cls)[:1] * (256 - len(cls)))

    def declaration(self, *, is_view: bool) -> Any:
        cases = [{"name": case_name(case)} for case in self.cls]
        return {"enum": {"cases": cases} | ({} if is_view else _titles(self.cls))}

    def spell(self, value: Any) -> Any:
        return case_name(self.cases[self.cases.index(value)])


class Text(Kind):
    # Packing may cut a letter in half, which reading drops, as the engine does.
    reading, writing = "{0}.partition(b'\\0')[0].decode('utf-8', 'ignore')", "{0}.encode()"
    description = "a `str`"

    def __init__(self, capacity: int) -> None:
        self.format = f"{capacity}s"

    def declaration(self, *, is_view: bool) -> Any:
        return {"text": self.size}


class Items(Kind):
    """A list, or with `is_fixed` an array."""

    reading, writing, is_mutable = "{1}.decode({0})", "{1}.encode({0})", True

    def __init__(self, item: Kind, most: int, *, is_fixed: bool) -> None:
        if not item.size:
            raise TypeError("the items of a list must have fields")
        self.item, self.most, self.is_fixed = item, most, is_fixed
        self.align = item.align if is_fixed else max(item.align, 4)
        self.count_at = _round_up(item.size * most, 4)
        self.format = f"{item.size * most if is_fixed else _round_up(self.count_at + 4, self.align)}s"
        self.description = f"a list of {'exactly' if is_fixed else 'up to'} {most} items, each {item.description}"

    def declaration(self, *, is_view: bool) -> Any:
        of = self.item.declaration(is_view=is_view)
        return {"array": {"of": of, "len": self.most}} if self.is_fixed else {"list": {"of": of, "capacity": self.most}}

    def spell(self, value: Any) -> Any:
        return [self.item.spell(item) for item in value]

    def decode(self, data: bytes) -> Any:
        count = self.most if self.is_fixed else min(struct.unpack_from("<I", data, self.count_at)[0], self.most)
        return self.item.many["read"](data[: count * self.item.size])

    def encode(self, items: Sequence[Any]) -> bytes:
        if len(items) != self.most and (self.is_fixed or len(items) > self.most):
            raise ValueError
        data: bytes = self.item.many["write"](items)
        return data if self.is_fixed else data.ljust(self.count_at, b"\0") + struct.pack("<I", len(items))


class Field(NamedTuple):
    member: Member
    kind: Kind
    offset: int


class Record(Kind):
    """A class with fields, laid out as C would."""

    reading, writing, is_mutable = "{1}.codec.decode({0})", "{1}.codec.encode({0})", True

    def __init__(self, cls: type) -> None:
        self.cls, self.description = cls, f"a `{cls.__name__}`"
        self.fields: list[Field] = []
        end = 0
        for member in members_of(cls) or ():
            try:
                kind = kind_of(hints_of(cls)[member.attribute])
            except TypeError as error:
                raise TypeError(f"`{cls.__name__}.{member.attribute}`: {error}") from None
            self.fields.append(Field(member, kind, _round_up(end, kind.align)))
            end, self.align = self.fields[-1].offset + kind.size, max(self.align, kind.align)
        self.format = f"{_round_up(end, self.align)}s"

    @functools.cached_property
    def codec(self) -> Codec:
        from ._codec import Codec

        return Codec(self)

    def declaration(self, *, is_view: bool) -> Any:
        return {"record": self.layout(is_view=is_view)}

    def layout(self, *, is_view: bool) -> dict[str, Any]:
        fields = [self._declare(field, is_view=is_view) for field in self.fields]
        return {"size": self.size, "fields": fields} | ({} if is_view else _titles(self.cls))

    def _declare(self, field: Field, *, is_view: bool) -> dict[str, Any]:
        member, kind, offset = field
        declared = {"name": member.name, "type": kind.declaration(is_view=is_view), "offset": offset}
        if not is_view:
            declared["renamed_from"] = member.renamed_from
            if (default := member.initial()) is not MISSING:
                self.check(field, default)
                declared["default"] = kind.spell(default)
        return declared

    def spell(self, value: Any) -> Any:
        return {member.name: kind.spell(getattr(value, member.attribute)) for member, kind, _ in self.fields}

    def check(self, field: Field, value: object) -> None:
        """Raises an error that names the field, if the value does not fit it."""
        try:
            field.kind.many["write"]([value])
        except UNFIT as error:
            name = f"`{self.cls.__name__}.{field.member.attribute}`"
            if isinstance(error, UnfitError):
                raise UnfitError(f"in {name}, {error}") from None
            raise UnfitError(f"{name} must be {field.kind.description}, not {value!r:.80}") from None


class UnfitError(ValueError):
    """A field holds what its type cannot."""


def _round_up(offset: int, align: int) -> int:
    return -(-offset // align) * align


def _titles(cls: type) -> dict[str, str]:
    return {"title": cls.__name__, "doc": (vars(cls).get("__doc__") or "").strip()}


_SIMPLE: dict[Any, Kind] = {bool: Number("bool", "?"), int: Number("i32", "i"), float: Number("f32", "f")}
_SIMPLE |= {getattr(_hints, it): Number(it, code) for it, code in zip(("u8", "u16", "u32", "u64"), "BHIQ", strict=True)}
_SIMPLE |= {getattr(_hints, it): Number(it, code) for it, code in zip(("i8", "i16", "i32", "i64"), "bhiq", strict=True)}
_SIMPLE |= {_hints.f32: _SIMPLE[float], _hints.f64: Number("f64", "d"), str: Text(TEXT_BYTES)}
_SIMPLE |= {cls: Floats(cls) for cls in (Vec2, Vec3, Color, Rect)} | {cls: Floats(cls, 16) for cls in (Vec4, Quat)}
_SIMPLE |= {Entity: Handle(Entity), Asset: Handle(Asset)}
_classes: dict[type, Kind | None] = {}


def kind_of(hint: Any) -> Kind:
    """The kind that a field's type hint stands for."""
    hint = _hints.expand(hint)
    notes: Sequence[object] = ()
    if typing.get_origin(hint) is Annotated:
        hint, notes = _hints.expand(hint.__origin__), hint.__metadata__
    room = next((note for note in notes if isinstance(note, _hints.Capacity | _hints.Length)), None)
    if hint is list or typing.get_origin(hint) is list:
        if room is None or hint is list:
            raise TypeError("a list needs the type of its items and a bound, as in `Annotated[list[int], Capacity(8)]`")
        return Items(kind_of(hint.__args__[0]), room[0], is_fixed=isinstance(room, _hints.Length))
    if hint is str and room:
        return Text(room[0])
    if hint in _SIMPLE:
        return _SIMPLE[hint]
    if isinstance(hint, type) and (issubclass(hint, enum.Enum) or hasattr(hint, "_members_")):
        return _of_class(hint)
    raise TypeError(
        f"a field cannot be {_hints.shown(hint)}. It can be a number, `bool`, `str`, a vector, `Quat`, `Color`, `Rect`, "
        "`Timer`, `Entity`, `Asset`, an enum, a `@record` or a bounded list; other values go in a `@state` class"
    )


def _of_class(cls: type) -> Kind:
    if cls not in _classes:
        _classes[cls] = None
        try:
            _classes[cls] = Cases(cls) if issubclass(cls, enum.Enum) else Record(cls)
        except BaseException:
            del _classes[cls]
            raise
    kind = _classes[cls]
    if kind is None:
        raise TypeError(f"`{cls.__name__}` cannot hold itself")
    return kind
