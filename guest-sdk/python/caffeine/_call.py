"""What belongs to the engine's present call."""

from collections.abc import Callable
from typing import Any


class Call:
    __slots__ = ("endings", "held", "kept", "lent", "number", "running", "sent", "start_reason")

    def __init__(self) -> None:
        self.number = 0
        """Another in each call, for what must not outlast one."""
        self.running: Callable[..., object] | None = None
        """The author's function."""
        self.start_reason = 0
        """Why this instance was started, as the WIT numbers it."""
        self.held: dict[object, Callable[[bool], None]] = {}
        """How to hand back each batch that is out, given whether the function has returned."""
        self.endings: list[Callable[[], None]] = []
        """What is to be written after that."""
        self.kept: dict[object, Any] = {}
        """The rows that have outlasted their walk, by their column."""
        self.sent: dict[int, bytes] = {}
        """What `Entity.set` has last written from an object, by its `id`, while there are such rows."""
        self.lent: dict[int, Any] = {}
        """The resources that the function has as parameters, by their index."""

    def finish(self) -> None:
        """Writes what the function has changed and not yet handed back."""
        for release in list(self.held.values()):
            release(True)
        for ending in self.endings:
            ending()
        self.endings.clear()
        self.kept.clear()
        self.sent.clear()
        self.lent.clear()


now = Call()
