"""Rotations and matrices in space. They are immutable."""

import math
from collections.abc import Sequence
from typing import ClassVar, NamedTuple, overload

from ._vectors import Point3, Point4, Vec2, Vec3, Vec4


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

    @staticmethod
    def from_yaw_pitch_roll(yaw: float, pitch: float = 0.0, roll: float = 0.0) -> Quat:
        """From Euler angles: a roll about z, then a pitch about x, and then a yaw about y."""
        turn = Quat.from_rotation_y(yaw) * Quat.from_rotation_x(pitch)
        return turn * Quat.from_rotation_z(roll) if roll else turn

    @staticmethod
    def facing(direction: Point3, up: Point3 = Vec3.Y) -> Quat:
        """It points +z in a direction, and +y as near to `up` as it can. If that is no help, it does not roll."""
        x, y, z = direction
        yaw, pitch = math.atan2(x, z) if x or z else 0.0, -math.atan2(y, math.hypot(x, z))
        # The parts of `up` along the -x and the +y that those two give.
        x, y, z = up
        side = z * math.sin(yaw) - x * math.cos(yaw)
        top = y * math.cos(pitch) + (x * math.sin(yaw) + z * math.cos(yaw)) * math.sin(pitch)
        roll = math.atan2(side, top) if math.hypot(side, top) > 1e-5 * math.hypot(x, y, z) else 0.0
        return Quat.from_yaw_pitch_roll(yaw, pitch, roll)

    def to_yaw_pitch_roll(self) -> tuple[float, float, float]:
        """The Euler angles that give it. The pitch is from -π/2 to π/2, and at either end the roll is 0."""
        x, y, z, w = self
        # Their angles are half of yaw + roll and of yaw - roll. Unlike a matrix, they keep their digits near the poles.
        total, difference = Vec2(w - x, y + z), Vec2(w + x, y - z)
        pitch = math.atan2(2 * (w * x - y * z), total.length() * difference.length())
        if total.length() < 1e-6:
            total = difference
        if difference.length() < 1e-6:
            difference = total
        return Vec2(difference.x, -difference.y).angle_to(total), pitch, difference.angle_to(total)

    def to_mat4(self) -> Mat4:
        """The matrix that turns as it does."""
        return Mat4(*((self * axis).extend(0.0) for axis in (Vec3.X, Vec3.Y, Vec3.Z)))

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
        """The rotation that undoes it, which is its conjugate."""
        return Quat(-self.x, -self.y, -self.z, self.w)

    def length(self) -> float:
        """It is 1, but for rounding."""
        return math.hypot(*self)

    def normalize(self) -> Quat:
        """The same with a length of 1, which many products wear away."""
        length = self.length()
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


class _Columns(NamedTuple):
    x_axis: Vec4 = Vec4.X
    y_axis: Vec4 = Vec4.Y
    z_axis: Vec4 = Vec4.Z
    w_axis: Vec4 = Vec4.W


def _minors(a: Vec4, b: Vec4) -> tuple[Vec3, Vec3]:
    """The 2 by 2 minors of two columns: those of the upper three rows, and those with the lowest."""
    first, second = a.truncate(), b.truncate()
    return first.cross(second), first * b.w - second * a.w


class Mat4(_Columns):
    """A matrix from one space to another, by its columns. `a @ b` applies `b` first, and `a @ vec4` gives a `Vec4`."""

    __slots__ = ()
    IDENTITY: ClassVar[Mat4]

    @staticmethod
    def from_cols_array(numbers: Sequence[float]) -> Mat4:
        """From 16 numbers, column by column."""
        return Mat4(*(Vec4(*numbers[start : start + 4]) for start in range(0, 16, 4)))

    @staticmethod
    def from_translation(by: Point3) -> Mat4:
        """It moves points."""
        x, y, z = by
        return Mat4(w_axis=Vec4(x, y, z, 1.0))

    @staticmethod
    def from_scale(by: Point3) -> Mat4:
        """It stretches along each axis."""
        x, y, z = by
        return Mat4(Vec4(x=x), Vec4(y=y), Vec4(z=z))

    @staticmethod
    def from_rotation_x(angle: float) -> Mat4:
        """It turns about the x axis."""
        cos, sin = math.cos(angle), math.sin(angle)
        return Mat4(y_axis=Vec4(y=cos, z=sin), z_axis=Vec4(y=-sin, z=cos))

    @staticmethod
    def from_rotation_y(angle: float) -> Mat4:
        """It turns about the y axis."""
        cos, sin = math.cos(angle), math.sin(angle)
        return Mat4(x_axis=Vec4(x=cos, z=-sin), z_axis=Vec4(x=sin, z=cos))

    @staticmethod
    def from_rotation_z(angle: float) -> Mat4:
        """It turns about the z axis."""
        cos, sin = math.cos(angle), math.sin(angle)
        return Mat4(x_axis=Vec4(x=cos, y=sin), y_axis=Vec4(x=-sin, y=cos))

    @staticmethod
    def look_at(eye: Point3, target: Point3, up: Point3 = Vec3.Y) -> Mat4:
        """From the world to the space of an eye, which looks along its -z. Where `up` is no help, the world's -z is up."""
        back = Vec3(*eye) - target
        back = back.normalize() if any(back) else Vec3.Z
        sides = (Vec3(*up).normalize() if any(up) else Vec3.Y).cross(back), back.cross(Vec3.Z)
        top = back.cross(next((side for side in sides if side.length() > 1e-5), Vec3.X)).normalize()
        return Mat4(*(axis.extend(-axis.dot(eye)) for axis in (top.cross(back), top, back))).transpose()

    @staticmethod
    def orthographic(left: float, right: float, bottom: float, top: float, near: float, far: float) -> Mat4:
        """From an eye's space to clip space: x and y from -1 to 1, and depth from 0 at `near` to 1 at `far`."""
        scale = Mat4.from_scale((2 / (right - left), 2 / (top - bottom), 1 / (near - far)))
        return scale @ Mat4.from_translation((-(left + right) / 2, -(bottom + top) / 2, near))

    @staticmethod
    def perspective(fov: float, aspect: float, near: float, far: float) -> Mat4:
        """The same in perspective. `fov` is the radians from the bottom to the top, and `aspect` the width over the height."""
        zoom, depth = 1 / math.tan(fov / 2), far / (near - far)
        return Mat4(Vec4(x=zoom / aspect), Vec4(y=zoom), Vec4(z=depth, w=-1.0), Vec4(z=depth * near))

    def to_cols_array(self) -> list[float]:
        """Its 16 numbers, column by column."""
        return [number for column in self for number in column]

    def at(self, row: int, column: int) -> float:
        """One of them. Rows and columns count from 0."""
        return self[column][row]

    @overload
    def __matmul__(self, other: Mat4) -> Mat4: ...
    @overload
    def __matmul__(self, other: Point4) -> Vec4: ...
    def __matmul__(self, other: Mat4 | Point4) -> Mat4 | Vec4:
        if isinstance(other, Mat4):
            return Mat4(*(self @ column for column in other))
        x, y, z, w = other
        return self.x_axis * x + self.y_axis * y + self.z_axis * z + self.w_axis * w

    def transpose(self) -> Mat4:
        """The same with its rows as columns."""
        return Mat4(*(Vec4(*row) for row in zip(*self, strict=True)))

    def determinant(self) -> float:
        """By how much it multiplies volumes. It is negative for a mirror."""
        (ab, ab_low), (cd, cd_low) = _minors(self.x_axis, self.y_axis), _minors(self.z_axis, self.w_axis)
        return ab.dot(cd_low) + cd.dot(ab_low)

    def inverse(self) -> Mat4:
        """The matrix that undoes it, or all zeros if there is none."""
        a, b, c, d = self
        (ab, ab_low), (cd, cd_low) = _minors(a, b), _minors(c, d)
        determinant = ab.dot(cd_low) + cd.dot(ab_low)
        # A determinant so much smaller than its terms is only what rounding has left of zero.
        if not abs(determinant) > 1e-12 * sum(map(abs, (*(ab * cd_low), *(cd * ab_low)))):
            return Mat4(Vec4.ZERO, Vec4.ZERO, Vec4.ZERO, Vec4.ZERO)

        def row(column: Vec4, upper: Vec3, low: Vec3) -> Vec4:
            xyz = column.truncate()
            return (upper * column.w - low.cross(xyz)).extend(-upper.dot(xyz)) / determinant

        return Mat4(row(b, cd, cd_low), -row(a, cd, cd_low), row(d, ab, ab_low), -row(c, ab, ab_low)).transpose()

    def transform_vector3(self, vector: Point3) -> Vec3:
        """Where it takes a direction."""
        x, y, z = vector
        return (self.x_axis * x + self.y_axis * y + self.z_axis * z).truncate()

    def transform_point3(self, point: Point3) -> Vec3:
        """Where it takes a point."""
        return self.transform_vector3(point) + self.w_axis.truncate()

    def project_point3(self, point: Point3) -> Vec3:
        """The same, divided by w as a perspective needs."""
        product = self @ (*point, 1.0)
        return product.truncate() / product.w


Mat4.IDENTITY = Mat4()
