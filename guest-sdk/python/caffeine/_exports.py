"""The functions that the engine calls. Importing this sets the runtime up, and its memory is then kept as it is."""

import importlib
import os
import sys
from typing import Any

from . import _build, _collector, _faults, _host, _marks, _modules, _registry, _standard_random, _state, _systems
from ._bridge import Err, engine_closed
from ._call import now

_COMMON = "__future__ array bisect cmath colorsys datetime fractions graphlib heapq logging statistics string textwrap"
"""Modules that cost a guest nothing to import. Any other of the library runs anew in each instance."""
_BINDINGS = "componentize_py_async_support wit_world.exports.lifecycle"
"""`componentize-py` imports these after this module."""
_FRESH = 0


class _Guest:
    """The author's code, once it is loaded."""

    def __init__(self) -> None:
        self.has_started = False
        self.reply: bytes | None = None
        data = b"".join(iter(lambda: os.read(0, 1 << 16), b""))
        if data.startswith(_build.SOURCES):
            self.declaration, self.reply = _build.build(data[1:])
        else:
            self.declaration = _build.install(data[1:])
        if data.startswith(_build.MARKING_PROGRAM):
            _marks.mark_lines()
        self.systems = [entry for entry in _systems.entries if entry.is_system]
        _collector.leave_alone()


_loaded: _Guest | None = None


def _guest() -> _Guest:
    """It is loaded by the first call, whichever that is: the instances of a parallel system get nothing but `run`."""
    global _loaded
    if _loaded is None:
        try:
            _loaded = _Guest()
        except BaseException as error:
            _fail(error)
            raise
    return _loaded


def _fail(error: BaseException) -> None:
    _marks.forget_line()
    _host.log_fail(_faults.describe(error).encode(errors="replace").decode())


def _run_hooks(moment: _systems.Moment) -> None:
    now.number += 1
    try:
        for entry in _systems.entries:
            if entry.moment == moment:
                now.running = entry.function
                entry.run()
                now.finish()
    except BaseException as error:
        _fail(error)


class Lifecycle:
    """`componentize-py` finds it by its name, and makes one for each function."""

    def declare(self) -> str:
        return _guest().declaration

    def start(self, reason: Any) -> None:
        _guest().has_started, now.start_reason = True, reason.value
        _run_hooks("start" if reason.value == _FRESH else "resume")

    def run(self, system: int) -> None:
        entry = (_loaded or _guest()).systems[system]
        now.number += 1
        now.running = entry.function
        try:
            entry.run()
            if now.endings or now.held:
                now.finish()
        except BaseException as error:
            _fail(error)

    def save(self) -> bytes:
        reply, now.running = _guest().reply, None
        try:
            with engine_closed("private state is being saved"):
                _collector.at_checkpoint()
                return _state.save() if reply is None else reply
        except BaseException as error:
            _fail(error)
            raise

    def restore(self, state: bytes) -> None:
        has_started, now.running = _guest().has_started, None
        try:
            with engine_closed("private state is being restored"):
                refusal = _state.restore(state, has_started=has_started)
        except BaseException as error:
            _fail(error)
            raise
        if refusal:
            raise Err(refusal)

    def stop(self) -> None:
        _run_hooks("stop")


def _set_up() -> None:
    _standard_random.take_over()
    for name in f"{_COMMON} {_BINDINGS}".split():
        importlib.import_module(name)
    for declared in _registry.declared:
        _ = declared.codec
    _modules.take_over()
    # Leaving a loop over a query hands its rows back in a finaliser, whose error Python would only print.
    sys.unraisablehook = lambda unraisable: _fail(unraisable.exc_value or RuntimeError(unraisable.err_msg))
    _collector.leave_alone()


_set_up()
