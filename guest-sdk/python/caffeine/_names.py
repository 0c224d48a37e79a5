"""The names by which saved state knows a class or a function."""

import builtins
import collections
import functools
import importlib
import sys
from typing import Any

import caffeine

from . import _modules

_COMMON = (builtins, collections, caffeine)
"""What these have goes by its bare name."""


def name_of(thing: Any) -> str | None:
    """There is none for what is defined inside a function."""
    name = getattr(thing, "__qualname__", "")
    return next((it for it in (name, f"{getattr(thing, '__module__', '')}:{name}") if find(it) is thing), None)


def find(name: str) -> Any:
    """`None` if there is no such thing."""
    module, _, path = name.rpartition(":")
    if not module:
        return next((it for home in _COMMON if isinstance(it := vars(home).get(path), type)), None)
    home: Any = importlib.import_module(module) if module in _modules.program else sys.modules.get(module)
    return home and functools.reduce(lambda outer, part: getattr(outer, part, None), path.split("."), home)
