"""Scopes for the engine's profiler. Their times go to `--report`, `--trace` and the overlay, and never to the guest."""

import contextlib
from collections.abc import Iterator

from . import _host


@contextlib.contextmanager
def scope(name: str) -> Iterator[None]:
    """Measures a `with` block, or as a decorator each call of a function. Put it around a loop, and not inside one."""
    _host.profiler_begin(name)
    try:
        yield
    finally:
        _host.profiler_end()
