"""Between the world and the screen. To move a camera, take the resource `Camera2D` or `Camera3D`."""

import math
from typing import NamedTuple

from . import _host
from ._engine_types import Camera2D, Screen
from ._rect import Rect
from ._resources import get_resource
from ._vectors import Point, Point3, Vec2, Vec3


class Ray(NamedTuple):
    """A half line in space. Its direction has a length of 1."""

    origin: Vec3
    direction: Vec3

    def at(self, distance: float) -> Vec3:
        """The point that far along it."""
        return self.origin + self.direction * distance

    def hit_plane(self, point: Point3, normal: Point3) -> Vec3 | None:
        """Where it meets the plane through `point`. The ground is `hit_plane(Vec3.ZERO, Vec3.Y)`."""
        slope = self.direction.dot(normal)
        distance = (point - self.origin).dot(normal) / slope if slope else -1.0
        return self.at(distance) if distance >= 0 else None

    def distance_to_sphere(self, center: Point3, radius: float) -> float | None:
        """How far along it a ball begins, or 0 if it starts inside. The least of several is the one that was clicked."""
        closest = (center - self.origin).dot(self.direction)
        squared = radius**2 - self.at(closest).distance(center) ** 2
        if squared < 0 or closest + math.sqrt(squared) < 0:
            return None
        return max(closest - math.sqrt(squared), 0.0)


def world_to_screen(point: Point) -> Vec2:
    """Where a point of the world is on the screen, in pixels from the top left."""
    return _host.camera_world_to_screen(point)


def screen_to_world(point: Point) -> Vec2:
    """Which point of the world is at a place on the screen."""
    return _host.camera_screen_to_world(point)


def view() -> Rect:
    """The upright box around all of the world that is in sight, from its bottom left corner."""
    shown = get_resource(Camera2D).viewport
    if shown.is_empty():
        shown = Rect(0.0, 0.0, *get_resource(Screen).size)
    return Rect.around(screen_to_world(shown.min() + shown.size() * (x, y)) for x in (0, 1) for y in (0, 1))


def project(point: Point3) -> Vec2 | None:
    """Where the 3D camera shows a point, in pixels from the top left. There is none if it is behind."""
    return _host.camera_project(point)


def ray(point: Point) -> Ray:
    """All that the 3D camera shows at a place on the screen, such as the mouse's."""
    return Ray(*_host.camera_ray_through(point))
