"""MessagePack, for the values of Python's own types. The library of that name is not part of the guest's Python."""

import struct
from collections.abc import Callable
from typing import Any

_FLOAT = struct.Struct(">Bd").pack
_NUMBERS = {0xCA + index: struct.Struct(">" + code) for index, code in enumerate("fdBHIQbhiq")}
_CONSTANTS = {0xC0: None, 0xC2: False, 0xC3: True}
# The type and the width of the length, by the first byte.
_SIZED: dict[int, tuple[type, int]] = {0xC4: (bytes, 1), 0xC5: (bytes, 2), 0xC6: (bytes, 4)}
_SIZED |= {0xD9: (str, 1), 0xDA: (str, 2), 0xDB: (str, 4)}
_SIZED |= {0xDC: (list, 2), 0xDD: (list, 4), 0xDE: (dict, 2), 0xDF: (dict, 4)}
_LONG = {form: first.to_bytes() for first, form in _SIZED.items()}
# The first byte, and the lengths that fit in it.
_SHORT: dict[type, tuple[int, int]] = {dict: (0x80, 16), list: (0x90, 16), str: (0xA0, 32), bytes: (0, 0)}


class Pairs(tuple[tuple[Any, Any], ...]):
    """A map that is a key of another."""

    __slots__ = ()


def pack(value: object, simplify: Callable[[Any], object]) -> bytes:
    """`simplify` turns a value of any other type into one of these."""
    out = bytearray()
    _write(value, out, simplify)
    return bytes(out)


def _write(value: Any, out: bytearray, simplify: Callable[[Any], object]) -> None:
    cls = type(value)
    if cls is float:
        out += _FLOAT(0xCB, value)
    elif cls is int:
        if -32 <= value < 128:
            out.append(value & 0xFF)
        else:
            out += _whole(value)
    elif cls is str or cls is bytes:
        data = value.encode() if cls is str else value
        _head(cls, len(data), out)
        out += data
    elif cls is list or cls is tuple:
        _head(list, len(value), out)
        for item in value:
            _write(item, out, simplify)
    elif cls is dict:
        _head(dict, len(value), out)
        for key, item in value.items():
            _write(key, out, simplify)
            _write(item, out, simplify)
    elif cls is bool or value is None:
        out.append(0xC0 if value is None else 0xC2 + value)
    else:
        _write(simplify(value), out, simplify)


def _whole(value: int) -> bytes:
    bits = (~value).bit_length() + 1 if value < 0 else value.bit_length()
    for step, width in enumerate((1, 2, 4, 8)):
        if bits <= 8 * width:
            return ((0xD0 if value < 0 else 0xCC) + step).to_bytes() + value.to_bytes(width, signed=value < 0)
    raise ValueError("a whole number has more than 64 bits")


def _head(cls: type, length: int, out: bytearray) -> None:
    first, room = _SHORT[cls]
    if length < room:
        out.append(first + length)
    else:
        width = next(width for width in (1, 2, 4) if length < 256**width and (cls, width) in _LONG)
        out += _LONG[cls, width] + length.to_bytes(width)


def unpack(data: bytes) -> Any:
    """The one value of these bytes. In a key, arrays become tuples and maps `Pairs`."""
    try:
        value, end = _read(data, 0)
    except IndexError, struct.error, RecursionError:
        end = -1
    if end != len(data):
        raise ValueError("it is no MessagePack value")
    return value


def _read(data: bytes, at: int) -> tuple[Any, int]:
    first, at = data[at], at + 1
    if first < 0x80 or first >= 0xE0:
        return first if first < 0x80 else first - 256, at
    if number := _NUMBERS.get(first):
        return number.unpack_from(data, at)[0], at + number.size
    if first in _CONSTANTS:
        return _CONSTANTS[first], at
    cls: type
    if first < 0xC0:
        cls, length = (
            (dict, first - 0x80) if first < 0x90 else (list, first - 0x90) if first < 0xA0 else (str, first - 0xA0)
        )
    elif first in _SIZED:
        cls, width = _SIZED[first]
        length, at = int.from_bytes(data[at : at + width]), at + width
    else:
        raise ValueError("it is no MessagePack value")
    if cls is str or cls is bytes:
        part = data[at : at + length]
        return part.decode() if cls is str else part, at + length
    items = []
    for _ in range(length * 2 if cls is dict else length):
        item, at = _read(data, at)
        items.append(item)
    return dict(zip(map(_key, items[::2]), items[1::2], strict=True)) if cls is dict else items, at


def _key(value: Any) -> Any:
    if type(value) is dict:
        return Pairs((key, _key(item)) for key, item in value.items())
    return tuple(map(_key, value)) if type(value) is list else value
