"""Write Caffeine games and mods in Python.

State goes in components and resources, which the engine keeps through every swap. Systems are plain functions whose type
hints say what they need:

    @component
    class Spin:
        speed: float = 2.0

    @system
    def spin(coins: Query[tuple[Mut[Rotation2D], Spin]], time: Time) -> None:
        for rotation, spin in coins:
            rotation.angle += spin.speed * time.dt

An exception undoes the whole call, and is logged with its file and line. This package works only inside a guest.
"""

from . import animation as animation
from . import assets as assets
from . import audio as audio
from . import camera as camera
from . import draw as draw
from . import game as game
from . import input as input
from . import log as log
from . import math as math
from . import models as models
from . import mods as mods
from . import physics as physics
from . import priority as priority
from . import profiler as profiler
from . import random as random
from . import saves as saves
from . import scenes as scenes
from . import store as store
from . import text as text
from . import tiles as tiles
from . import ui as ui
from ._asset import Asset as Asset
from ._bridge import EngineError as EngineError
from ._classes import field as field
from ._color import Color as Color
from ._data_file import DataFile as DataFile
from ._decorators import component as component
from ._decorators import data as data
from ._decorators import event as event
from ._decorators import record as record
from ._decorators import resource as resource
from ._decorators import state as state
from ._engine_types import *  # noqa: F403
from ._entity import Entity as Entity
from ._entity import entity_count as entity_count
from ._entity import find as find
from ._entity import named as named
from ._entity import spawn as spawn
from ._events import Events as Events
from ._events import publish as publish
from ._hints import Capacity as Capacity
from ._hints import Length as Length
from ._hints import Mut as Mut
from ._hints import Single as Single
from ._hints import With as With
from ._hints import Without as Without
from ._hints import f32 as f32
from ._hints import f64 as f64
from ._hints import i8 as i8
from ._hints import i16 as i16
from ._hints import i32 as i32
from ._hints import i64 as i64
from ._hints import u8 as u8
from ._hints import u16 as u16
from ._hints import u32 as u32
from ._hints import u64 as u64
from ._prefab import Prefab as Prefab
from ._prefab import spawn_prefab as spawn_prefab
from ._query import Query as Query
from ._rect import Rect as Rect
from ._resources import get_resource as get_resource
from ._resources import set_resource as set_resource
from ._resources import time as time
from ._resume import ResumeReason as ResumeReason
from ._rotations import Mat4 as Mat4
from ._rotations import Quat as Quat
from ._systems import on_first_tick as on_first_tick
from ._systems import on_resume as on_resume
from ._systems import on_start as on_start
from ._systems import on_stop as on_stop
from ._systems import order as order
from ._systems import system as system
from ._timer import Timer as Timer
from ._vectors import Vec2 as Vec2
from ._vectors import Vec3 as Vec3
from ._vectors import Vec4 as Vec4
