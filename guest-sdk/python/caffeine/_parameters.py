"""Reads a function's type hints, and calls it with what they ask for."""

import annotationlib
import functools
import inspect
import typing
from collections.abc import Callable
from typing import Any

from . import _resources, _state
from ._call import now
from ._events import Events
from ._hints import Single, expand, shown, without_mut, without_none
from ._query import Query
from ._registry import event_type
from ._resume import ResumeReason

_ABSENT = object()
"""In place of a `Single` that has no entity."""


class Needs:
    """What a function's parameters ask for. `run` calls it with that."""

    def __init__(self, function: Callable[..., object]) -> None:
        self.queries: list[dict[str, Any]] = []
        self.events: list[int] = []
        self.classes: list[type] = []
        """Its resources and states, and `ResumeReason`."""
        self._function = function
        self._required: list[int] = []
        """The places of the `Single`s that it cannot do without."""

        inner = inspect.unwrap(function)
        if not inspect.isfunction(inner):
            raise TypeError("it must be a plain function")
        code = inner.__code__
        if code.co_flags & (inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR):
            raise TypeError("it cannot be `async` or use `yield`, since it runs from start to end in each call")
        if code.co_kwonlyargcount:
            raise TypeError("it cannot have keyword-only parameters")
        hints = annotationlib.get_annotations(inner, eval_str=True)
        self._getters: list[Callable[[], object]] = []
        for name in code.co_varnames[: code.co_argcount]:
            if name not in hints:
                raise TypeError(f"its parameter `{name}` needs a type hint, which says what to pass")
            try:
                self._getters.append(self._getter(expand(hints[name])))
            except TypeError as error:
                raise TypeError(f"its parameter `{name}`: {error}") from None
        self.run = self._call if self._getters else function

    def _call(self) -> None:
        arguments = [get() for get in self._getters]
        for index in self._required:
            if arguments[index] is _ABSENT:
                return
        self._function(*arguments)

    def _getter(self, hint: Any) -> Callable[[], object]:
        inner, is_optional = without_none(hint)
        if typing.get_origin(inner) is Single:
            self._required += [] if is_optional else [len(self._getters)]
            return functools.partial(_single, self._query(inner), None if is_optional else _ABSENT)
        if typing.get_origin(hint) is Query:
            query = self._query(hint)
            return lambda: query
        if typing.get_origin(hint) is Events:
            declared = event_type(expand(hint.__args__[0]))
            self.events.append(declared.index)
            return functools.partial(Events, len(self.events) - 1, declared)

        cls = without_mut(hint)[0]
        if cls in self.classes:
            raise TypeError(f"{shown(cls)} is taken twice")
        self.classes.append(cls)
        if cls is ResumeReason:
            return lambda: ResumeReason(now.start_reason)
        role = getattr(getattr(cls, "_declared_", None), "role", None)
        if role == "resource":
            return functools.partial(_resources.lend, cls._declared_)
        if hasattr(cls, "_state_names_"):
            home = _state.home_of(cls)
            return lambda: home.value
        if role:
            holder = "Query" if role == "component" else "Events"
            raise TypeError(f"{shown(cls)} is no resource; ask for `{holder}[{cls.__name__}]`")
        raise TypeError(
            f"{shown(hint)} is no `Query[...]`, `Single[...]`, `Events[...]`, `@resource` or `@state` class"
        )

    def _query(self, hint: Any) -> Query[Any]:
        query: Query[Any] = Query(self._function, len(self.queries), hint.__args__)
        self.queries.append(query._declaration)
        return query


def _single(query: Query[Any], otherwise: object) -> object:
    rows = query._first()[1]
    return rows[0] if rows else otherwise
