"""Vectors. They are immutable, so one can be shared, be a default or be a key."""

import math
from typing import ClassVar, NamedTuple

type Point = tuple[float, float]
type Point3 = tuple[float, float, float]
type Point4 = tuple[float, float, float, float]

# It spares a call of the constructor, which is written in Python.
_new = tuple.__new__


class _XY(NamedTuple):
    x: float = 0.0
    y: float = 0.0


class _XYZ(NamedTuple):
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0


class _XYZW(NamedTuple):
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    w: float = 0.0


class Vec2(_XY):
    """A point or a direction. `*` and `/` take a number, or work part by part."""

    __slots__ = ()
    ZERO: ClassVar[Vec2]
    ONE: ClassVar[Vec2]
    X: ClassVar[Vec2]
    Y: ClassVar[Vec2]

    def __add__(self, other: Point) -> Vec2:  # type: ignore[override]
        if type(other) is not Vec2:
            x, y = other
            return _new(Vec2, (self.x + x, self.y + y))
        return _new(Vec2, (self.x + other.x, self.y + other.y))

    def __radd__(self, other: Point) -> Vec2:
        # `a_list += vector` asks here first.
        return self + other if isinstance(other, tuple) else NotImplemented

    def __sub__(self, other: Point) -> Vec2:
        if type(other) is not Vec2:
            x, y = other
            return _new(Vec2, (self.x - x, self.y - y))
        return _new(Vec2, (self.x - other.x, self.y - other.y))

    def __rsub__(self, other: Point) -> Vec2:
        return -self + other

    def __mul__(self, by: float | Point) -> Vec2:  # type: ignore[override]
        if type(by) is not float and isinstance(by, tuple):
            x, y = by
            return _new(Vec2, (self.x * x, self.y * y))
        return _new(Vec2, (self.x * by, self.y * by))

    __rmul__ = __mul__  # type: ignore[assignment]

    def __truediv__(self, by: float | Point) -> Vec2:
        x, y = by if isinstance(by, tuple) else (by, by)
        return _new(Vec2, (self.x / x, self.y / y))

    def __neg__(self) -> Vec2:
        return _new(Vec2, (-self.x, -self.y))

    @staticmethod
    def from_angle(angle: float) -> Vec2:
        """The vector of length 1 that is so many radians anticlockwise from the x axis."""
        return _new(Vec2, (math.cos(angle), math.sin(angle)))

    def to_angle(self) -> float:
        """Its radians anticlockwise from the x axis."""
        return math.atan2(self.y, self.x)

    def angle_to(self, other: Point) -> float:
        """The radians that turn it towards another, from -π to π."""
        return math.atan2(self.perp_dot(other), self.dot(other))

    def rotate(self, angle: float) -> Vec2:
        """The same, turned anticlockwise."""
        cos, sin = math.cos(angle), math.sin(angle)
        return _new(Vec2, (self.x * cos - self.y * sin, self.x * sin + self.y * cos))

    def perp(self) -> Vec2:
        """The same, turned a quarter anticlockwise."""
        return _new(Vec2, (-self.y, self.x))

    def dot(self, other: Point) -> float:
        """The dot product."""
        return self.x * other[0] + self.y * other[1]

    def perp_dot(self, other: Point) -> float:
        """The cross product, which is above 0 if the other is to its left."""
        return self.x * other[1] - self.y * other[0]

    def length(self) -> float:
        """How long it is."""
        return math.hypot(self.x, self.y)

    def length_squared(self) -> float:
        """The square of that."""
        return self.dot(self)

    def distance(self, other: Point) -> float:
        """How far another point is."""
        return math.dist(self, other)

    def normalize(self) -> Vec2:
        """The same with a length of 1. Zero stays zero."""
        length = math.hypot(self.x, self.y) or 1.0
        return _new(Vec2, (self.x / length, self.y / length))

    def clamp(self, least: Point, most: Point) -> Vec2:
        """The nearest point in the box with these corners."""
        return _new(Vec2, (min(max(self.x, least[0]), most[0]), min(max(self.y, least[1]), most[1])))

    def clamp_length_max(self, most: float) -> Vec2:
        """The same, and no longer than this."""
        length = self.length()
        return self * (most / length) if length > most else self

    def lerp(self, other: Point, t: float) -> Vec2:
        """This at 0, and the other at 1."""
        return self + (-self + other) * t

    def move_towards(self, target: Point, step: float) -> Vec2:
        """The same, nearer to a point by at most `step`."""
        return Vec2(*target) if self.distance(target) <= step else self + (-self + target).normalize() * step

    def reflect(self, normal: Point) -> Vec2:
        """The same, bounced off a surface whose normal has a length of 1."""
        return self - Vec2(*normal) * (2 * self.dot(normal))

    def extend(self, z: float) -> Vec3:
        """The same in space."""
        return Vec3(self.x, self.y, z)

    def xx(self) -> Vec2:
        """Its x twice."""
        return Vec2(self.x, self.x)

    def xy(self) -> Vec2:
        """Itself."""
        return self

    def yx(self) -> Vec2:
        """Its y and x."""
        return Vec2(self.y, self.x)

    def yy(self) -> Vec2:
        """Its y twice."""
        return Vec2(self.y, self.y)


class Vec3(_XYZ):
    """A point or a direction in space. `*` and `/` take a number, or work part by part."""

    __slots__ = ()
    ZERO: ClassVar[Vec3]
    ONE: ClassVar[Vec3]
    X: ClassVar[Vec3]
    Y: ClassVar[Vec3]
    Z: ClassVar[Vec3]

    def __add__(self, other: Point3) -> Vec3:  # type: ignore[override]
        x, y, z = other
        return _new(Vec3, (self.x + x, self.y + y, self.z + z))

    def __radd__(self, other: Point3) -> Vec3:
        return self + other if isinstance(other, tuple) else NotImplemented

    def __sub__(self, other: Point3) -> Vec3:
        x, y, z = other
        return _new(Vec3, (self.x - x, self.y - y, self.z - z))

    def __rsub__(self, other: Point3) -> Vec3:
        return -self + other

    def __mul__(self, by: float | Point3) -> Vec3:  # type: ignore[override]
        x, y, z = by if isinstance(by, tuple) else (by, by, by)
        return _new(Vec3, (self.x * x, self.y * y, self.z * z))

    __rmul__ = __mul__  # type: ignore[assignment]

    def __truediv__(self, by: float | Point3) -> Vec3:
        x, y, z = by if isinstance(by, tuple) else (by, by, by)
        return _new(Vec3, (self.x / x, self.y / y, self.z / z))

    def __neg__(self) -> Vec3:
        return _new(Vec3, (-self.x, -self.y, -self.z))

    def dot(self, other: Point3) -> float:
        """The dot product."""
        return self.x * other[0] + self.y * other[1] + self.z * other[2]

    def cross(self, other: Point3) -> Vec3:
        """The cross product."""
        x, y, z = other
        return _new(Vec3, (self.y * z - self.z * y, self.z * x - self.x * z, self.x * y - self.y * x))

    def length(self) -> float:
        """How long it is."""
        return math.hypot(*self)

    def length_squared(self) -> float:
        """The square of that."""
        return self.dot(self)

    def distance(self, other: Point3) -> float:
        """How far another point is."""
        return math.dist(self, other)

    def normalize(self) -> Vec3:
        """The same with a length of 1. Zero stays zero."""
        return self / (self.length() or 1.0)

    def clamp(self, least: Point3, most: Point3) -> Vec3:
        """The nearest point in the box with these corners."""
        return Vec3(*(min(max(it, low), high) for it, low, high in zip(self, least, most, strict=True)))

    def clamp_length_max(self, most: float) -> Vec3:
        """The same, and no longer than this."""
        length = self.length()
        return self * (most / length) if length > most else self

    def lerp(self, other: Point3, t: float) -> Vec3:
        """This at 0, and the other at 1."""
        return self + (-self + other) * t

    def move_towards(self, target: Point3, step: float) -> Vec3:
        """The same, nearer to a point by at most `step`."""
        return Vec3(*target) if self.distance(target) <= step else self + (-self + target).normalize() * step

    def extend(self, w: float) -> Vec4:
        """The same with a fourth number."""
        return _new(Vec4, (*self, w))

    def truncate(self) -> Vec2:
        """Its x and y."""
        return Vec2(self.x, self.y)

    xy = truncate


class Vec4(_XYZW):
    """Four numbers, such as a shader's parameters. `*` and `/` take a number, or work part by part."""

    __slots__ = ()
    ZERO: ClassVar[Vec4]
    ONE: ClassVar[Vec4]
    X: ClassVar[Vec4]
    Y: ClassVar[Vec4]
    Z: ClassVar[Vec4]
    W: ClassVar[Vec4]

    def __add__(self, other: Point4) -> Vec4:  # type: ignore[override]
        x, y, z, w = other
        return _new(Vec4, (self.x + x, self.y + y, self.z + z, self.w + w))

    def __radd__(self, other: Point4) -> Vec4:
        return self + other if isinstance(other, tuple) else NotImplemented

    def __sub__(self, other: Point4) -> Vec4:
        x, y, z, w = other
        return _new(Vec4, (self.x - x, self.y - y, self.z - z, self.w - w))

    def __rsub__(self, other: Point4) -> Vec4:
        return -self + other

    def __mul__(self, by: float | Point4) -> Vec4:  # type: ignore[override]
        x, y, z, w = by if isinstance(by, tuple) else (by, by, by, by)
        return _new(Vec4, (self.x * x, self.y * y, self.z * z, self.w * w))

    __rmul__ = __mul__  # type: ignore[assignment]

    def __truediv__(self, by: float | Point4) -> Vec4:
        x, y, z, w = by if isinstance(by, tuple) else (by, by, by, by)
        return _new(Vec4, (self.x / x, self.y / y, self.z / z, self.w / w))

    def __neg__(self) -> Vec4:
        return _new(Vec4, (-self.x, -self.y, -self.z, -self.w))

    def dot(self, other: Point4) -> float:
        """The dot product."""
        return self.x * other[0] + self.y * other[1] + self.z * other[2] + self.w * other[3]

    def length(self) -> float:
        """How long it is."""
        return math.hypot(*self)

    def length_squared(self) -> float:
        """The square of that."""
        return self.dot(self)

    def normalize(self) -> Vec4:
        """The same with a length of 1. Zero stays zero."""
        return self / (self.length() or 1.0)

    def lerp(self, other: Point4, t: float) -> Vec4:
        """This at 0, and the other at 1."""
        return self + (-self + other) * t

    def truncate(self) -> Vec3:
        """Its x, y and z."""
        return Vec3(self.x, self.y, self.z)

    xyz = truncate


Vec2.ZERO, Vec2.ONE, Vec2.X, Vec2.Y = Vec2(), Vec2(1.0, 1.0), Vec2(x=1.0), Vec2(y=1.0)
Vec3.ZERO, Vec3.ONE, Vec3.X, Vec3.Y, Vec3.Z = Vec3(), Vec3(1.0, 1.0, 1.0), Vec3(x=1.0), Vec3(y=1.0), Vec3(z=1.0)
Vec4.ZERO, Vec4.ONE = Vec4(), Vec4(1.0, 1.0, 1.0, 1.0)
Vec4.X, Vec4.Y, Vec4.Z, Vec4.W = Vec4(x=1.0), Vec4(y=1.0), Vec4(z=1.0), Vec4(w=1.0)
