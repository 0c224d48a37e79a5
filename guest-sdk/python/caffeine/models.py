"""The bones and morph targets of 3D models. Every node counts as a bone, and a model that is still loading has none."""

from typing import NamedTuple

from . import _host
from ._asset import Asset
from ._engine_types import Model3D, WorldTransform
from ._entity import Entity
from ._rotations import Mat4
from ._vectors import Vec3


class Bone(NamedTuple):
    """A node of a model."""

    name: str
    parent: int | None
    """An earlier bone's number."""


def bones(model: Asset) -> list[Bone]:
    """The skeleton. A bone's number is its place in this list."""
    return [Bone(*bone) for bone in _host.models_bones(model)]


def find_bone(model: Asset, name: str) -> int | None:
    """The number of the first bone of this name."""
    return _host.models_find_bone(model, name)


def bone_transform(entity: Entity, bone: int) -> Mat4:
    """From a bone's space to the entity's, as it was last posed. It raises `EngineError` if there is no such bone."""
    return Mat4.from_cols_array(_host.models_bone_transform(entity, bone))


def bone_in_world(entity: Entity, name: str) -> WorldTransform | None:
    """Where a bone of the entity's model is in the world, if the model has loaded and has it."""
    shown = entity.get(Model3D)
    bone = None if shown is None else find_bone(shown.model, name)
    if bone is None:
        return None
    return WorldTransform(list(entity.world_transform().to_mat4() @ bone_transform(entity, bone)))


def bounds(model: Asset) -> tuple[Vec3, Vec3] | None:
    """The least and the greatest corner of a box that holds the model at rest."""
    numbers = _host.models_bounds(model)
    return (Vec3(*numbers[:3]), Vec3(*numbers[3:])) if numbers else None


def morph_targets(model: Asset) -> list[str]:
    """The names that `MorphWeights.set` takes."""
    return _host.models_morph_targets(model)
