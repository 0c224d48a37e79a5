"""Stored values and data files."""

import collections
import dataclasses
import enum
import random
from typing import NamedTuple

import caffeine as cf
from caffeine import _msgpack, _values
from checking import check, raises

store = cf.store.session


class Size(enum.Enum):
    SMALL = enum.auto()
    VERY_BIG = enum.auto()


@dataclasses.dataclass(frozen=True)
class WalkTo:
    place: cf.Vec2


@cf.data
class Rest:
    pass


class Cell(NamedTuple):
    x: int
    y: int


@cf.data
class Tree:
    size: Size = Size.SMALL
    tint: cf.Color = cf.Color.RED
    plan: list[WalkTo | Rest] = []
    owner: cf.Entity | None = None
    seen: set[Cell] = set()
    costs: dict[tuple[int, str], float] = {}
    counts: collections.Counter[str] = collections.Counter()
    blob: bytes = b""
    branches: list[Tree] = []


def length():
    return random.choice([0, 1, 15, 16, 31, 32, 255, 256, random.randint(0, 40)])


def whole():
    return random.choice([-1, 1]) * 2 ** random.randint(0, 62) + random.randint(-1, 1)


def tree(depth):
    return Tree(
        random.choice(list(Size)),
        cf.Color(random.random()),
        [random.choice([Rest(), WalkTo(cf.Vec2(random.gauss(), 1.0))]) for _ in range(length() % 20)],
        random.choice([None, cf.Entity(2**64 - 1)]),
        {Cell(whole(), whole()) for _ in range(length() % 20)},
        {(whole(), "é" * length()): random.gauss() for _ in range(length() % 20)},
        collections.Counter(random.choices("abc", k=5)),
        random.randbytes(length()),
        [tree(depth - 1) for _ in range(depth)],
    )


@check()
def random_values_come_back():
    for _ in range(25):
        value = tree(2)
        store.set("tree", value)
        assert store.get("tree", Tree) == value
    for value in "a" * 65_536, [0] * 65_536, b"a" * 65_535:
        store.set("long", value)
        assert store.get("long", type(value)) == value


@check()
def the_bytes_are_those_of_the_contract():
    known = [
        (127, "7f"),
        (128, "cc80"),
        (-32, "e0"),
        (-33, "d0df"),
        (-129, "d1ff7f"),
        (65_536, "ce00010000"),
        (cf.Entity(2**64 - 1), "cf" + "ff" * 8),
        ([True, None, "é"], "93c3c0a2c3a9"),
        (Size.VERY_BIG, "a8" + b"very_big".hex()),
        (cf.Vec2(1.0, -2.0), "92cb3ff0000000000000cbc000000000000000"),
        (cf.Color(1, 0, 0, 1), "84a17201a16700a16200a16101"),
    ]
    for value, expected in known:
        assert _values.encode(value).hex() == expected, value
    plan = _msgpack.unpack(_values.encode(Tree(plan=[Rest(), WalkTo(cf.Vec2(1, 2))])))["plan"]
    assert plan == ["rest", {"walk_to": {"place": [1, 2]}}]
    assert _msgpack.unpack(bytes.fromhex("ca3fc00000")) == 1.5


@check()
def damaged_bytes_give_a_value_or_none():
    data, results = _values.encode(tree(0)), []
    for _ in range(100):
        damaged = bytearray(data[: random.choice([len(data), random.randrange(1, len(data))])])
        damaged[random.randrange(len(damaged))] = random.randrange(256)
        results.append(_values.decode(bytes(damaged), Tree, "a damaged value"))
    assert None in results
    assert all(it is None or isinstance(it, Tree) for it in results)


@check()
def a_value_of_another_type_counts_as_none():
    store.set("word", "seven")
    assert (store.get("word", int), store.get("word", int, 7), "word" in store) == (None, 7, True)


@cf.data
class Look:
    tint: cf.Color
    icon: cf.Asset
    sizes: dict[int, cf.Vec2]
    note: str = ""


@check()
def data_files_are_written_as_scenes_are():
    look = cf.assets.read_json("good.json", Look)
    assert look == Look(cf.Color.hex(0xFF8800), cf.assets.load("missing.png"), {3: cf.Vec2(1, 2)}, "a,] // b")
    with raises(ValueError, "typo.json: there is no field `ntoe`"):
        cf.DataFile("typo.json", Look).get()
    with raises(ValueError, "good.json: `['sizes']`: expected a text"):
        cf.assets.read_json("good.json", dict[str, str])
    with raises(ValueError, "caffeine.toml", "line 1 column 2"):
        cf.assets.read_json("caffeine.toml", object)
