"""Between the world and the screen. To move a camera, take the resource `Camera2D` or `Camera3D`."""

import math
from typing import NamedTuple

from . import _host
from ._engine_types import Camera2D, Screen
from ._rect import Rect
from ._resources import get_resource
from ._rotations import Mat4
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


# A field that makes no sense counts as it does when the engine draws.
def _coordinate(value: float) -> float:
    return min(max(value, -1e12), 1e12) if math.isfinite(value) else 0.0


def _ratio(value: float, otherwise: float) -> float:
    return min(max(value, 1e-4), 1e4) if 0 < value < math.inf else otherwise


def _is_drawable(part: Rect) -> bool:
    return part.width >= 1 and part.height >= 1 and all(abs(number) <= 1e6 for number in part)


def view_matrix() -> Mat4:
    """From the world to the 2D camera's own axes, still in world pixels. The shake is in it."""
    camera = get_resource(Camera2D)
    x, y = Vec2(*map(_coordinate, camera.position)) + Vec2(*map(_coordinate, camera.shake_offset))
    degrees = math.fmod(camera.rotation, 360) if math.isfinite(camera.rotation) else 0.0
    return Mat4.from_rotation_z(-math.radians(degrees)) @ Mat4.from_translation((-x, -y, 0.0))


def projection_matrix() -> Mat4:
    """From those axes to clip space, where the viewport runs from -1 to 1 with y up. It applies the zoom."""
    camera = get_resource(Camera2D)
    size = camera.viewport.size() if _is_drawable(camera.viewport) else get_resource(Screen).size
    height = size.y / _ratio(camera.zoom, 1.0)
    return Mat4.from_scale((2 / (height * _ratio(camera.aspect, size.x / size.y)), 2 / height, 1.0))


def view_projection_matrix() -> Mat4:
    """From the world to clip space."""
    return projection_matrix() @ view_matrix()


def project(point: Point3) -> Vec2 | None:
    """Where the 3D camera shows a point, in pixels from the top left. There is none if it is behind."""
    return _host.camera_project(point)


def ray(point: Point) -> Ray:
    """All that the 3D camera shows at a place on the screen, such as the mouse's."""
    return Ray(*_host.camera_ray_through(point))
