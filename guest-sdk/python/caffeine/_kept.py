"""Rows that the author still holds after their walk. They are looked at again when the call ends."""

import itertools
import operator
import sys
from collections.abc import Iterable
from typing import Any

from . import _host
from ._call import now
from ._codec import Codec
from ._kinds import Items, Kind, Record
from ._merging import assign, changed, merged

type Place = tuple[int, int, int]
"""A query, a batch and a term."""

_UNSHARED = max(map(sys.getrefcount, [object()]))
"""The count of references to an object that only its list holds."""
_ROOM = 1 << 20
"""Bytes of rows that are only read, from which on those that nobody holds any more are let go."""
_ROW_BYTES = 200
"""About what Python needs for one."""


def held(codec: Codec, rows: list[Any]) -> list[int]:
    """The places of the rows that the author can still reach, or reach into."""
    counts, last = list(map(sys.getrefcount, rows)), len(rows) - 1
    if codec.has_parts:
        if last and _has_held_parts(codec.record, rows[:last]):
            return list(range(len(rows)))
        counts[last] += 1
    shared = len(rows) - counts.count(_UNSHARED)
    if shared == 1 and counts[last] != _UNSHARED:
        # The loop's variable.
        return [last]
    return [index for index, count in enumerate(counts) if count != _UNSHARED] if shared else []


def _has_held_parts(kind: Kind, values: list[Any]) -> bool:
    """Whether a list or a record inside these values is also held by something else."""
    groups: list[tuple[Kind, Iterable[Any]]] = []
    if isinstance(kind, Record):
        fields = (it for it in kind.fields if it.kind.is_mutable)
        groups = [(it.kind, map(operator.attrgetter(it.member.attribute), values)) for it in fields]
    elif isinstance(kind, Items) and kind.item.is_mutable:
        groups = [(kind.item, itertools.chain.from_iterable(values))]
    for inner, group in groups:
        parts = list(group)
        if max(map(sys.getrefcount, parts), default=0) > _UNSHARED + 1 or _has_held_parts(inner, parts):
            return True
    return False


def refuse_changes(codec: Codec, old: bytes, new: bytes) -> None:
    """For values that lie side by side, and that a query only reads."""
    cls, size = codec.record.cls.__name__, codec.size
    for at in range(0, len(new), size):
        for field in changed(codec, old[at : at + size], new[at : at + size]):
            name = f"{cls}.{field.member.attribute}"
            raise TypeError(f"`{name}` was changed, but the query only reads it; ask for `Mut[{cls}]`")


class Written:
    """The kept rows of a column that is written. A later walk gets the same objects, so no change goes over another."""

    __slots__ = ("codec", "data", "place", "rows")

    def __init__(self, place: Place, codec: Codec) -> None:
        self.place, self.codec = place, codec
        self.rows: dict[int, Any] = {}
        self.data = b""
        """The column as the engine had it when the rows were last in step with it."""
        now.kept[place] = self
        now.endings.append(self._write)

    def rejoin(self, rows: list[Any], data: bytes) -> None:
        """Puts them among the rows of a new walk, with what has been written in other ways since the last."""
        codec, size = self.codec, self.codec.size
        if data != self.data:
            for index, row in self.rows.items():
                span = slice(index * size, (index + 1) * size)
                if data[span] != self.data[span]:
                    assign(codec, row, self._merged(row, self.data[span], data[span]))
            self.data = data
        for index in filter(self.rows.__contains__, range(len(rows))):
            row, fresh = self.rows[index], rows[index]
            if codec.is_wide:
                span = slice(index * size, (index + 1) * size)
                fresh._data_[span] = row._data_[span]
                row._data_ = fresh._data_
            rows[index] = row

    def _merged(self, row: Any, old: bytes, theirs: bytes) -> bytes:
        # What `set` has written from this very row is no second change.
        return merged(self.codec, theirs if now.sent.get(id(row)) == theirs else old, self.codec.encode(row), theirs)

    def _write(self) -> None:
        encode, size, data, sent = self.codec.encode, self.codec.size, self.data, now.sent
        rows = [
            (at, it) for at, it in self.rows.items() if not data.startswith(encode(it), at * size) or id(it) in sent
        ]
        if rows:
            column = bytearray(theirs := _host.batches_read(*self.place))
            for index, row in rows:
                span = slice(index * size, (index + 1) * size)
                is_alone = theirs[span] == data[span]
                column[span] = encode(row) if is_alone else self._merged(row, data[span], theirs[span])
            _host.batches_write(*self.place, bytes(column))


class _Read:
    """The kept rows of all columns that are only read, each group with its bytes."""

    __slots__ = ("groups", "room")

    def __init__(self) -> None:
        self.groups: list[tuple[Codec, list[Any], bytes]] = []
        self.room = _ROOM

    def add(self, codec: Codec, rows: list[Any], data: bytes) -> None:
        if not self.groups:
            now.endings.append(self._finish)
        elif self.room < 0:
            self._thin_out()
        self.groups.append((codec, rows, data))
        self.room -= len(data) + _ROW_BYTES * len(rows)

    def _check(self) -> None:
        for codec, rows, data in self.groups:
            if (new := codec.dump_any(rows)) != data:
                refuse_changes(codec, data, new)

    def _thin_out(self) -> None:
        """Walks inside a loop would otherwise pile up their rows."""
        self._check()
        groups = [(it, [rows[index] for index in held(it, rows)]) for it, rows, _ in self.groups if _is_held(it, rows)]
        self.groups = [(codec, rows, codec.dump_any(rows)) for codec, rows in groups]
        self.room = _ROOM + sum(len(data) + _ROW_BYTES * len(rows) for _, rows, data in self.groups)

    def _finish(self) -> None:
        self._check()
        self.groups, self.room = [], _ROOM


def _is_held(codec: Codec, rows: list[Any]) -> bool:
    return max(map(sys.getrefcount, rows)) > _UNSHARED or _has_held_parts(codec.record, rows)


read = _Read()
