"""Rotations and matrices in space. They are immutable."""

import math
from collections.abc import Sequence
from typing import ClassVar, NamedTuple, overload

from ._vectors import Point3, Vec3, Vec4


class _Parts(NamedTuple):
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    w: float = 1.0


class Quat(_Parts):
    """A rotation. `a * b` turns by `b` and then by `a`, and `a * vector` turns a vector."""

    __slots__ = ()
    IDENTITY: ClassVar[Quat]

    @staticmethod
    def from_axis_angle(axis: Point3, angle: float) -> Quat:
        """So many radians anticlockwise, as seen from the tip of the axis."""
        return Quat(*(Vec3(*axis).normalize() * math.sin(angle / 2)), math.cos(angle / 2))

    @staticmethod
    def from_rotation_x(angle: float) -> Quat:
        """About the x axis."""
        return Quat.from_axis_angle(Vec3.X, angle)

    @staticmethod
    def from_rotation_y(angle: float) -> Quat:
        """About the y axis."""
        return Quat.from_axis_angle(Vec3.Y, angle)

    @staticmethod
    def from_rotation_z(angle: float) -> Quat:
        """About the z axis."""
        return Quat.from_axis_angle(Vec3.Z, angle)

    @overload  # type: ignore[override]
    def __mul__(self, other: Quat) -> Quat: ...
    @overload
    def __mul__(self, other: Point3) -> Vec3: ...
    def __mul__(self, other: Quat | Point3) -> Quat | Vec3:
        axis = Vec3(self.x, self.y, self.z)
        if isinstance(other, Quat):
            its = Vec3(other.x, other.y, other.z)
            return Quat(*(its * self.w + axis * other.w + axis.cross(its)), self.w * other.w - axis.dot(its))
        twice = axis.cross(other) * 2
        return twice * self.w + axis.cross(twice) + other

    def inverse(self) -> Quat:
        """The rotation that undoes it."""
        return Quat(-self.x, -self.y, -self.z, self.w)

    def normalize(self) -> Quat:
        """The same with a length of 1, which many products wear away."""
        length = math.hypot(*self)
        return Quat(*(part / length for part in self)) if length else Quat()

    def angle_between(self, other: Quat) -> float:
        """The radians of the shortest turn to another."""
        x, y, z, w = other * self.inverse()
        return 2 * math.atan2(math.hypot(x, y, z), abs(w))

    def slerp(self, other: Quat, t: float) -> Quat:
        """This at 0 and the other at 1, along the shortest turn."""
        x, y, z, w = other * self.inverse()
        return Quat.from_axis_angle((x, y, z), math.copysign(self.angle_between(other), w) * t) * self

    def rotate_towards(self, other: Quat, max_angle: float) -> Quat:
        """The same, nearer to another by at most so many radians."""
        angle = self.angle_between(other)
        return other if angle <= max_angle else self.slerp(other, max_angle / angle)


Quat.IDENTITY = Quat()


class Mat4(NamedTuple):
    """A matrix from one space to another, by its columns. `a @ b` applies `b` first."""

    x_axis: Vec4 = Vec4(x=1.0)
    y_axis: Vec4 = Vec4(y=1.0)
    z_axis: Vec4 = Vec4(z=1.0)
    w_axis: Vec4 = Vec4(w=1.0)

    @staticmethod
    def from_cols_array(numbers: Sequence[float]) -> Mat4:
        """From 16 numbers, column by column."""
        return Mat4(*(Vec4(*numbers[start : start + 4]) for start in range(0, 16, 4)))

    def __matmul__(self, other: Mat4) -> Mat4:
        return Mat4(*(self.x_axis * x + self.y_axis * y + self.z_axis * z + self.w_axis * w for x, y, z, w in other))

    def transform_vector3(self, vector: Point3) -> Vec3:
        """Where it takes a direction."""
        x, y, z = vector
        return (self.x_axis * x + self.y_axis * y + self.z_axis * z).truncate()

    def transform_point3(self, point: Point3) -> Vec3:
        """Where it takes a point."""
        return self.transform_vector3(point) + self.w_axis.truncate()
