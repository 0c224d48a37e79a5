"""Types, entities, queries, events, physics, tiles and chance."""

import dataclasses
import enum
from typing import Annotated

import caffeine as cf
from caffeine import Entity, Events, Mut, Name, Position2D, Query, Vec2, Vec3, With, Without, named, spawn
from notes import is_refused, note, sure


class Mood(enum.Enum):
    CALM = enum.auto()
    VERY_CROSS = enum.auto()


@cf.record
class Slot:
    count: cf.u8 = 1
    weight: float = 0.25


@cf.component
class Sample:
    """Every type of field."""

    flag: bool = False
    small: cf.i8 = 0
    byte: cf.u8 = 0
    short: cf.i16 = 0
    word: cf.u16 = 0
    whole: int = cf.field(default=0, name="int")
    count: cf.u32 = 0
    long: cf.i64 = 0
    huge: cf.u64 = 0
    single: float = 0.0
    precise: cf.f64 = 0.0
    flat: Vec2 = Vec2.ZERO
    deep: Vec3 = Vec3.ZERO
    wide: cf.Vec4 = cf.Vec4()
    turn: cf.Quat = cf.Quat.IDENTITY
    tint: cf.Color = cf.Color.TRANSPARENT
    friend: Entity = Entity.NONE
    picture: cf.Asset = cf.Asset.NONE
    mood: Mood = Mood.CALM
    motto: Annotated[str, cf.Capacity(16)] = ""
    best: Slot = Slot()
    trio: Annotated[list[cf.u16], cf.Length(3)] = [0, 0, 0]
    slots: Annotated[list[Slot], cf.Capacity(4)] = []


@cf.component
class Mote:
    speed: float = 2.0
    age: cf.u32 = 0


@cf.component
class Heavy:
    mass: float = 0.0


@cf.component(view="Position2D")
class Height:
    y: float


@cf.resource
class Totals:
    heard: Annotated[list[int], cf.Capacity(8)] = []
    light: cf.u32 = 0


@cf.event
class Ping:
    strength: int


def add(scene: str) -> None:
    cf.system(drift, scenes=scene)
    cf.system(age, scenes=scene, parallel=True)
    cf.system(listen, scenes=scene, after="muffle")
    cf.system(muffle, scenes=scene, before="drift")


def drift(
    motes: Query[tuple[Mut[Height], Mote, Heavy | None]],
    light: Query[Entity, With[Mote], Without[Heavy]],
    totals: Totals,
) -> None:
    for height, mote, heavy in motes:
        height.y += mote.speed - (heavy.mass if heavy else 0)
    totals.light += sum(entity.is_alive() for entity in light)


def age(motes: Query[Mut[Mote]]) -> None:
    for mote in motes:
        mote.age += 1


def muffle(pings: Events[Ping]) -> None:
    for ping in pings.intercept():
        if ping.strength == 2:
            pings.cancel(ping)
        else:
            ping.strength *= 10


def listen(pings: Events[Ping], totals: Totals) -> None:
    """It hears the first pings, and none after them."""
    totals.heard += [ping.strength for ping in pings]
    if pings:
        pings.unsubscribe()


def events() -> None:
    cf.publish(Ping(1))
    cf.publish(Ping(2))
    cf.publish(Ping(3), priority=5)


def entities() -> None:
    note("entities.count", cf.entity_count(), cf.find("Nobody") is None)
    old = named("Sample")[Sample]
    note("sample", old.small, old.motto, old.mood == Mood.VERY_CROSS, old.friend == named("Wall"))
    note("sample.slots", len(old.slots), old.slots[1].count, old.slots[0].weight, old.best.weight)
    new = dataclasses.replace(
        old,
        flag=True,
        byte=255,
        short=-300,
        word=60_000,
        whole=-2_000_000_000,
        count=4_000_000_000,
        long=-(1 << 62) - 1,
        huge=2**64 - 1,
        single=0.1,
        precise=0.1,
        flat=Vec2(1, 2) + Vec2(3, 4) * 2,
        deep=Vec3(1, 0, 0).cross(Vec3(0, 2, 0)),
        wide=cf.Vec4(1, 2, 3, 4),
        turn=cf.Quat(0, 1, 0, 0),
        tint=cf.Color(1, 0.5, 0.25, 0.75),
        motto="a motto that is too long",
        best=Slot(count=9, weight=2),
        trio=[1, 2, 3],
    )
    spawn(Name("Copy"), new)

    first = spawn(Name("First"), Position2D(1, 0), Mote())
    second = spawn(Name("Second"), Position2D(2, 0), Mote(speed=4, age=10), cf.Enemy())
    second.insert(Heavy(0.5))
    second.remove(cf.Enemy)
    note("entities.set", first.set(Position2D(-1, 8)), first.set(Heavy(1)))
    note("entities.has", second.has(Heavy), second.has(cf.Enemy), first.get(Heavy) is None)
    doomed = spawn(Position2D())
    doomed.despawn()
    note("entities.alive", first.is_alive(), doomed.is_alive())
    cf.spawn_prefab("spark.json", at=(5, 6))
    cf.scenes.set_time_scale(0.5)


def hierarchy() -> None:
    top = spawn(Name("Top"), Position2D(10, 20))
    child = spawn(Name("Child"), Position2D(1, 2), cf.Parent(top))
    guest = spawn(Name("Guest"), Position2D(15, 15))
    guest.set_parent(top, in_place=True)
    note("hierarchy", child.parent() == top, len(top.children()), is_refused(lambda: top.set_parent(child)))
    note("hierarchy.places", child.world_transform().position(), sure(guest.position()))


def physics() -> None:
    start = Vec2(400, 300)
    hit = sure(cf.physics.raycast(start, Vec2.X, 500))
    note("physics.ray", hit.entity == named("Wall"), hit.point, hit.normal, hit.distance)
    note("physics.miss", cf.physics.raycast(start, Vec2.Y, 500) is None)
    note("physics.overlaps", len(cf.physics.overlap_circle(start, 95)), len(cf.physics.overlap_box(start, (400, 2))))
    near = sure(cf.physics.nearest((570, 300), 100))
    note("physics.nearest", near.entity == named("Ball"), near.position, near.distance)
    cf.physics.set_gravity((0, -50))
    cf.publish(Ping(4))


def tiles() -> None:
    level = cf.tiles.Map(named("Level"))
    info, ground, rock = level.info(), level.layer("Ground"), level.tile("rock")
    note("tiles.map", info.cell_size, len(info.layers), info.properties["par"])
    tile = sure(level.tile_info(rock))
    note("tiles.tile", rock, tile.class_, tile.properties["hardness"])
    ground[0, 0] = rock
    note("tiles.cells", ground[1, 1], "+".join(map(str, ground.read((0, 0), (3, 1)))), ground.center_of((1, 1)))
    door = sure(named("Door")[cf.MapObject].info())
    note("tiles.object", door.name, door.layer, door.shape)


def dice() -> None:
    note("random", cf.random.bits(), cf.random.int(1, 6), cf.random.int(-1000, 1000), cf.random.float())
