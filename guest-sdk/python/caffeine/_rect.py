"""Upright boxes."""

from collections.abc import Iterable
from typing import NamedTuple

from ._vectors import Point, Vec2


class Rect(NamedTuple):
    """An immutable rectangle, from the corner with the least coordinates."""

    x: float = 0.0
    y: float = 0.0
    width: float = 0.0
    height: float = 0.0

    @staticmethod
    def around(points: Iterable[Point]) -> Rect:
        """The smallest that holds these points."""
        xs, ys = zip(*points, strict=True)
        return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    def min(self) -> Vec2:
        """The corner with the least coordinates."""
        return Vec2(self.x, self.y)

    def max(self) -> Vec2:
        """The opposite one."""
        return Vec2(self.x + self.width, self.y + self.height)

    def size(self) -> Vec2:
        """Its width and height."""
        return Vec2(self.width, self.height)

    def center(self) -> Vec2:
        """Its middle."""
        return Vec2(self.x + self.width / 2, self.y + self.height / 2)

    def is_empty(self) -> bool:
        """Whether it has no area."""
        return not (self.width > 0 and self.height > 0)

    def contains(self, point: Point) -> bool:
        """Whether a point is inside it or on its edge."""
        x, y = point
        return self.x <= x <= self.x + self.width and self.y <= y <= self.y + self.height
