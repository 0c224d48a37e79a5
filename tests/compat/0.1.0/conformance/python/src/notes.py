"""Notes lie in the persistent store, which outlasts scenes and loaded games, and end up as entities."""

import math
from collections.abc import Callable
from typing import Annotated

import caffeine as cf


@cf.component
class Note:
    text: Annotated[str, cf.Capacity(256)] = ""


def words(value: object) -> str:
    """A float is rounded to hundredths, and written as a whole number of them."""
    match value:
        case bool():
            return str(value).lower()
        case float():
            return str(int(value * 100 + math.copysign(0.5, value)))
        case tuple():
            return " ".join(map(words, value))
        case int():
            return str(int(value))
    return str(value)


def note(name: str, *values: object) -> None:
    cf.store.persistent.set(f"note/{name}", words(values))


def sure[T](value: T | None) -> T:
    assert value is not None
    return value


def is_refused(action: Callable[[], object]) -> bool:
    try:
        action()
    except cf.EngineError:
        return True
    return False


def spawn_all() -> None:
    for key in cf.store.persistent.keys("note/"):
        cf.spawn(cf.Name(key), Note(cf.store.persistent.get(key, str, "")))
