"""Describes exceptions by the author's own files and lines."""

import inspect
import itertools
import traceback
from typing import Any

from . import _modules
from ._call import now

MOST_FRAMES = 12


class DeclarationError(Exception):
    """A class or a function cannot be declared. The message starts with its place."""


def place_of(function: Any) -> str:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return f"{code.co_filename}:{code.co_firstlineno}" if code else repr(function)


def summary(error: BaseException) -> tuple[str, str]:
    """The name of its class, and its message with Python's suggestion and any notes."""
    name = type(error).__name__
    if isinstance(error, SyntaxError):
        return name, error.msg
    lines = traceback.TracebackException.from_exception(error, limit=0, lookup_lines=False).format_exception_only()
    return ("ValueError" if name == "UnfitError" else name), "".join(lines).partition(":")[2].strip()


def frames_of(error: BaseException) -> list[tuple[str, str]]:
    """The function and the place of each of the author's frames, innermost first."""
    walk = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    own = [(it.co_qualname, f"{it.co_filename}:{line}") for it, line in walk if it.co_filename in _modules.own_files]
    return [frame for frame, _ in itertools.groupby(reversed(own))][:MOST_FRAMES]


def describe(error: BaseException) -> str:
    """As in `KeyError at src/main.py:20: 'x'`, with a line for each frame, and then its cause."""
    frames, (name, message) = frames_of(error), summary(error)
    if not frames and now.running:
        # It was raised while the function's changes were being written.
        frames = [(now.running.__qualname__, place_of(now.running))]
    text = f"{name}{f' at {frames[0][1]}' if frames else ''}{message and ': '}{message}"
    text += "".join(f"\n  in {function} at {place}" for function, place in frames)
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    if cause and (frames := frames_of(cause)) and not isinstance(cause, GeneratorExit):
        text += "\nafter {} at {place}: {}".format(*summary(cause), place=frames[0][1])
    return text
