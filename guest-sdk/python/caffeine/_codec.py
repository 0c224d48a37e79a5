"""Generates the functions that turn a class's values into bytes and back."""

import struct
from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from . import _generated
from ._kinds import UNFIT, Number, Record, UnfitError, kind_of

WIDE_FIELDS = 6
"""From this many fields on, or these bytes, a row of a query reads a field only when it is asked for."""
WIDE_BYTES = 64

_SINGLE = """
def decode(data, offset=0):
    it = make(cls)
    ({variables}) = layout.unpack_from(data, offset)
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
    for it, ({targets}) in zip(rows, layout.iter_unpack(data)):
        {assignments}
def dump(rows):
    try:
        {dump}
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
        is_wide = is_wide and not any(field.kind.is_mutable for field in fields)
        names: dict[str, Any] = {"cls": record.cls, "record": record, "layout": _layout(record), "blame": self._blame}
        names |= {"make": object.__new__, "new": tuple.__new__, "pack": struct.pack, "UNFIT": UNFIT}
        for index, field in enumerate(fields):
            names[f"kind{index}"] = field.kind
            if is_wide:
                names[f"layout{index}"] = struct.Struct("<" + field.kind.format)
        _generated.run(_source(record, is_wide=is_wide), names)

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


def _layout(record: Record) -> struct.Struct:
    text, end = "<", 0
    for _, kind, offset in record.fields:
        text, end = f"{text}{offset - end}x{kind.format}", offset + kind.size
    return struct.Struct(f"{text}{record.size - end}x")


def _source(record: Record, *, is_wide: bool) -> str:
    targets, assignments, values, wide = "", "", "", ""
    for index, (member, kind, offset) in enumerate(record.fields):
        place, own = f"it.{member.attribute}", f"kind{index}"
        variables, value = kind.read(f"a{index}", own)
        targets += f"{place}, " if value == variables else f"{variables}, "
        assignments += "" if value == variables else f"{place} = {value}; "
        values += kind.writing.format(place, own) + ", "
        if is_wide:
            parts = {"variables": variables, "value": value, "values": kind.writing.format("value", own)}
            wide += _WIDE_FIELD.format(index=index, offset=offset, end=offset + kind.size, **parts)
    assignments = assignments or "pass"
    source = _SINGLE.format(variables=targets, assignments=assignments, values=values)
    if is_wide:
        return source + _WIDE_ROWS + wide
    return source + _ROWS.format(targets=targets, assignments=assignments, dump=_dump(record, values))


def _dump(record: Record, values: str) -> str:
    """Numbers of one type are packed in one call, which is twice as fast."""
    fields, count = record.fields, len(record.fields)
    if not fields or not all(isinstance(kind, Number) and kind is fields[0].kind for _, kind, _ in fields):
        return f"one = layout.pack; return b''.join([one({values}) for it in rows])"
    lines = [f"flat[{index}::{count}] = [it.{it.member.attribute} for it in rows]" for index, it in enumerate(fields)]
    pack = f"return pack(f'<{{len(flat)}}{fields[0].kind.format}', *flat)"
    return "; ".join([f"flat = [0] * (len(rows) * {count})", *lines, pack])


def codec_of(cls: type) -> Codec:
    """That of a class with fields."""
    record = kind_of(cls)
    assert isinstance(record, Record)
    return record.codec
