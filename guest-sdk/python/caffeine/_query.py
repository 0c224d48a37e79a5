"""Walks over the entities that have certain components."""

import itertools
import types
import typing
from collections.abc import Iterable, Iterator
from typing import Any

from . import _host
from ._call import now
from ._columns import Batch, Term
from ._entity import Entity
from ._hints import With, Without, expand, shown, without_mut, without_none
from ._registry import Declared, component_type


class Query[Row, Filter = None, Other = None]:
    """The entities that have the components of `Row` and pass the filters, each of which is `With` or `Without`.

    `Row` is `T`, `Mut[T]`, either with `| None`, `Entity`, or a `tuple` of those. Changes to a row are kept, also when it is
    changed after its loop, up to the end of the call. Until then, each walk that writes gives the same object for it.
    """

    def __init__(self, owner: object, index: int, hints: tuple[Any, ...]) -> None:
        """Only the SDK makes one, for a system's parameter."""
        self._owner, self._index = owner, index
        row = expand(hints[0])
        self._is_tuple = typing.get_origin(row) is tuple
        self._parts: list[Term | None] = []
        terms: list[dict[str, Any]] = []
        for hint in row.__args__ if self._is_tuple else [row]:
            if expand(hint) is Entity:
                self._parts.append(None)
                continue
            declared, is_written, is_optional = _term(hint)
            self._parts.append(Term(len(terms), declared.codec, is_written, is_optional))
            terms.append({"component": declared.index, "write": is_written, "optional": is_optional})
        self._writes = any(term["write"] for term in terms)
        self._declaration: dict[str, list[Any]] = {"terms": terms, "with": [], "without": []}
        for hint in map(expand, hints[1:]):
            key = {With: "with", Without: "without"}.get(typing.get_origin(hint))
            if key:
                self._declaration[key] += [component_type(expand(part)).index for part in hint.__args__]
            elif hint not in (None, types.NoneType):
                raise TypeError(
                    f"{shown(hint)} is no `With` or `Without`; several components go in a tuple, as in `Query[tuple[A, B]]`"
                )

    def __iter__(self) -> Iterator[Row]:
        return itertools.chain.from_iterable(self._batches(self._counts(), now.number))

    def __len__(self) -> int:
        """How many entities match. In a parallel system, the first query counts its one batch."""
        return sum(self._counts())

    def first(self) -> Row | None:
        """The row of one entity, for a query that has at most one: the player, say."""
        batch, rows = self._first()
        if batch:
            batch.release()
        return rows[0] if rows else None

    def _first(self) -> tuple[Batch | None, list[Row]]:
        if not self._counts():
            return None, []
        batch = Batch(self._index, 0, 1, self._parts, self._writes)
        return batch, [next(iter(self._rows(batch)))]

    def _counts(self) -> list[int]:
        if now.running is not self._owner:
            raise RuntimeError("a query was kept, and used outside its system")
        return _host.batches_rows(self._index)

    def _rows(self, batch: Batch) -> Iterable[Any]:
        return zip(*batch.values) if self._is_tuple else batch.values[0]  # noqa: B905

    def _batches(self, counts: list[int], call: int) -> Iterator[Iterable[Any]]:
        for index, count in enumerate(counts):
            _check(call)
            batch = Batch(self._index, index, count, self._parts, self._writes)
            try:
                yield self._rows(batch)
            finally:
                batch.release()
        _check(call)


def _check(call: int) -> None:
    if call != now.number:
        raise RuntimeError("the walk of a query was kept after its call ended")


def _term(hint: Any) -> tuple[Declared, bool, bool]:
    """The component, whether it is written, and whether it is optional."""
    hint, is_optional = without_none(hint)
    hint, is_written = without_mut(hint)
    hint, is_optional_inside = without_none(hint)
    return component_type(hint), is_written, is_optional or is_optional_inside
