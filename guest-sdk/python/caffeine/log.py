"""The engine's log, with levels. Each function joins its values as `print` does, which goes there too.

With a `category`, a line goes under `package/guest/category`, which `--log` can show or hide by itself. That has up to
64 bytes of letters, digits, `-` and `_`, and any other is a fault.
"""

from . import _host, _marks


def trace(*values: object, category: str | None = None) -> None:
    """Logs a detail, which shows only with `--log trace`."""
    _write(0, values, category)


def info(*values: object, category: str | None = None) -> None:
    """Logs a message."""
    _write(1, values, category)


def warn(*values: object, category: str | None = None) -> None:
    """Logs a warning."""
    _write(2, values, category)


def error(*values: object, category: str | None = None) -> None:
    """Logs an error. The game goes on."""
    _write(3, values, category)


def mark(place: str) -> None:
    """Notes where the code is, to be shown if this call then fails. The last one counts, and an empty one clears it."""
    _marks.note(place)


def _write(level: int, values: tuple[object, ...], category: str | None) -> None:
    message = " ".join(map(str, values))
    if category is None:
        _host.log_write(level, message)
    else:
        _host.log_write_in(category, level, message)
