"""Entities one at a time. Each of these is a call into the engine; for many entities, walk a query."""

import collections
import contextlib
from collections.abc import Iterator
from typing import ClassVar

# The engine's types have entities as fields, so they are looked up as they are needed.
import caffeine

from . import _host
from ._call import now
from ._registry import component_type
from ._rotations import Mat4
from ._vectors import Point, Vec2


class Entity(int):
    """An id that is never given twice. `Entity.NONE` is false. Changing an entity that is gone does nothing."""

    __slots__ = ()
    NONE: ClassVar[Entity]

    def __repr__(self) -> str:
        return f"Entity({self:#x})"

    def is_alive(self) -> bool:
        """Whether it exists."""
        return _host.entities_is_alive(self)

    def despawn(self) -> None:
        """Destroys it, and all that are below it."""
        _host.entities_despawn(self)

    def has(self, component: type) -> bool:
        """Whether it has the component."""
        return _host.entities_has(self, component_type(component).index)

    def insert(self, *components: object) -> None:
        """Adds components, or replaces those that it has."""
        for value in components:
            declared = component_type(type(value))
            _host.entities_insert(self, declared.index, declared.codec.encode(value))

    def remove(self, *components: type) -> None:
        """Takes components away."""
        for component in components:
            _host.entities_remove(self, component_type(component).index)

    def get[T](self, component: type[T]) -> T | None:
        """A copy of a component, if it has one. It raises `EngineError` while a walk that writes it holds the entity."""
        declared = component_type(component)
        data = _host.entities_get(self, declared.index)
        return None if data is None else declared.codec.decode(data)

    def __getitem__[T](self, component: type[T]) -> T:
        """As `get`, for a component that it must have."""
        value = self.get(component)
        if value is None:
            raise LookupError(f"{self!r} has no `{component.__name__}`" if self.is_alive() else f"{self!r} is gone")
        return value

    def set(self, component: object) -> bool:
        """Changes a component, and tells whether it has one. It raises as `get` does, and in a parallel system."""
        declared = component_type(type(component))
        data = declared.codec.encode(component)
        if now.kept:
            now.sent[id(component)] = data
        return _host.entities_set(self, declared.index, data)

    @contextlib.contextmanager
    def update[T](self, component: type[T]) -> Iterator[T]:
        """Gets a component that it must have, and sets it at the end of the `with` block."""
        value = self[component]
        yield value
        self.set(value)

    def position(self) -> Vec2 | None:
        """Its `Position2D`, which for a child is in its parent's space."""
        position = self.get(caffeine.Position2D)
        return None if position is None else position.vec

    def is_named(self, name: str) -> bool:
        """Whether it has this `Name`."""
        own = self.get(caffeine.Name)
        return own is not None and own.value == name

    def teleport(self, to: Point) -> None:
        """Puts it somewhere else, without its being drawn on the way there."""
        self.insert(caffeine.Position2D(*to))
        caffeine.publish(caffeine.OnTeleport(self))

    def parent(self) -> Entity | None:
        """Its parent, if it has one."""
        return Entity(_host.hierarchy_parent(self)) or None

    def children(self) -> list[Entity]:
        """Its children, oldest first."""
        return list(map(Entity, _host.hierarchy_children(self)))

    def despawn_children(self) -> None:
        """Destroys all that are below it."""
        for child in self.children():
            child.despawn()

    def find_below(self, name: str) -> Entity | None:
        """The nearest entity below it with this `Name`, such as a part of a prefab."""
        queue = collections.deque(self.children())
        while queue:
            entity = queue.popleft()
            if entity.is_named(name):
                return entity
            queue.extend(entity.children())
        return None

    def set_parent(self, parent: Entity | None, *, in_place: bool = False) -> None:
        """Moves it under another, or to the top. With `in_place`, it stays where it is in the world.

        It raises `EngineError` if either is gone, or the parent is below it.
        """
        _host.hierarchy_set_parent(self, parent or 0, in_place)

    def world_transform(self) -> caffeine.WorldTransform:
        """Where it is in the world at this moment. For many entities, query `WorldTransform`."""
        return caffeine.WorldTransform(list(Mat4.from_cols_array(_host.hierarchy_world_transform(self))))


Entity.NONE = Entity()


def spawn(*components: object) -> Entity:
    """Makes an entity. The id works at once; queries see the entity once the system has returned."""
    indices, values = [], []
    for value in components:
        declared = component_type(type(value))
        indices.append(declared.index)
        values.append(declared.codec.encode(value))
    return Entity(_host.entities_spawn(indices, b"".join(values)))


def find(name: str) -> Entity | None:
    """The oldest entity that had this `Name` when the system began. It looks at every named entity."""
    found = _host.entities_find(name)
    return None if found is None else Entity(found)


def named(name: str) -> Entity:
    """As `find`, for one that the scene must have."""
    found = find(name)
    if found is None:
        raise LookupError(f"no entity is named `{name}`")
    return found


def entity_count() -> int:
    """How many entities there were when the system began."""
    return _host.entities_count()
