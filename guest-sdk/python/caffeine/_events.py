"""Messages between systems, guests and the engine."""

from collections.abc import Iterator, Sequence
from typing import Protocol, overload

from . import _host
from ._call import now
from ._engine_types import OnClick
from ._entity import Entity
from ._registry import Declared, event_type


def publish(event: object, *, priority: int = 0) -> None:
    """Later systems read the event in this tick, and the others in the next. Higher priorities are read first."""
    declared = event_type(type(event))
    _host.events_publish(declared.index, priority, declared.codec.encode(event))


class _Pair(Protocol):
    a: Entity
    b: Entity


class Events[E](Sequence[E]):
    """The events of one type that were published since the system last ran."""

    __slots__ = ("_call", "_cancelled", "_codec", "_events", "_inbox", "_is_intercepted", "_places")

    def __init__(self, inbox: int, declared: Declared) -> None:
        """Only the SDK makes one, for a system's parameter."""
        self._inbox, self._codec, self._call = inbox, declared.codec, now.number
        count = _host.events_count(inbox)
        self._events: list[E] = self._codec.decode_all(_host.events_read(inbox), count) if count else []
        self._places: dict[int, int] = {}
        self._cancelled: set[int] = set()
        self._is_intercepted = False

    @overload
    def __getitem__(self, index: int) -> E: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[E]: ...
    def __getitem__(self, index: int | slice) -> E | Sequence[E]:
        return self._events[index]

    def __iter__(self) -> Iterator[E]:
        return iter(self._events)

    def __len__(self) -> int:
        return len(self._events)

    def intercept(self) -> list[E]:
        """The events that are not cancelled. Changing one changes it for the systems that have yet to read it."""
        self._check()
        if self._events and not self._is_intercepted:
            self._is_intercepted = True
            now.endings.append(self._write_back)
        return [event for index, event in enumerate(self._events) if index not in self._cancelled]

    def cancel(self, event: E) -> None:
        """Hides one of these events from the systems that have yet to read it."""
        self._check()
        self._places = self._places or {id(it): index for index, it in enumerate(self._events)}
        index = self._places.get(id(event))
        if index is None:
            raise ValueError(f"{event!r:.80} is not one of these events")
        if index not in self._cancelled:
            self._cancelled.add(index)
            _host.events_cancel(self._inbox, index)

    def unsubscribe(self) -> None:
        """Stops this system from getting these events, until it subscribes again."""
        self._check()
        _host.events_set_subscribed(self._inbox, False)

    def subscribe(self) -> None:
        """Gets these events again, from those published after this call."""
        self._check()
        _host.events_set_subscribed(self._inbox, True)

    def on(self: Events[OnClick], name: str) -> bool:
        """For clicks: whether a widget of this name was clicked."""
        return any(click.name == name for click in self)

    def between[P: _Pair](self: Events[P], first: type, second: type) -> Iterator[tuple[Entity, Entity]]:
        """For collisions: the pairs of an entity that has the first component and one that has the second.

        Each is looked at as its turn comes, so one that has just been despawned is in no later pair.
        """
        for event in self:
            for a, b in (event.a, event.b), (event.b, event.a):
                if a.has(first) and b.has(second):
                    yield a, b
                    break

    def _check(self) -> None:
        if self._call != now.number:
            raise RuntimeError("a system's events were kept after its call ended")

    def _write_back(self) -> None:
        encode, originals = self._codec.encode, self._codec.decode_all(_host.events_read(self._inbox), len(self))
        for index, (event, original) in enumerate(zip(self._events, originals, strict=True)):
            if index not in self._cancelled and (new := encode(event)) != encode(original):
                _host.events_edit(self._inbox, index, new)
