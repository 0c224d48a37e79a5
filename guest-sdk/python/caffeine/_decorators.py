"""The decorators that declare classes. Each makes its class behave as a dataclass with slots."""

import sys
from collections.abc import Sequence
from typing import Any, Protocol, dataclass_transform, overload

from ._classes import build, field, names
from ._registry import Declared, Role

type Names = str | Sequence[str]


class Decorator(Protocol):
    def __call__[T](self, cls: type[T], /) -> type[T]: ...


def _declare(cls: type | None, role: Role | None, view: str, renamed_from: Names, *, kw_only: bool) -> Any:
    author = sys._getframe(2)
    place = f"{author.f_code.co_filename}:{author.f_lineno}"

    def decorate(cls: type) -> Any:
        new = build(cls, kw_only=kw_only)
        new._declared_ = role and Declared(new, role, view, names(renamed_from), place)
        return new

    return decorate if cls is None else decorate(cls)


@overload
def component[T](cls: type[T], /) -> type[T]: ...
@overload
def component(*, view: str = "", renamed_from: Names = (), kw_only: bool = False) -> Decorator: ...
@dataclass_transform(field_specifiers=(field,))
def component(cls: type | None = None, /, *, view: str = "", renamed_from: Names = (), kw_only: bool = False) -> Any:
    """Declares what an entity can have. With `view`, the class is some of the fields of another's type of that name."""
    return _declare(cls, "component", view, renamed_from, kw_only=kw_only)


@overload
def resource[T](cls: type[T], /) -> type[T]: ...
@overload
def resource(*, view: str = "", renamed_from: Names = (), kw_only: bool = False) -> Decorator: ...
@dataclass_transform(field_specifiers=(field,))
def resource(cls: type | None = None, /, *, view: str = "", renamed_from: Names = (), kw_only: bool = False) -> Any:
    """Declares a value of which the world has one. It takes the options of `component`."""
    return _declare(cls, "resource", view, renamed_from, kw_only=kw_only)


@overload
def event[T](cls: type[T], /) -> type[T]: ...
@overload
def event(*, view: str = "", renamed_from: Names = (), kw_only: bool = False) -> Decorator: ...
@dataclass_transform(field_specifiers=(field,))
def event(cls: type | None = None, /, *, view: str = "", renamed_from: Names = (), kw_only: bool = False) -> Any:
    """Declares a message between systems. It takes the options of `component`."""
    return _declare(cls, "event", view, renamed_from, kw_only=kw_only)


@overload
def record[T](cls: type[T], /) -> type[T]: ...
@overload
def record(*, kw_only: bool = False) -> Decorator: ...
@dataclass_transform(field_specifiers=(field,))
def record(cls: type | None = None, /, *, kw_only: bool = False) -> Any:
    """Declares a class that can be a field of a component, a resource or an event."""
    return _declare(cls, None, "", (), kw_only=kw_only)


@overload
def data[T](cls: type[T], /) -> type[T]: ...
@overload
def data(*, kw_only: bool = False) -> Decorator: ...
@dataclass_transform(field_specifiers=(field,))
def data(cls: type | None = None, /, *, kw_only: bool = False) -> Any:
    """Declares what a data file, a store, a scene's argument or a part of private state holds."""
    return _declare(cls, None, "", (), kw_only=kw_only)


@overload
def state[T](cls: type[T], /) -> type[T]: ...
@overload
def state(*, renamed_from: Names = ()) -> Decorator: ...
@dataclass_transform(field_specifiers=(field,))
def state(cls: type | None = None, /, *, renamed_from: Names = ()) -> Any:
    """Declares private state: one value that systems take as a parameter, and that survives a swap and is saved."""

    def decorate(cls: type) -> Any:
        new = build(cls, kw_only=False)
        new._state_names_ = (new.__name__, *names(renamed_from))
        return new

    return decorate if cls is None else decorate(cls)
