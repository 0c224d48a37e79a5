"""Tells whether its type hint is enough to bring a saved value back just as it is."""

import types
import typing
from collections.abc import Callable
from operator import call
from typing import Any, Literal

from ._color import Color
from ._containers import MAPS, SEQUENCES, empty_map, is_like
from ._readers import VECTORS, bare, cases_of
from ._rect import Rect
from ._rotations import Mat4

type Test = Callable[[Any], bool]

PLAIN = frozenset((types.NoneType, bool, int, float, str, bytes))
"""What MessagePack brings back by itself."""
NUMERIC = frozenset((*VECTORS, Color, Rect, Mat4))
"""The parts of these come back as floats."""
_NUMBERS = frozenset((bool, int, float))

_known: dict[Any, Test] = {}


def test_of(hint: Any) -> Test:
    """It does not look into a class with fields, each of which has a test of its own."""
    if hint not in _known:
        # A type may hold values of itself.
        _known[hint] = lambda value: _known[hint](value)
        _known[hint] = make_test(bare(hint))
    return _known[hint]


def make_test(hint: Any, empty: Any = None) -> Test:
    """`empty` is the container that the value will be rebuilt after, if not the hint's."""
    origin, parts = typing.get_origin(hint) or hint, typing.get_args(hint)
    if hint in (Any, object):
        return lambda value: type(value) in PLAIN
    if origin is Literal:
        return lambda value: type(value) in PLAIN and value in parts
    if origin is typing.Union:
        return _union(hint)
    if origin is tuple and parts and parts[-1] is not ...:
        tests = list(map(test_of, parts))
        return lambda it: type(it) is tuple and len(it) == len(tests) and all(map(call, tests, it, strict=True))
    if origin in SEQUENCES:
        like, items = SEQUENCES[origin]() if empty is None else empty, _all(parts[0] if parts else Any)
        return lambda value: is_like(value, like) and items(value)
    if origin in MAPS:
        key, item = (*parts, Any, Any)[:2]
        like, keys, items = empty_map(origin, bare(item)) if empty is None else empty, _all(key), _all(item)
        # A key is saved without the name of its case.
        is_plain = _is_caseless(key)
        return lambda it: is_like(it, like) and (not it or (is_plain and keys(it) and items(it.values())))
    if hint is Mat4:
        return lambda it: type(it) is Mat4 and all(isinstance(at, tuple) and len(at) == 4 and _floats(at) for at in it)
    if hint in NUMERIC:
        return lambda value: type(value) is hint and _floats(value)
    cls = types.NoneType if hint is None else hint
    return lambda value: value.__class__ is cls


def _floats(parts: Any) -> bool:
    return _NUMBERS.issuperset(map(type, parts))


def _all(hint: Any) -> Test:
    if bare(hint) in PLAIN:
        only = {bare(hint)}
        return lambda items: only.issuperset(map(type, items))
    test = test_of(hint)
    return lambda items: all(map(test, items))


def _is_caseless(hint: Any, outer: tuple[Any, ...] = ()) -> bool:
    hint = bare(hint)
    parts = () if hint in outer else typing.get_args(hint)
    return not cases_of(hint) and all(_is_caseless(part, (*outer, hint)) for part in parts)


def _union(hint: Any) -> Test:
    """Where a reader would have to try one part after another, it may end at the wrong one."""
    parts, cases = [bare(part) for part in hint.__args__], set(cases_of(hint).values())
    sure = {part for part in parts if part in PLAIN and part is not bytes} | (set() if str in parts else cases)
    others = [part for part in parts if part is not types.NoneType]
    only = test_of(others[0]) if len(others) == 1 else None
    return lambda value: value.__class__ in sure or (only is not None and only(value))
