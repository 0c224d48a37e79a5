"""What belongs to the engine's present call."""

from collections.abc import Callable


class Call:
    __slots__ = ("endings", "held", "number", "running")

    def __init__(self) -> None:
        self.number = 0
        """Another in each call, for what must not outlast one."""
        self.running: Callable[..., object] | None = None
        """The author's function."""
        self.held: dict[object, Callable[[], None]] = {}
        """How to hand back each batch that is out."""
        self.endings: list[Callable[[], None]] = []
        """What is to be written after that."""

    def finish(self) -> None:
        """Writes what the function has changed and not yet handed back."""
        for release in list(self.held.values()):
            release()
        for ending in self.endings:
            ending()
        self.endings.clear()


now = Call()
