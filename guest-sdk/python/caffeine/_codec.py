"""Generates the functions that turn a class's values into bytes and back."""

import itertools
import struct
from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from . import _generated
from ._kinds import UNFIT, Field, Floats, Number, Record, UnfitError, kind_of

WIDE_FIELDS = 6
"""From this many fields on, or these bytes, a row of a query reads a field only when it is asked for."""
WIDE_BYTES = 64

_TOOLS: dict[str, Any] = {"make": object.__new__, "new": tuple.__new__, "pack": struct.pack, "UNFIT": UNFIT}
_TOOLS |= {"starmap": itertools.starmap, "repeat": itertools.repeat}

_SINGLE = """
def decode(data, offset=0):
    it = make(cls)
    ({targets}) = layout.unpack_from(data, offset)
    {assignments}
    return it
def encode(it):
    try:
        return layout.pack({values})
    except UNFIT:
        blame([it])
"""
_ROWS = """
def fill(rows, data):
    for it, {targets} in zip(rows, {columns}):
        {assignments}
def dump(rows):
    try:
        {quickly}
    except UNFIT:
        pass
    try:
        one = layout.pack
        return b"".join([one({values}) for it in rows])
    except UNFIT:
        blame(rows)
"""
_WIDE_ROWS = """
def fill(rows, data):
    data = bytearray(data)
    for it, it._offset_ in zip(rows, range(0, len(data), layout.size)):
        it._data_ = data
def dump(rows):
    return bytes(rows[0]._data_)
"""
_WIDE_FIELD = """
def get{index}(it):
    ({variables},) = layout{index}.unpack_from(it._data_, it._offset_ + {offset})
    return {value}
def set{index}(it, value):
    try:
        it._data_[it._offset_ + {offset} : it._offset_ + {end}] = layout{index}.pack({values})
    except UNFIT:
        record.check(record.fields[{index}], value)
"""


class Codec:
    """`decode` and `encode` convert one value. `fill` and `dump` convert a column, in instances of `row_class`."""

    def __init__(self, record: Record) -> None:
        self.record, self.size = record, record.size
        self.row_class = record.cls
        self.spare_rows: list[Any] = []
        """Rows that nobody holds any more. Filling one again costs half as much as making it."""

        fields = record.fields
        is_wide = len(fields) >= WIDE_FIELDS or record.size >= WIDE_BYTES
        self.has_parts = any(field.kind.is_mutable for field in fields)
        """Whether a field is a list or a record, which can be changed without its row."""
        self.is_wide = is_wide = is_wide and not self.has_parts
        names: dict[str, Any] = _TOOLS | {f"kind{index}": field.kind for index, field in enumerate(fields)}
        names |= {"cls": record.cls, "record": record, "layout": _layout(record, fields), "blame": self._blame}
        _generated.run(_single_source(record) + (_wide_source if is_wide else _rows_source)(record, names), names)

        self.decode: Callable[..., Any] = names["decode"]
        self.encode: Callable[[Any], bytes] = names["encode"]
        self.fill: Callable[[list[Any], bytes], None] = names["fill"]
        self.dump: Callable[[list[Any]], bytes] = names["dump"]
        if is_wide:
            self.row_class = self._wide_row_class(names)

    def decode_all(self, data: bytes, count: int) -> list[Any]:
        """Values that lie side by side."""
        decode, size = self.decode, self.size
        return [decode(data, index * size) for index in range(count)]

    def dump_any(self, rows: list[Any]) -> bytes:
        """As `dump`, but also quick for one row. A wide row gives its whole column."""
        return self.encode(rows[0]) if len(rows) == 1 and not self.is_wide else self.dump(rows)

    def _wide_row_class(self, names: dict[str, Any]) -> type:
        """Its fields are properties over the column. To the author it passes for the class itself."""

        def copy(row: Any, *_: object) -> Any:
            return self.decode(row._data_, row._offset_)

        cls = self.record.cls
        body: dict[str, Any] = {"__slots__": ("_data_", "_offset_"), "__class__": property(lambda _: cls)}
        for index, field in enumerate(self.record.fields):
            body[field.member.attribute] = property(names[f"get{index}"], names[f"set{index}"])
        return type(cls.__name__, (cls,), body | {"__copy__": copy, "__deepcopy__": copy})

    def _blame(self, values: Iterable[Any]) -> NoReturn:
        for value in values:
            if not isinstance(value, self.record.cls):
                raise TypeError(f"expected {self.record.description}, not {value!r:.80}") from None
            for field in self.record.fields:
                self.record.check(field, getattr(value, field.member.attribute))
        raise UnfitError(f"{self.record.description} holds a value that does not fit") from None


def _layout(record: Record, fields: Iterable[Field]) -> struct.Struct:
    """It passes over the other fields."""
    text, end = "<", 0
    for _, kind, offset in fields:
        text, end = f"{text}{offset - end}x{kind.format}", offset + kind.size
    return struct.Struct(f"{text}{record.size - end}x")


def _unpacking(record: Record, *, with_vectors: bool) -> dict[str, str]:
    """The targets to unpack into, and the statements that make values of those that are no numbers."""
    targets, assignments = "", ""
    for index, (member, kind, _) in enumerate(record.fields):
        if with_vectors or not isinstance(kind, Floats):
            variables, value = kind.read(f"a{index}", f"kind{index}")
            targets += f"it.{member.attribute}, " if value == variables else f"{variables}, "
            assignments += "" if value == variables else f"it.{member.attribute} = {value}; "
    return {"targets": targets, "assignments": assignments or "pass"}


def _single_source(record: Record) -> str:
    return _SINGLE.format(values=_values(record), **_unpacking(record, with_vectors=True))


def _values(record: Record) -> str:
    fields = enumerate(record.fields)
    return ", ".join(it.kind.writing.format(f"it.{it.member.attribute}", f"kind{index}") for index, it in fields)


def _rows_source(record: Record, names: dict[str, Any]) -> str:
    """Vectors are made by iterators of their own, which run no Python."""
    parts = _unpacking(record, with_vectors=False)
    names["others"] = _layout(record, (it for it in record.fields if not isinstance(it.kind, Floats)))
    columns = {f"({parts['targets']})": "others.iter_unpack(data)"} if parts["targets"] else {}
    for index, field in enumerate(record.fields):
        if isinstance(field.kind, Floats):
            names[f"layout{index}"] = _layout(record, [field])
            vectors = f"starmap(new, zip(repeat(kind{index}.cls), layout{index}.iter_unpack(data)))"
            columns[f"it.{field.member.attribute}"] = vectors
    return _ROWS.format(
        targets=", ".join(columns),
        columns=", ".join(columns.values()),
        assignments=parts["assignments"],
        quickly=_quick_dump(record),
        values=_values(record),
    )


def _quick_dump(record: Record) -> str:
    """Numbers of one type are packed in one call, which is twice as fast. A plain tuple for a vector makes that fail."""
    paths: list[str] = []
    for member, kind, _ in record.fields:
        if not isinstance(kind, Number | Floats) or kind.format[0] != record.fields[0].kind.format[0]:
            return "pass"
        parts = [f".{part}" for part in kind.cls._fields] if isinstance(kind, Floats) else [""]
        paths += (member.attribute + part for part in parts)
    if not paths or sum(field.kind.size for field in record.fields) != record.size:
        return "pass"
    lines = [f"flat[{index}::{len(paths)}] = [it.{path} for it in rows]" for index, path in enumerate(paths)]
    pack = f"return pack(f'<{{len(flat)}}{record.fields[0].kind.format[0]}', *flat)"
    return "; ".join([f"flat = [0] * (len(rows) * {len(paths)})", *lines, pack])


def _wide_source(record: Record, names: dict[str, Any]) -> str:
    source = _WIDE_ROWS
    for index, (_, kind, offset) in enumerate(record.fields):
        names[f"layout{index}"] = struct.Struct("<" + kind.format)
        variables, value = kind.read("a", f"kind{index}")
        parts = {"variables": variables, "value": value, "values": kind.writing.format("value", f"kind{index}")}
        source += _WIDE_FIELD.format(index=index, offset=offset, end=offset + kind.size, **parts)
    return source


def codec_of(cls: type) -> Codec:
    """That of a class with fields."""
    record = kind_of(cls)
    assert isinstance(record, Record)
    return record.codec
