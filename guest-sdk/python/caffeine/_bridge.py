"""The bindings that `componentize-py` makes, and checks of the values that go into them."""

import contextlib
import importlib
import pkgutil
import types
from collections.abc import Callable, Iterator
from typing import Any

_runtime: Any = importlib.import_module("componentize_py_runtime")
wit: Any = importlib.import_module("wit_world.imports")
Err: Any = importlib.import_module("componentize_py_types").Err

for _interface in pkgutil.iter_modules(wit.__path__):
    importlib.import_module(f"{wit.__name__}.{_interface.name}")
# These two stay open at all times.
wit.log.componentize_py_runtime = wit.profiler.componentize_py_runtime = types.SimpleNamespace(**vars(_runtime))


class EngineError(Exception):
    """The engine has refused a request. The message says why."""

    __module__ = "caffeine"


def wrap_requests(wrap: Callable[[Callable[..., object]], Callable[..., object]]) -> None:
    """Replaces the function that all imports go through, but for those of the log and the profiler."""
    _runtime.call_import = wrap(_runtime.call_import)


@contextlib.contextmanager
def engine_closed(when: str) -> Iterator[None]:
    """Raises an exception, which has the author's line, for the calls that the engine would trap on."""

    def refuse(*_: object) -> None:
        raise RuntimeError(f"the engine cannot be used while {when}; do this in a system or in `on_start`")

    call, _runtime.call_import = _runtime.call_import, refuse
    try:
        yield
    finally:
        _runtime.call_import = call


def _whole(least: int, most: int) -> Callable[[int], int]:
    def check(value: int) -> int:
        if not isinstance(value, int):
            raise TypeError(f"expected a whole number, not {value!r:.80}")
        if not least <= value <= most:
            raise ValueError(f"expected a number from {least} to {most}, not {value}")
        return value

    return check


u32 = _whole(0, 2**32 - 1)
s32 = _whole(-(2**31), 2**31 - 1)


def u64(value: int) -> int:
    if isinstance(value, int) and 0 <= value <= 0xFFFF_FFFF_FFFF_FFFF:
        return value
    raise TypeError(f"expected an entity, an asset or a voice, not {value!r:.80}")


def f32(value: float) -> float:
    if not hasattr(value, "__float__"):
        raise TypeError(f"expected a number, not {value!r:.80}")
    return float(value)


def string(value: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"expected a string, not {value!r:.80}")
    if not value.isascii():
        value.encode()  # It refuses a lone surrogate.
    return value


def vec2(value: tuple[float, float]) -> object:
    x, y = value
    return wit.types.Vec2(f32(x), f32(y))


def vec3(value: tuple[float, float, float]) -> object:
    x, y, z = value
    return wit.types.Vec3(f32(x), f32(y), f32(z))
