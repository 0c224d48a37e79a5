"""Code that the SDK writes for a type. A build carries it compiled, so that an instance starts quickly."""

import types
from typing import Any

compiled: dict[str, types.CodeType] = {}


def run(source: str, names: dict[str, Any]) -> dict[str, Any]:
    """Runs source with these globals, and gives them back."""
    code = compiled.get(source)
    if code is None:
        code = compiled[source] = compile(source, "<caffeine>", "exec")
    exec(code, names)
    return names
