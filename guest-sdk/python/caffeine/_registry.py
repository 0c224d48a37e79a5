"""The guest's components, resources and events."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

from ._hints import shown

if TYPE_CHECKING:
    from ._codec import Codec

type Role = Literal["component", "resource", "event"]


class Declared:
    """One type. Its index in the declaration is the order in which it was defined."""

    def __init__(self, cls: type, role: Role, view: str, renamed_from: tuple[str, ...], place: str) -> None:
        refuse_if_sealed(cls.__name__)
        self.cls, self.role, self.is_view, self.renamed_from, self.place = cls, role, bool(view), renamed_from, place
        self.name, self.index = view or cls.__name__, len(declared)
        declared.append(self)

    @functools.cached_property
    def codec(self) -> Codec:
        # A hint may name a class that is defined later, so this waits for the first use.
        from ._codec import codec_of

        return codec_of(self.cls)

    def declaration(self) -> dict[str, Any]:
        layout = self.codec.record.layout(is_view=self.is_view)
        rest = {"view": True} if self.is_view else {"renamed_from": self.renamed_from}
        return {"name": self.name, "role": self.role, "layout": layout} | rest


declared: list[Declared] = []
_is_sealed = False


def seal() -> None:
    """The engine is about to be told what there is."""
    global _is_sealed
    _is_sealed = True


def refuse_if_sealed(name: str) -> None:
    if _is_sealed:
        raise RuntimeError(f"`{name}` is declared too late; import its module at the top of the file")


def _finder(role: Role) -> Callable[[Any], Declared]:
    def find(cls: Any) -> Declared:
        found: Declared | None = getattr(cls, "_declared_", None)
        if found is None or found.role != role:
            if cls is type:
                raise TypeError(f"expected a value of the {role}, not its class; add `()`")
            raise TypeError(f"{shown(cls)} is no {role}")
        return found

    return find


component_type, resource_type, event_type = _finder("component"), _finder("resource"), _finder("event")
