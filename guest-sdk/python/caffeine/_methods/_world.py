"""Bodies, maps and scenes."""

import builtins
from typing import Any, Self

import caffeine

from .. import _values
from .._entity import Entity
from .._vectors import Point, Vec2
from ._base import asset, make, methods


@methods
class RigidBody2D:
    force: Vec2
    impulse: Vec2
    on_left_wall: bool
    on_right_wall: bool

    @classmethod
    def character(cls, **fields: Any) -> Self:
        """A body for something that walks: it does not bounce, and neither floors nor walls hold it back."""
        return make(cls, **{"restitution": 0.0, "friction": 0.0} | fields)

    @classmethod
    def kinematic(cls, **fields: Any) -> Self:
        """One that only its velocity moves, such as a platform."""
        return make(cls, is_kinematic=True, **fields)

    def apply_force(self, force: Point) -> None:
        """Pushes it for one tick."""
        self.force += force

    def apply_impulse(self, impulse: Point) -> None:
        """Changes its velocity at once, by this over its mass."""
        self.impulse += impulse

    def on_wall(self) -> bool:
        """Whether it touches something on either side."""
        return self.on_left_wall or self.on_right_wall


@methods
class Collider2D:
    @classmethod
    def rectangle(cls, size: Point, **fields: Any) -> Self:
        """A box of this width and height. Keywords set its other fields, such as `is_static` and `layer`."""
        return make(cls, size=Vec2(*size), **fields)

    @classmethod
    def circle(cls, radius: float, **fields: Any) -> Self:
        """A circle."""
        return make(cls, radius=radius, shape=caffeine.ColliderShape.CIRCLE, **fields)


@methods
class OnCollision2D:
    a: Entity
    b: Entity

    def other(self, entity: Entity) -> Entity | None:
        """The entity that this one met, if it is one of the two."""
        return self.b if entity == self.a else self.a if entity == self.b else None

    def both_ways(self) -> list[tuple[Entity, Entity]]:
        """The two entities in each order, to look for one of some kind."""
        return [(self.a, self.b), (self.b, self.a)]


OnCollisionEnd2D = OnCollision2D


@methods
class TileMap:
    @classmethod
    def load(cls, path: str, **fields: Any) -> Self:
        """The map of a `.tmx` or `.tmj` file. Keywords set its other fields."""
        return make(cls, map=asset(path), **fields)


@methods
class MapObject:
    map: Entity
    id: int

    def info(self) -> caffeine.tiles.ObjectInfo | None:
        """All that the map says of the object, unless an edit has removed it."""
        return caffeine.tiles.Map(self.map).object_info(self.id)


@methods
class OnSceneReturned:
    scene: str
    bytes: list[int]

    def value[T](self, kind: type[T]) -> T | None:
        """What the scene gave to `scenes.pop`. A value of another type is logged, and counts as none."""
        return _values.decode(builtins.bytes(self.bytes), kind, f"what `{self.scene}` returned")
