"""Entities from files."""

import caffeine

from . import _host
from ._entity import Entity
from ._vectors import Point


def spawn_prefab(path: str, *, at: Point | None = None) -> Entity:
    """Spawns the entities of a prefab, and gives its root. It raises `EngineError` if the file is missing or wrong."""
    root = Entity(_host.scenes_spawn_prefab(path))
    if at is not None:
        root.insert(caffeine.Position2D(*at))
    return root


class Prefab(str):
    """The path of a prefab. As a field of a data file it is checked, so that a wrong one is an error of that file."""

    __slots__ = ()

    @staticmethod
    def checked(path: str) -> Prefab:
        """It raises `EngineError` if the file is missing or wrong."""
        _host.scenes_check_prefab(path)
        return Prefab(path)

    def spawn(self, *, at: Point | None = None) -> Entity:
        """As `spawn_prefab`."""
        return spawn_prefab(self, at=at)
