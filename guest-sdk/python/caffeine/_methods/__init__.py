"""The methods of the engine's types. Each generated class inherits from the one of its name here.

A class here repeats the hints of the fields that it uses, and finds other types through the package, once that is whole.
"""

from ._deep import BoneAttachment as BoneAttachment
from ._deep import Camera3D as Camera3D
from ._deep import Model3D as Model3D
from ._deep import MorphWeights as MorphWeights
from ._deep import Transform3D as Transform3D
from ._flat import Camera2D as Camera2D
from ._flat import Position2D as Position2D
from ._flat import Rotation2D as Rotation2D
from ._flat import Scale2D as Scale2D
from ._flat import Sprite as Sprite
from ._flat import Velocity2D as Velocity2D
from ._flat import WorldText as WorldText
from ._flat import WorldTransform as WorldTransform
from ._playing import AnimationMachine as AnimationMachine
from ._playing import Animator as Animator
from ._playing import AudioEmitter as AudioEmitter
from ._playing import OnAnimation as OnAnimation
from ._playing import OnModAnimation as OnModAnimation
from ._playing import SkeletalAnimator as SkeletalAnimator
from ._world import Collider2D as Collider2D
from ._world import MapObject as MapObject
from ._world import OnCollision2D as OnCollision2D
from ._world import OnCollisionEnd2D as OnCollisionEnd2D
from ._world import OnSceneReturned as OnSceneReturned
from ._world import RigidBody2D as RigidBody2D
from ._world import TileMap as TileMap
