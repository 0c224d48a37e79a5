"""Random values of every type of field come back from the engine as they went in."""

import enum
import random
import struct
from typing import Annotated

import caffeine as cf
from caffeine import Capacity, Length, Mut, Query
from checking import check


class Mood(enum.Enum):
    CALM = 5
    VERY_CROSS = 9


@cf.record
class Slot:
    mood: Mood
    weight: cf.f64
    name: Annotated[str, Capacity(5)]


@cf.component
class Nested:
    """Its rows are converted whole."""

    byte: cf.u8
    best: Slot
    slots: Annotated[list[Slot], Capacity(3)]
    grid: Annotated[list[Annotated[list[cf.i16], Length(3)]], Capacity(2)]
    turns: Annotated[list[cf.Quat], Capacity(2)]
    flags: Annotated[list[bool], Length(5)]
    place: cf.Vec2


@cf.component
class Wide:
    """Its rows read a field when it is asked for."""

    flag: bool
    long: cf.i64
    huge: cf.u64
    single: float
    mood: Mood
    text: str
    tint: cf.Color
    box: cf.Rect
    wide: cf.Vec4
    friend: cf.Entity
    picture: cf.Asset


@cf.component
class Floats:
    """Its column is packed in one call."""

    deep: cf.Vec3
    single: float
    flat: cf.Vec2


@cf.component
class Padded:
    small: cf.i8
    count: cf.u32
    word: cf.u16


def single():
    value = random.choice([0.0, float("inf"), random.gauss() * 10 ** random.randint(-30, 30)])
    return struct.unpack("f", struct.pack("f", value))[0]


def floats(cls):
    return cls(*(single() for _ in cls._fields))


def whole(least, most):
    return random.choice([least, most, random.randint(least, most)])


def text(most):
    return "".join(random.choices("aé€🎮", k=random.randint(0, most))).encode()[:most].decode(errors="ignore")


def some(make, most):
    return [make() for _ in range(random.randint(0, most))]


def slot():
    return Slot(random.choice(list(Mood)), random.gauss(), text(5))


def values():
    grid = some(lambda: [whole(-(2**15), 2**15 - 1) for _ in range(3)], 2)
    turns, flags = some(lambda: floats(cf.Quat), 2), random.choices([False, True], k=5)
    numbers = random.random() < 0.5, whole(-(2**63), 2**63 - 1), whole(0, 2**64 - 1), single()
    vectors, handles = map(floats, (cf.Color, cf.Rect, cf.Vec4)), (cf.Entity(whole(0, 2**64 - 1)), cf.Asset.NONE)
    return (
        Nested(whole(0, 255), slot(), some(slot, 3), grid, turns, flags, floats(cf.Vec2)),
        Wide(*numbers, random.choice(list(Mood)), text(64), *vectors, *handles),
        Floats(floats(cf.Vec3), single(), floats(cf.Vec2)),
        Padded(whole(-128, 127), whole(0, 2**32 - 1), whole(0, 2**16 - 1)),
    )


expected = {}


@check(tick=0)
def spawned_values_come_back():
    # Batches of one row, of a few and of many each take another way.
    for count, tags in (1, [cf.Particle()]), (4, [cf.Projectile()]), (150, []):
        for _ in range(count):
            given = values()
            entity = cf.spawn(*given, *tags)
            assert tuple(entity[type(it)] for it in given) == given
            expected[entity] = given


@check(tick=1)
def rows_hold_them_and_take_others(rows: Query[tuple[cf.Entity, Mut[Nested], Mut[Wide], Mut[Floats], Mut[Padded]]]):
    assert len(rows) == len(expected)
    for entity, *row in rows:
        assert tuple(row) == expected[entity]
        expected[entity] = values()
        for ours, new in zip(row, expected[entity], strict=True):
            for name in new.__match_args__:
                setattr(ours, name, getattr(new, name))


@check(tick=2)
def those_were_written(rows: Query[tuple[cf.Entity, Nested, Wide, Floats, Padded]]):
    assert {entity: tuple(row) for entity, *row in rows} == expected
    for entity, given in expected.items():
        assert tuple(entity[type(it)] for it in given) == given


@check()
def a_long_text_is_cut_between_letters():
    assert cf.spawn(cf.Name("a" + "é" * 40))[cf.Name].value == "a" + "é" * 31
