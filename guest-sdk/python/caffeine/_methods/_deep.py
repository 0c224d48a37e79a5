"""Places, models and the camera in 3D."""

import math
from typing import Any, Self

import caffeine

from .._entity import Entity
from .._rotations import Quat
from .._vectors import Point, Point3, Vec3
from ._base import asset, make, methods

STEEPEST = 1.56
"""Radians. At the poles the picture would flip."""


def _unit(vector: Vec3, otherwise: Vec3) -> Vec3:
    return vector.normalize() if any(vector) else otherwise


def _direction(yaw: float, pitch: float) -> Vec3:
    pitch = min(max(pitch, -STEEPEST), STEEPEST)
    return Vec3(math.sin(yaw) * math.cos(pitch), math.sin(pitch), math.cos(yaw) * math.cos(pitch))


@methods
class Transform3D:
    position: Vec3
    rotation: Quat

    @classmethod
    def at(cls, position: Point3, **fields: Any) -> Self:
        """At a point. Keywords set its other fields."""
        return make(cls, position=Vec3(*position), **fields)

    def forward(self) -> Vec3:
        """Where the front of a model points: its +z."""
        return self.rotation * Vec3.Z

    def up(self) -> Vec3:
        """Where its top points."""
        return self.rotation * Vec3.Y

    def right(self) -> Vec3:
        """Where its own right hand points: its -x."""
        return self.rotation * -Vec3.X

    def rotate(self, by: Quat) -> None:
        """Turns it further, about the axes of its parent's space."""
        self.rotation = (by * self.rotation).normalize()

    def face(self, direction: Point3) -> None:
        """Turns its front in a direction, with its top upwards. No direction leaves it as it is."""
        self.turn_towards(direction, math.inf)

    def look_at(self, point: Point3) -> None:
        """Turns its front towards a point of its parent's space."""
        self.face(point - self.position)

    def turn_towards(self, direction: Point3, max_angle: float) -> None:
        """As `face`, by at most so many radians."""
        if any(direction):
            self.rotation = self.rotation.rotate_towards(Quat.facing(direction), max_angle)


@methods
class Model3D:
    @classmethod
    def load(cls, path: str, **fields: Any) -> Self:
        """Shows a model of the package. Keywords set its other fields."""
        return make(cls, model=asset(path), **fields)


@methods
class BoneAttachment:
    @classmethod
    def to(cls, bone: str) -> Self:
        """Follows the bone of this name in the parent's model."""
        return make(cls, bone=bone)


@methods
class MorphWeights:
    weights: list[caffeine.MorphWeight]

    def set(self, name: str, value: float) -> None:
        """Sets a target's weight. An entity can set up to 16."""
        for weight in self.weights:
            if weight.name == name:
                weight.value = value
                return
        self.weights.append(caffeine.MorphWeight(name, value))

    def unset(self, name: str) -> None:
        """Leaves a target to the clips again."""
        self.weights = [weight for weight in self.weights if weight.name != name]


@methods
class Camera3D:
    position: Vec3
    look_at: Vec3
    up: Vec3
    target: Entity
    smoothing: float
    turns_with_target: bool
    anchor: Vec3
    anchor_rotation: Quat

    def follow(self, target: Entity, smoothing: float | None = None) -> None:
        """Moves along with an entity, about `smoothing` seconds behind it, by default as before.

        `position` and `look_at` then count from that.
        """
        self.target, self.turns_with_target = target, False
        if smoothing is not None:
            self.smoothing = smoothing

    def mount(self, target: Entity) -> None:
        """Sits at an entity's origin, looks along its +z, and turns with it."""
        self.target, self.smoothing, self.turns_with_target = target, 0.0, True
        self.position, self.look_at, self.up = Vec3.ZERO, Vec3.Z, Vec3.Y

    def orbit(self, yaw: float, pitch: float, distance: float) -> None:
        """Puts the eye `distance` from `look_at`: `yaw` radians anticlockwise from +z, and `pitch` over the horizon."""
        self.position = self.look_at + _direction(yaw, pitch) * distance

    def look(self, yaw: float, pitch: float) -> None:
        """Leaves the eye where it is, and looks in the direction that those angles give."""
        self.look_at = self.position + _direction(yaw, pitch) * 10.0

    def eye(self) -> Vec3:
        """Where the eye is in the world."""
        return self.anchor + self.anchor_rotation * self.position

    def forward(self) -> Vec3:
        """Which way it looks in the world."""
        return self.anchor_rotation * _unit(self.look_at - self.position, -Vec3.Z)

    def right(self) -> Vec3:
        """Which way is right on the screen, in the world."""
        return _unit(self.forward().cross(self.anchor_rotation * self.up), Vec3.X)

    def on_ground(self, stick: Point) -> Vec3:
        """The level direction that a stick means: its x goes to the right on the screen, and its y away from the camera."""
        right = _unit(self.right() * (1, 0, 1), Vec3.X)
        return right * stick[0] + Vec3.Y.cross(right) * stick[1]
