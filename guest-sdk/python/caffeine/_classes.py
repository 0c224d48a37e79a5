"""Makes classes behave as dataclasses with slots.

`dataclasses` itself compiles several functions for each class, which every new instance of a guest would wait for.
"""

import annotationlib
import copy
import dataclasses
import enum
import functools
import re
import types
import typing
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, overload

from . import _generated

MISSING: Any = dataclasses.MISSING
_IMMUTABLE = (int, float, str, bytes, tuple, frozenset, enum.Enum, types.NoneType)


@dataclasses.dataclass(slots=True)
class Member:
    """A field of a class."""

    default: Any = MISSING
    factory: Callable[[], Any] | None = None
    name: str = ""
    """What scenes, saved games and other guests call it."""
    renamed_from: tuple[str, ...] = ()
    attribute: str = ""

    def initial(self) -> Any:
        """Its default, or `MISSING`."""
        return self.factory() if self.factory else self.default


@overload
def field[T](*, default: T, name: str = "", renamed_from: str | Sequence[str] = ()) -> T: ...
@overload
def field[T](*, default_factory: Callable[[], T], name: str = "", renamed_from: str | Sequence[str] = ()) -> T: ...
@overload
def field(*, name: str = "", renamed_from: str | Sequence[str] = ()) -> Any: ...
def field(
    *,
    default: Any = MISSING,
    default_factory: Callable[[], Any] | None = None,
    name: str = "",
    renamed_from: str | Sequence[str] = (),
) -> Any:
    """A field with options: its `name` outside Python, and the old names whose values it takes over."""
    return Member(default, default_factory, name, names(renamed_from))


def names(given: str | Sequence[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def members_of(cls: type) -> Sequence[Member] | None:
    """The fields of one of these classes, of a dataclass or of a named tuple."""
    own: Sequence[Member] | None = getattr(cls, "_members_", None)
    return _foreign_members(cls) if own is None else own


@functools.cache
def _foreign_members(cls: Any) -> list[Member] | None:
    if dataclasses.is_dataclass(cls):
        return [_member(it.name, it) for it in dataclasses.fields(cls)]
    if issubclass(cls, tuple) and hasattr(cls, "_fields"):
        defaults = getattr(cls, "_field_defaults", {})
        return [_member(name, defaults.get(name, MISSING)) for name in cls._fields]
    return None


@functools.cache
def hints_of(cls: type) -> dict[str, Any]:
    return typing.get_type_hints(cls, include_extras=True)


def _member(attribute: str, given: Any) -> Member:
    if isinstance(given, dataclasses.Field):
        factory: Any = given.default_factory
        given = Member(given.default, None if factory is MISSING else factory)
    member = given if isinstance(given, Member) else Member(given)
    member.attribute, member.name = attribute, member.name or attribute
    if member.default is not MISSING and not isinstance(member.default, _IMMUTABLE):
        member.default, member.factory = MISSING, functools.partial(_copy, member.default)
    return member


def _copy(value: Any) -> Any:
    """Unlike `deepcopy`, it parts the items of `[item] * 3`."""
    if type(value) is list:
        return [item if isinstance(item, _IMMUTABLE) else _copy(item) for item in value]
    return copy.deepcopy(value)


def _is_class_variable(hint: Any) -> bool:
    if isinstance(hint, str):
        return re.match(r"(\w+\.)?ClassVar\b", hint) is not None
    return hint is ClassVar or typing.get_origin(hint) is ClassVar


def with_slots(cls: type, slots: Sequence[str], more: dict[str, Any]) -> type:
    """Makes a class anew, since slots cannot be added to one."""
    body = {name: value for name, value in vars(cls).items() if name not in (*slots, "__dict__", "__weakref__")}
    metaclass: Any = type(cls)
    new: type = metaclass(
        cls.__name__, cls.__bases__, more | body | {"__slots__": slots, "__qualname__": cls.__qualname__}
    )
    for value in body.values():
        function = getattr(value, "__func__", None) or getattr(value, "fget", value)
        if isinstance(function, types.FunctionType) and "__class__" in function.__code__.co_freevars:
            # This is where `super()` finds its class.
            (function.__closure__ or ())[function.__code__.co_freevars.index("__class__")].cell_contents = new
    return new


def build(cls: type, *, kw_only: bool) -> Any:
    """The class with slots for its fields, a constructor, `==` and `repr`."""
    if "__dataclass_fields__" in vars(cls):
        raise TypeError(f"`{cls.__name__}` needs no `@dataclass` or second decorator; this one does all of that")
    hints = annotationlib.get_annotations(cls, format=annotationlib.Format.FORWARDREF)
    _refuse_unhinted(cls, hints)
    slots = [name for name, hint in hints.items() if not _is_class_variable(hint)]
    by_name = {it.attribute: it for base in reversed(cls.__mro__) for it in vars(base).get("_members_", ())}
    members = list((by_name | {name: _member(name, vars(cls).get(name, MISSING)) for name in slots}).values())
    more = {
        "__init__": _constructor(cls, members, kw_only=kw_only),
        "__eq__": _equals,
        "__repr__": _represent,
        "__replace__": _replace,
        "__match_args__": tuple(member.attribute for member in members),
        "__dataclass_fields__": _AS_DATACLASS,
        "_members_": members,
    }
    return with_slots(cls, slots, more)


def _refuse_unhinted(cls: type, hints: dict[str, Any]) -> None:
    """Such an attribute looks like a field, but all values would share it, and it would not be saved."""
    for name, value in vars(cls).items():
        is_pythons = name.startswith(("__", "_abc_")) or name == "_is_protocol"
        if not (name in hints or is_pythons or isinstance(value, type) or hasattr(type(value), "__get__")):
            kind = "int" if value is None or isinstance(value, Member | dataclasses.Field) else type(value).__name__
            raise TypeError(
                f"`{cls.__name__}.{name}` has no type hint; add one, as in `{name}: {kind} = ...`, or `ClassVar` for a "
                "constant"
            )


def _constructor(cls: type, members: list[Member], *, kw_only: bool) -> Any:
    parameters, lines, scope = ["*"] if kw_only and members else [], [], {"_missing_": MISSING}
    for index, member in enumerate(members):
        name, given = member.attribute, f"_default_{index}"
        scope[given] = member.factory or member.default
        if member.factory:
            parameters.append(f"{name}=_missing_")
            lines.append(f"_self_.{name} = {given}() if {name} is _missing_ else {name}")
            continue
        if member.default is MISSING and not kw_only and any("=" in it for it in parameters):
            raise TypeError(f"`{cls.__name__}.{name}` has no default, and follows a field that has one")
        parameters.append(name if member.default is MISSING else f"{name}={given}")
        lines.append(f"_self_.{name} = {name}")
    lines += ["_self_.__post_init__()"] if hasattr(cls, "__post_init__") else []
    source = f"def __init__(_self_, {', '.join(parameters)}): {'; '.join(lines) or 'pass'}"
    constructor = _generated.run(source, scope)["__init__"]
    constructor.__qualname__ = cls.__name__
    return constructor


def _values(self: Any) -> dict[str, Any]:
    return {member.attribute: getattr(self, member.attribute) for member in self._members_}


def _equals(self: Any, other: object) -> Any:
    return _values(self) == _values(other) if other.__class__ is self.__class__ else NotImplemented


def _represent(self: Any) -> str:
    return f"{self.__class__.__name__}({', '.join(f'{name}={value!r}' for name, value in _values(self).items())})"


def _replace(self: Any, /, **changes: Any) -> Any:
    return self.__class__(**(_values(self) | changes))


class _AsDataclass:
    """Answers `dataclasses.fields`, `replace` and `asdict`, once one of them asks."""

    def __get__(self, _: object, cls: Any) -> Any:
        return self._fields(cls)

    @staticmethod
    @functools.cache
    def _fields(cls: Any) -> Any:
        def described(it: Member) -> Any:
            given = dataclasses.field(default=it.default, default_factory=it.factory or MISSING)
            return it.attribute, hints_of(cls)[it.attribute], given

        twin: Any = dataclasses.make_dataclass("Twin", map(described, cls._members_), init=False, repr=False, eq=False)
        return twin.__dataclass_fields__


_AS_DATACLASS = _AsDataclass()
