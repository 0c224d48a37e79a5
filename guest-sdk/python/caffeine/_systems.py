"""The decorators that have the engine call a function."""

import dataclasses
import functools
import re
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypedDict, Unpack, overload

from . import _host
from ._classes import names
from ._parameters import Needs
from ._registry import refuse_if_sealed
from ._resources import time
from ._resume import ResumeReason
from .priority import DEFAULT

type Function = Callable[..., object]
type Moment = Literal["tick", "first tick", "start", "resume", "stop"]


class Options(TypedDict, total=False):
    """When and how a system runs."""

    name: str
    """What others know it as, after `package.`. By default it is named after its function."""
    priority: int
    """Lower runs earlier. `caffeine.priority` has some places."""
    before: str | Sequence[str]
    """Systems of this package or of the engine, or `package.name`, that run later."""
    after: str | Sequence[str]
    """Those that run earlier."""
    replaces: str
    """The system in whose place it runs. A mod needs that under `replace` in its permissions."""
    always: bool
    """Whether it also runs while the scene's time scale is zero."""
    parallel: bool
    """Whether it is called once for each batch of its first query, on all cores."""
    scenes: str
    """The paths of the scenes that it runs in, with `*` for any characters."""


@dataclasses.dataclass(slots=True)
class Entry:
    """A system or a hook."""

    function: Function
    moment: Moment
    options: Options
    run: Callable[[], object] = lambda: None
    needs: Needs | None = None

    @property
    def is_system(self) -> bool:
        return self.moment in ("tick", "first tick")

    def prepare(self) -> None:
        """Once all classes are defined."""
        self.needs = needs = Needs(self.function)
        self.run = needs.run
        if not self.is_system and (needs.queries or needs.events):
            raise TypeError(f"`on_{self.moment}` cannot take a query or events, but `on_first_tick` can")
        if self.moment != "resume" and ResumeReason in needs.classes:
            raise TypeError("only `on_resume` can take a `ResumeReason`")
        if self.options.get("parallel") and any(hasattr(cls, "_state_names_") for cls in needs.classes):
            raise TypeError("a parallel system cannot take private state")
        if self.moment == "first tick":
            self._only_if(lambda: time().tick == 0)
        if pattern := self.options.get("scenes"):
            if "replaces" in self.options:
                raise TypeError("it replaces another in every scene; give its guest `scenes` in caffeine.toml instead")
            self._only_if(functools.partial(_is_here, pattern))

    def _only_if(self, is_due: Callable[[], bool]) -> None:
        run = self.run
        self.run = lambda: is_due() and run()

    def declaration(self, name: str) -> dict[str, Any]:
        assert self.needs
        options = self.options
        return {
            "name": name,
            "priority": options.get("priority", DEFAULT),
            "before": names(options.get("before", ())),
            "after": names(options.get("after", ())),
            "replaces": options.get("replaces"),
            "parallel": bool(options.get("parallel")),
            "always": bool(options.get("always")) or self.moment == "first tick",
            "queries": self.needs.queries,
            "events": self.needs.events,
        }


entries: list[Entry] = []


@functools.cache
def _is_here(pattern: str) -> bool:
    """An instance belongs to one scene. As in a manifest, a pattern fits a path in any package."""
    return re.fullmatch(f"([^:]*:)?{'.*'.join(map(re.escape, pattern.split('*')))}", _host.scenes_current()) is not None


def system_names(systems: list[Entry]) -> list[str]:
    """Functions of one name get their modules' before it, and only those of one module a number."""
    taken = [entry.options.get("name", "") for entry in systems]
    unnamed = {index: entry.function for index, entry in enumerate(systems) if not taken[index]}
    for index, function in unnamed.items():
        base, module = function.__name__.strip("<>"), function.__module__
        if any(it.__name__ == base and it.__module__ != module for it in unnamed.values()):
            base = f"{module.rpartition('.')[2]}_{base}"
        numbered = (f"{base}{number}" for number in range(2, len(taken) + 2))
        taken[index] = next(name for name in (base, *numbered) if name not in taken)
    return taken


def _add(function: Function | None, moment: Moment, options: Options) -> Any:
    for unknown in options.keys() - Options.__optional_keys__:
        raise TypeError(f"there is no option `{unknown}`; there are {', '.join(Options.__annotations__)}")

    def decorate(function: Function) -> Function:
        if not callable(function):
            raise TypeError(f"expected a function, not {function!r:.80}; options go by name")
        refuse_if_sealed(function.__name__)
        entries.append(Entry(function, moment, options))
        return function

    return decorate if function is None else decorate(function)


@overload
def system[F: Function](function: F, /, **options: Unpack[Options]) -> F: ...
@overload
def system[F: Function](**options: Unpack[Options]) -> Callable[[F], F]: ...
def system(function: Function | None = None, /, **options: Unpack[Options]) -> Any:
    """Runs a function on every tick. Systems run by priority, and then in the order in which they are defined."""
    return _add(function, "tick", options)


@overload
def on_first_tick[F: Function](function: F, /, **options: Unpack[Options]) -> F: ...
@overload
def on_first_tick[F: Function](**options: Unpack[Options]) -> Callable[[F], F]: ...
def on_first_tick(function: Function | None = None, /, **options: Unpack[Options]) -> Any:
    """Runs a system on the scene's first tick alone. It is for set-up that needs a query."""
    return _add(function, "first tick", options)


@overload
def on_start[F: Function](function: F, /, *, scenes: str = "") -> F: ...
@overload
def on_start[F: Function](*, scenes: str = "") -> Callable[[F], F]: ...
def on_start(function: Function | None = None, /, *, scenes: str = "") -> Any:
    """Runs a function once, when the scene has been loaded from its file. A swap does not run it again."""
    return _add(function, "start", {"scenes": scenes})


@overload
def on_resume[F: Function](function: F, /, *, scenes: str = "") -> F: ...
@overload
def on_resume[F: Function](*, scenes: str = "") -> Callable[[F], F]: ...
def on_resume(function: Function | None = None, /, *, scenes: str = "") -> Any:
    """Runs a function after a swap, a restart, or the loading of a saved game. A `ResumeReason` tells it which."""
    return _add(function, "resume", {"scenes": scenes})


@overload
def on_stop[F: Function](function: F, /, *, scenes: str = "") -> F: ...
@overload
def on_stop[F: Function](*, scenes: str = "") -> Callable[[F], F]: ...
def on_stop(function: Function | None = None, /, *, scenes: str = "") -> Any:
    """Runs a function when the scene ends. What it does to the world is dropped."""
    return _add(function, "stop", {"scenes": scenes})


def order(first: str, second: str) -> None:
    """Makes one system run after another. Where that changes the order of others', a mod needs the permission `order`."""

    def order() -> None:
        pass

    system(order, after=first, before=second)
