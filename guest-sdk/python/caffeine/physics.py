"""Rays, overlaps and neighbours. A query finds colliders with or without a body, where they were when this system began.

Each takes a `mask` with a bit for each layer that counts, whether `triggers` count, and an entity to `ignore`.
"""

import itertools
import struct
from collections.abc import Callable, Iterable
from typing import NamedTuple

from . import _host
from ._engine_types import Physics2D
from ._entity import Entity
from ._resources import get_resource, set_resource
from ._vectors import Point, Vec2

ALL = 2**32 - 1
"""The mask of every layer."""

_AT_ONCE = 256
_PROBE, _FOUND = struct.Struct("<Qffff"), struct.Struct("<QfffI")


class Hit(NamedTuple):
    """Where a ray ends, in the world."""

    entity: Entity
    point: Vec2
    normal: Vec2
    """A unit vector out of the surface."""
    distance: float


class Found(NamedTuple):
    """A collider that a query has found."""

    entity: Entity
    position: Vec2
    """That of the entity, in the world."""
    distance: float
    """From the query's shape or point to the collider's surface, and below zero where they overlap."""


type Probe = tuple[Entity, Point, float]
"""An entity that is not to be found, and a circle's centre and radius."""


def _gather(
    ask: Callable[[bytes, int, int, int], bytes], probes: list[bytes], most: int, mask: int, triggers: bool
) -> list[list[Found]]:
    results: list[list[Found]] = []
    for some in itertools.batched(probes, _AT_ONCE, strict=False):
        found: list[list[Found]] = [[] for _ in some]
        for entity, x, y, distance, index in _FOUND.iter_unpack(ask(b"".join(some), most, mask, int(triggers))):
            found[index].append(Found(Entity(entity), Vec2(x, y), distance))
        results += found
    return results


def _circles(circles: Iterable[Probe]) -> list[bytes]:
    return [_PROBE.pack(entity, x, y, radius, 0.0) for entity, (x, y), radius in circles]


def raycast(
    origin: Point,
    direction: Point,
    max_distance: float,
    *,
    mask: int = ALL,
    triggers: bool = False,
    ignore: Entity = Entity.NONE,
) -> Hit | None:
    """The first collider on a ray. It passes those that it starts in, and one-way ones unless it comes from above."""
    hit = _host.physics_raycast(origin, direction, max_distance, mask, int(triggers), ignore)
    return None if hit is None else Hit(Entity(hit[0]), *hit[1:])


def overlap_circle(
    center: Point, radius: float, *, mask: int = ALL, triggers: bool = False, ignore: Entity = Entity.NONE
) -> list[Found]:
    """The colliders that overlap or touch a circle, in no particular order. With a radius of zero they hold the point."""
    return within_each([(ignore, center, radius)], ALL, mask=mask, triggers=triggers)[0]


def overlap_box(
    center: Point, size: Point, *, mask: int = ALL, triggers: bool = False, ignore: Entity = Entity.NONE
) -> list[Found]:
    """The same for a box."""
    return _gather(_host.physics_overlap_boxes, [_PROBE.pack(ignore, *center, *size)], ALL, mask, triggers)[0]


def nearest(
    point: Point, max_distance: float, *, mask: int = ALL, triggers: bool = False, ignore: Entity = Entity.NONE
) -> Found | None:
    """The collider whose surface is nearest to a point."""
    found = nearest_each([(ignore, point, max_distance)], 1, mask=mask, triggers=triggers)[0]
    return found[0] if found else None


def within_each(circles: Iterable[Probe], most: int, *, mask: int = ALL, triggers: bool = False) -> list[list[Found]]:
    """For each circle, up to `most` of the colliders that overlap or touch it."""
    return _gather(_host.physics_overlap_circles, _circles(circles), most, mask, triggers)


def nearest_each(circles: Iterable[Probe], most: int, *, mask: int = ALL, triggers: bool = False) -> list[list[Found]]:
    """The same with the nearest `most`, up to 256, nearest first."""
    return _gather(_host.physics_nearest, _circles(circles), most, mask, triggers)


def gravity() -> Vec2:
    """The scene's gravity, in pixels a second, each second."""
    return get_resource(Physics2D).gravity


def set_gravity(gravity: Point) -> None:
    """Changes it."""
    settings = get_resource(Physics2D)
    settings.gravity = Vec2(*gravity)
    set_resource(settings)
