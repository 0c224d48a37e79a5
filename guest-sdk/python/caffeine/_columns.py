"""A batch of a query as objects, and the way back of what the author changes in them."""

import itertools
import sys
from collections.abc import Iterable
from typing import Any, NamedTuple

from . import _host
from ._call import now
from ._entity import Entity
from ._registry import Declared

_UNSHARED = max(map(sys.getrefcount, [object()]))
"""The count of references to an object that only its list holds."""
_MOST_SPARE_ROWS = 4096


class Term(NamedTuple):
    number: int
    declared: Declared
    is_written: bool
    is_optional: bool


class Column:
    """The first `count` values of one term in one batch."""

    __slots__ = ("codec", "data", "kept", "place", "rows", "term")

    def __init__(self, query: int, batch: int, term: Term, count: int) -> None:
        self.place, self.term = (query, batch, term.number), term
        self.codec = codec = term.declared.codec
        self.data = _host.batches_read(query, batch, term.number)
        self.rows = rows = codec.spare_rows[-count:]
        del codec.spare_rows[-count:]
        if len(rows) < count:
            rows += map(object.__new__, itertools.repeat(codec.row_class, count - len(rows)))
        if codec.size:
            codec.fill(rows, self.data[: count * codec.size])

    def release(self) -> None:
        """Hands it back. Rows that the author still holds are looked at again when the call ends."""
        rows, codec = self.rows, self.codec
        new = codec.dump(rows)
        is_same = self.data.startswith(new)
        if self.term.is_written:
            _host.batches_write(*self.place, b"" if is_same else new + self.data[len(new) :])
        elif not is_same:
            self._refuse_changes()

        counts = list(map(sys.getrefcount, rows))
        shared = len(rows) - counts.count(_UNSHARED)
        if shared == 1 and counts[-1] != _UNSHARED:
            # The loop's variable.
            kept = [(len(rows) - 1, rows.pop())]
        elif shared:
            kept = [(index, rows[index]) for index, count in enumerate(counts) if count != _UNSHARED]
            rows[:] = [row for row, count in zip(rows, counts, strict=True) if count == _UNSHARED]
        else:
            kept = []
        if len(codec.spare_rows) < _MOST_SPARE_ROWS:
            codec.spare_rows += rows
        rows.clear()
        if kept and self.term.is_written:
            self.kept = [(index, row, new[index * codec.size : (index + 1) * codec.size]) for index, row in kept]
            self.data = b""
            now.endings.append(self._write_kept)

    def _changes(self, row: object, old: bytes) -> list[tuple[str, int, bytes]]:
        """The name, the offset and the new bytes of each field that differs. Padding and unused room do not count."""
        new = self.codec.encode(row)
        if new == old:
            return []
        old = self.codec.encode(self.codec.decode(old))
        spans = ((member.attribute, start, start + kind.size) for member, kind, start in self.codec.record.fields)
        return [(name, start, new[start:end]) for name, start, end in spans if new[start:end] != old[start:end]]

    def _refuse_changes(self) -> None:
        size, cls = self.codec.size, self.term.declared.cls.__name__
        for index, row in enumerate(self.rows):
            for name, _, _ in self._changes(row, self.data[index * size : (index + 1) * size]):
                raise TypeError(f"`{cls}.{name}` was changed, but the query only reads it; ask for `Mut[{cls}]`")

    def _write_kept(self) -> None:
        changes = [(index, *change) for index, row, old in self.kept for change in self._changes(row, old)]
        if changes:
            column = bytearray(_host.batches_read(*self.place))
            for index, _, offset, new in changes:
                start = index * self.codec.size + offset
                column[start : start + len(new)] = new
            _host.batches_write(*self.place, bytes(column))


class Batch:
    """The columns of one batch. They are out until `release`, or until the call ends."""

    __slots__ = ("columns", "key", "values")

    def __init__(self, query: int, batch: int, count: int, parts: list[Term | None], *, writes: bool) -> None:
        """A part that is no term is the entity."""
        self.key: object = (query, batch) if writes else object()
        if self.key in now.held:
            raise RuntimeError("a query that writes cannot be walked inside its own walk; take `list(query)` first")
        self.columns: list[Column] = []
        self.values: list[Iterable[Any]] = []
        for term in parts:
            if term is None:
                self.values.append(map(Entity, _host.batches_entities(query, batch)))
            elif term.is_optional and not _host.batches_has(query, batch, term.number):
                self.values.append(itertools.repeat(None, count))
            else:
                self.columns.append(Column(query, batch, term, count))
                self.values.append(self.columns[-1].rows)
        now.held[self.key] = self.release

    def release(self) -> None:
        """Only the first call does anything."""
        key, self.key = self.key, None
        if key is not None:
            del now.held[key]
            for column in self.columns:
                column.release()
