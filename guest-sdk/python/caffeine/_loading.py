"""Imports the author's code, and works out what it has declared."""

import contextlib
import importlib
import json
from collections.abc import Iterator

from . import _registry, _systems
from ._bridge import engine_closed
from ._faults import DeclarationError, place_of, summary


@contextlib.contextmanager
def _blaming(place: str, what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise DeclarationError(f"{place}: error: {what}{summary(error)[1]}") from None


def load(entry: str, *, is_checked: bool) -> None:
    """With `is_checked`, it looks at every type at once, and tells the place of a mistake."""
    with engine_closed("modules are being imported"):
        importlib.import_module(entry)
        _registry.seal()
        if not is_checked:
            for it in _systems.entries:
                it.prepare()
            return
        for declared in _registry.declared:
            with _blaming(declared.place, ""):
                declared.declaration()
        for it in _systems.entries:
            with _blaming(place_of(it.function), f"`{it.function.__name__}`: "):
                it.prepare()


def declaration() -> str:
    """What `declare` gives."""
    systems = [entry for entry in _systems.entries if entry.is_system]
    declared = {
        "version": 1,
        "types": [it.declaration() for it in _registry.declared],
        "systems": [it.declaration(name) for it, name in zip(systems, _systems.system_names(systems), strict=True)],
    }
    return json.dumps(declared, separators=(",", ":"))
