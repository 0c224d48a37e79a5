"""A batch of a query as objects, and the way back of what the author changes in them."""

import dataclasses
import itertools
import sys
from collections.abc import Iterable
from typing import Any

from . import _host
from ._call import now
from ._codec import Codec
from ._entity import Entity

_UNSHARED = max(map(sys.getrefcount, [object()]))
"""The count of references to an object that only its list holds."""
_MOST_SPARE_ROWS = 4096
_FEW_ROWS = 6
"""Up to here it is quicker to convert values one by one."""


@dataclasses.dataclass(slots=True)
class Term:
    number: int
    codec: Codec
    is_written: bool
    is_optional: bool


class Column:
    """The first `count` values of one term in one batch."""

    __slots__ = ("data", "is_few", "kept", "place", "rows", "term")

    def __init__(self, query: int, batch: int, term: Term, count: int) -> None:
        self.place, self.term, codec = (query, batch, term.number), term, term.codec
        self.data = data = _host.batches_read(query, batch, term.number)
        self.is_few = (count <= _FEW_ROWS and not codec.is_wide) or not codec.size
        if self.is_few:
            self.rows = [codec.decode(data)] if count == 1 else codec.decode_all(data, count)
            return
        self.rows = rows = codec.spare_rows[-count:]
        del codec.spare_rows[-count:]
        if len(rows) < count:
            rows += map(object.__new__, itertools.repeat(codec.row_class, count - len(rows)))
        codec.fill(rows, data[: count * codec.size])

    def release(self) -> None:
        """Hands it back. Rows that the author may still hold are looked at again when the call ends."""
        rows, term, data = self.rows, self.term, self.data
        if self.is_few:
            new = term.codec.encode(rows[0]) if len(rows) == 1 else b"".join([term.codec.encode(row) for row in rows])
        else:
            new = term.codec.dump(rows)
        if term.is_written:
            query, batch, number = self.place
            _host.batches_write(query, batch, number, b"" if data.startswith(new) else new + data[len(new) :])
        elif not data.startswith(new):
            self._refuse_changes()

        kept = list(enumerate(rows)) if self.is_few else self._recycle()
        rows.clear()
        if kept and term.is_written:
            self.kept, self.data = kept, new
            now.endings.append(self._write_kept)

    def _recycle(self) -> list[tuple[int, Any]]:
        """Gives the rows that the author holds, with their places. The others will be filled again."""
        rows, spare = self.rows, self.term.codec.spare_rows
        counts = list(map(sys.getrefcount, rows))
        shared, kept = len(rows) - counts.count(_UNSHARED), []
        if shared == 1 and counts[-1] != _UNSHARED:
            # The loop's variable.
            kept = [(len(rows) - 1, rows.pop())]
        elif shared:
            kept = [(index, rows[index]) for index, count in enumerate(counts) if count != _UNSHARED]
            rows = [row for row, count in zip(rows, counts, strict=True) if count == _UNSHARED]
        if len(spare) < _MOST_SPARE_ROWS:
            spare += rows
        return kept

    def _changes(self, rows: Iterable[tuple[int, Any]]) -> list[tuple[str, int, bytes]]:
        """The name, the offset in the column and the new bytes of each field that is not as in `data`."""
        codec, changes = self.term.codec, []
        for index, row in rows:
            new, start = codec.encode(row), index * codec.size
            if not self.data.startswith(new, start):
                # Padding and unused room may differ though no field does.
                old = codec.encode(codec.decode(self.data, start))
                for member, kind, offset in codec.record.fields:
                    if not old.startswith(value := new[offset : offset + kind.size], offset):
                        changes.append((member.attribute, start + offset, value))
        return changes

    def _refuse_changes(self) -> None:
        cls = self.term.codec.record.cls.__name__
        for name, _, _ in self._changes(enumerate(self.rows)):
            raise TypeError(f"`{cls}.{name}` was changed, but the query only reads it; ask for `Mut[{cls}]`")

    def _write_kept(self) -> None:
        if changes := self._changes(self.kept):
            column = bytearray(_host.batches_read(*self.place))
            for _, start, value in changes:
                column[start : start + len(value)] = value
            _host.batches_write(*self.place, bytes(column))


class Batch:
    """The columns of one batch. They are out until `release`, or until the call ends."""

    __slots__ = ("columns", "key", "values")

    def __init__(self, query: int, batch: int, count: int, parts: list[Term | None], writes: bool) -> None:
        """A part that is no term is the entity."""
        self.key: object = (query, batch) if writes else object()
        if self.key in now.held:
            raise RuntimeError("a query that writes cannot be walked inside its own walk; take `list(query)` first")
        self.columns: list[Column] = []
        self.values: list[Iterable[Any]] = []
        for term in parts:
            if term is None:
                self.values.append(map(Entity, _host.batches_entities(query, batch)[:count]))
            elif term.is_optional and not _host.batches_has(query, batch, term.number):
                self.values.append(itertools.repeat(None, count))
            else:
                column = Column(query, batch, term, count)
                self.columns.append(column)
                self.values.append(column.rows)
        now.held[self.key] = self.release

    def release(self) -> None:
        """Only the first call does anything."""
        key, self.key = self.key, None
        if key is not None:
            del now.held[key]
            for column in self.columns:
                column.release()
