"""The engine's log, with levels. Each function joins its values as `print` does, which goes there too."""

from . import _host, _marks


def trace(*values: object) -> None:
    """Logs a detail, which shows only with `--log trace`."""
    _write(0, values)


def info(*values: object) -> None:
    """Logs a message."""
    _write(1, values)


def warn(*values: object) -> None:
    """Logs a warning."""
    _write(2, values)


def error(*values: object) -> None:
    """Logs an error. The game goes on."""
    _write(3, values)


def mark(place: str) -> None:
    """Notes where the code is, to be shown if this call then fails. The last one counts, and an empty one clears it."""
    _marks.note(place)


def _write(level: int, values: tuple[object, ...]) -> None:
    _host.log_write(level, " ".join(map(str, values)))
