"""Imports the author's code, and works out what it has declared."""

import contextlib
import importlib
import json
import marshal
from collections.abc import Iterator

from . import _modules, _registry, _systems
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
        _refuse_idle(entry)
        for declared in _registry.declared:
            with _blaming(declared.place, ""):
                declared.declaration()
        for it in _systems.entries:
            with _blaming(place_of(it.function), f"`{it.function.__name__}`: "):
                it.prepare()


def _refuse_idle(entry: str) -> None:
    """A guest may be there for its types alone, but not if it waits to be run as a script."""
    path, _, data = _modules.program[entry]
    is_script = "__main__" in marshal.loads(data).co_consts
    places = (it.place.rpartition(":")[0] for it in _registry.declared)
    if not _systems.entries and (is_script or _modules.own_files.isdisjoint(places)):
        raise DeclarationError(
            f"{path}:1: error: this guest registers no system or hook. Its file is imported, so what is under "
            '`if __name__ == "__main__":` never runs; use `@system` or `@on_start` at the top level of a module that it '
            "imports, or in the file itself"
        )


def declaration() -> str:
    """What `declare` gives."""
    systems = [entry for entry in _systems.entries if entry.is_system]
    declared = {
        "version": 1,
        "types": [it.declaration() for it in _registry.declared],
        "systems": [it.declaration(name) for it, name in zip(systems, _systems.system_names(systems), strict=True)],
    }
    return json.dumps(declared, separators=(",", ":"))
