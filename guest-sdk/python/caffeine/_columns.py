"""A batch of a query as objects, and the way back of what the author changes in them."""

import dataclasses
import itertools
from collections.abc import Iterable
from typing import Any

from . import _host, _kept
from ._call import now
from ._codec import Codec
from ._entity import Entity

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

    __slots__ = ("data", "is_few", "place", "rows", "term")

    def __init__(self, query: int, batch: int, term: Term, count: int) -> None:
        self.place, self.term, codec = (query, batch, term.number), term, term.codec
        self.data = data = _host.batches_read(query, batch, term.number)
        self.is_few = (count <= _FEW_ROWS and not codec.is_wide) or not codec.size
        if self.is_few:
            self.rows = [codec.decode(data)] if count == 1 else codec.decode_all(data, count)
        else:
            self.rows = rows = codec.spare_rows[-count:]
            del codec.spare_rows[-count:]
            if len(rows) < count:
                rows += map(object.__new__, itertools.repeat(codec.row_class, count - len(rows)))
            codec.fill(rows, data[: count * codec.size])
        if now.kept and (kept := now.kept.get(self.place)):
            kept.rejoin(self.rows, data)

    def release(self, is_last: bool) -> None:
        """Hands it back. With `is_last`, the author's function has returned, so no row can change any more."""
        rows, term, data, codec = self.rows, self.term, self.data, self.term.codec
        if self.is_few:
            new = codec.encode(rows[0]) if len(rows) == 1 else b"".join([codec.encode(row) for row in rows])
        else:
            new = codec.dump(rows)
        is_same = data.startswith(new)
        if term.is_written:
            query, batch, number = self.place
            data = data if is_same else new + data[len(new) :]
            _host.batches_write(query, batch, number, b"" if is_same else data)
        elif not is_same:
            _kept.refuse_changes(codec, data, new)

        kept = now.kept.get(self.place)
        held = [] if not codec.size or (is_last and self.is_few) else _kept.held(codec, rows)
        if term.is_written and (held or kept):
            kept = kept or _kept.Written(self.place, codec)
            kept.data = data
            for index in held:
                kept.rows[index] = rows[index]
        elif held:
            self._keep_read(held, new)
        if not self.is_few and len(codec.spare_rows) < _MOST_SPARE_ROWS:
            self._recycle(held)
        rows.clear()

    def _keep_read(self, held: list[int], new: bytes) -> None:
        codec, rows = self.term.codec, self.rows
        some = [rows[index] for index in held]
        if not codec.is_wide and len(some) < len(rows):
            new = b"".join([new[index * codec.size : (index + 1) * codec.size] for index in held])
        _kept.read.add(codec, some, new)

    def _recycle(self, held: list[int]) -> None:
        """The rows that the author does not hold will be filled again."""
        rows = self.rows
        if held == [len(rows) - 1]:
            rows.pop()
        elif held:
            taken = set(held)
            rows = [row for index, row in enumerate(rows) if index not in taken]
        self.term.codec.spare_rows += rows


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

    def release(self, is_last: bool = False) -> None:
        """Only the first call does anything."""
        key, self.key = self.key, None
        if key is not None:
            del now.held[key]
            for column in self.columns:
                column.release(is_last)
