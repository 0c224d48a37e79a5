"""What a container is besides its items: its class, a deque's bound and a `defaultdict`'s factory."""

import collections
import collections.abc
import contextlib
import copy
import functools
import types
import typing
from typing import Any

from ._classes import Member

SEQUENCES: dict[Any, Any] = {cls: cls for cls in (list, tuple, set, frozenset, collections.deque)}
SEQUENCES |= {collections.abc.Sequence: list, collections.abc.Set: set}
"""The class that each hint gives."""
MAPS: dict[Any, Any] = {cls: cls for cls in (dict, collections.OrderedDict, collections.Counter)}
MAPS |= {collections.abc.Mapping: dict, collections.defaultdict: collections.defaultdict}


def empty_map(origin: Any, item: Any) -> Any:
    """The one that a hint stands for."""
    factory = typing.get_origin(item) or item
    is_made = origin is collections.defaultdict and isinstance(factory, type) and factory not in (Any, typing.Union)
    return origin(factory) if is_made else MAPS[origin]()


def empty_default(member: Member, hint: Any) -> Any:
    """A field's default without its items, if that is a deque or a map as its hint says. The field is rebuilt after it."""
    origin = typing.get_origin(hint) or hint
    if origin is collections.deque or origin in MAPS:
        # A default that needs the engine cannot always be made.
        with contextlib.suppress(Exception):
            default: Any = copy.copy(member.initial())
            if type(default) is origin or (origin in MAPS and type(default) in MAPS):
                default.clear()
                return default
    return None


def filled(empty: Any, items: Any) -> Any:
    """A container like an empty one."""
    if type(empty) is collections.deque:
        return collections.deque(items, empty.maxlen)
    made = empty.copy()
    made.update(items)
    return made


def is_like(one: Any, other: Any) -> bool:
    """Whether two containers differ in nothing but their items."""
    if type(one) is not type(other):
        return False
    if type(one) is collections.defaultdict:
        return is_same_factory(one.default_factory, other.default_factory)
    return type(one) is not collections.deque or one.maxlen == other.maxlen


def is_same_factory(one: Any, other: Any) -> bool:
    """Each copy of a default may have a function of its own, which does the same."""
    return one is other or _workings(one) == _workings(other)


def _workings(factory: Any) -> Any:
    if isinstance(factory, functools.partial):
        return factory.func, factory.args, factory.keywords
    if isinstance(factory, types.FunctionType):
        return factory.__code__, factory.__defaults__, factory.__closure__
    return factory
