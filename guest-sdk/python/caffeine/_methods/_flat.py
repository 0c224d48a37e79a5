"""Places, sprites, text and the camera in 2D."""

from collections.abc import Iterator
from typing import Any, Self

import caffeine

from .._color import Color
from .._entity import Entity
from .._rotations import Mat4
from .._vectors import Point, Vec2, Vec3, Vec4
from ._base import asset, make, methods


@methods
class _Pair:
    x: float
    y: float

    @property
    def vec(self) -> Vec2:
        """Both parts as a vector, to get or to set."""
        return tuple.__new__(Vec2, (self.x, self.y))

    @vec.setter
    def vec(self, value: Point) -> None:
        self.x, self.y = value

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y))


Position2D = _Pair
Velocity2D = _Pair
Scale2D = _Pair


@methods
class Rotation2D:
    angle: float

    def face(self, direction: Point) -> None:
        """Points the x axis along a direction."""
        self.angle = Vec2(*direction).to_angle()

    @classmethod
    def towards(cls, direction: Point) -> Self:
        """The turn that does that."""
        return make(cls, angle=Vec2(*direction).to_angle())

    def direction(self) -> Vec2:
        """Where the x axis points."""
        return Vec2.from_angle(self.angle)


@methods
class Sprite:
    @classmethod
    def load(cls, path: str, **fields: Any) -> Self:
        """A sprite that shows an image of the package. Keywords set its other fields."""
        return make(cls, texture=asset(path), **fields)

    @classmethod
    def solid(cls, size: Point, color: Color, **fields: Any) -> Self:
        """A box of one colour."""
        return make(cls, scale=Vec2(*size), tint=color, **fields)


@methods
class WorldText:
    text: str

    def measure(self) -> Vec2:
        """The size of its box, before any `Scale2D`."""
        style = caffeine.text.Style
        return caffeine.text.measure(self.text, style._make(getattr(self, name) for name in style._fields))


@methods
class Camera2D:
    target: Entity
    smoothing: float
    shake_intensity: Vec2
    shake_duration: float
    shake_time: float

    def follow(self, target: Entity, smoothing: float | None = None) -> None:
        """Follows an entity, about `smoothing` seconds behind it, by default as before. `Entity.NONE` stops following."""
        self.target = target
        if smoothing is not None:
            self.smoothing = smoothing

    def shake(self, intensity: float | Point, duration: float) -> None:
        """Shakes by up to `intensity` pixels, dying away over `duration` seconds, unless it is shaking harder already."""
        reach = Vec2.ONE * intensity
        if reach.length() * self.shake_duration >= self.shake_intensity.length() * self.shake_time:
            self.shake_intensity, self.shake_duration, self.shake_time = reach, duration, duration


@methods
class WorldTransform:
    matrix: list[Vec4]

    def _column(self, index: int) -> Vec2:
        return Vec2(*self.matrix[index][:2])

    def position(self) -> Vec2:
        """Where the entity is."""
        return self._column(3)

    def direction(self) -> Vec2:
        """Where its x axis points, as a unit vector. That is backwards if it is mirrored left to right."""
        return self._column(0).normalize()

    def angle(self) -> float:
        """The angle of that, in radians."""
        return self._column(0).to_angle()

    def scale(self) -> Vec2:
        """How long its axes are. Neither is negative."""
        return Vec2(self._column(0).length(), self._column(1).length())

    def to_world(self, point: Point) -> Vec2:
        """Where a point of the entity's own space is in the world."""
        return self.position() + self._column(0) * point[0] + self._column(1) * point[1]

    def to_local(self, point: Point) -> Vec2:
        """Where a point of the world is in the entity's own space."""
        x, y, offset = self._column(0), self._column(1), point - self.position()
        return Vec2(offset.perp_dot(y), x.perp_dot(offset)) / x.perp_dot(y)

    def position_3d(self) -> Vec3:
        """Where the entity is in 3D."""
        return self.matrix[3].truncate()

    def forward(self) -> Vec3:
        """Where its +z points, as a unit vector."""
        return self.matrix[2].truncate().normalize()

    def to_mat4(self) -> Mat4:
        """The whole matrix."""
        return Mat4(*self.matrix)
