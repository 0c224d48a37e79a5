"""Joins the changes that one call makes to one value in two ways, field by field."""

from typing import Any

from ._codec import Codec
from ._kinds import Field, Items, Record


def changed(codec: Codec, old: bytes, new: bytes) -> list[Field]:
    """The fields that differ. Padding and unused room may differ though no field does."""
    if old == new:
        return []
    old, new = codec.encode(codec.decode(old)), codec.encode(codec.decode(new))
    return [it for it in codec.record.fields if old[_span(it)] != new[_span(it)]]


def merged(codec: Codec, old: bytes, ours: bytes, theirs: bytes) -> bytes:
    """`theirs`, with what `ours` has changed since `old`. A field that both have changed is an error."""
    result, taken = bytearray(theirs), changed(codec, old, theirs)
    for field in changed(codec, old, ours):
        if field in taken:
            raise RuntimeError(
                f"`{codec.record.cls.__name__}.{field.member.attribute}` was changed in two copies of one value, so one "
                "change would be lost; change it through one query or parameter, or only with `set`"
            )
        result[_span(field)] = ours[_span(field)]
    return bytes(result)


def assign(codec: Codec, target: Any, data: bytes) -> None:
    """Makes an object equal to these bytes. Its lists and records stay the same objects, which the author may hold."""
    source = codec.decode(data)
    for member, kind, _ in changed(codec, codec.encode(target), data):
        old, new = getattr(target, member.attribute), getattr(source, member.attribute)
        if isinstance(kind, Record):
            assign(kind.codec, old, kind.codec.encode(new))
        elif isinstance(kind, Items) and type(old) is list:
            old[:] = new
        else:
            setattr(target, member.attribute, new)


def _span(field: Field) -> slice:
    return slice(field.offset, field.offset + field.kind.size)
