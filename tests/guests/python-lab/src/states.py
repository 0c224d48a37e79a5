"""What `save` writes comes back as it was, whatever the hints say, or `save` names the field."""

import dataclasses
import random
from collections import Counter, OrderedDict, defaultdict, deque
from typing import Any

import caffeine as cf
from caffeine import _msgpack, _state
from checking import check, raises
from codecs_of_values import Cell, Rest, Size, WalkTo


@cf.data
class Link:
    next: Link | None = None


@cf.data
class Heavy(Link):
    tons: int = 0


@dataclasses.dataclass
class Loose:
    n: int = 0


@cf.state
class Notes:
    target: cf.Entity = cf.Entity.NONE
    n: int = 0
    best: float = 0.0
    place: cf.Vec2 = cf.Vec2(0.0, 0.0)
    link: Link = Link()
    anything: Any = None
    either: Size | cf.Entity | str = ""
    plan: list[WalkTo | Rest] = []
    maybe: tuple[WalkTo | Rest, int] | None = None
    by_plan: dict[WalkTo | Rest, set[WalkTo | Rest]] = {}
    trail: deque[int] = deque(maxlen=2)
    hp: defaultdict[int, int] = defaultdict(lambda: 100)
    by: dict[int, int] = cf.field(default_factory=lambda: defaultdict(int))
    grid: dict[int, dict[int, int]] = cf.field(default_factory=lambda: defaultdict(lambda: defaultdict(lambda: 7)))
    options: defaultdict[str, int | None] = defaultdict(None)


def seven():
    return 7


def key():
    scalars = [None, True, 3, 0.5, "rest", b"a", cf.Entity(9), Size.VERY_BIG, cf.Vec2(1.0, 2.0), cf.Color.RED]
    return random.choice([*scalars, (1, (2, cf.Asset(4))), Cell(1, None), WalkTo((1, 2)), frozenset({Size.SMALL})])


def value(depth):
    if not depth or random.random() < 0.4:
        return random.choice([key(), key(), Rest(), Heavy(Link(), 0.5), Loose(None), bytearray(2), cf.Timer(1)])
    items = [value(depth - 1) for _ in range(random.randrange(3))]
    entries = {key(): item for item in items}
    maps = [entries, OrderedDict(entries), defaultdict(random.choice([None, list, seven, Link]), entries)]
    return random.choice([items, tuple(items), deque(items, random.choice([None, 5])), {key()}, Counter("ab"), *maps])


def reload():
    assert _state.restore(_state.save(), has_started=random.random() < 0.5) is None
    return _state.home_of(Notes).value


@check()
def containers_are_rebuilt_after_their_defaults(notes: Notes):
    notes.trail += [1, 2]
    notes.grid[1][2] += 1
    notes = reload()
    notes.trail.append(3)
    assert (list(notes.trail), notes.hp[5], notes.by[5]) == ([2, 3], 100, 0)
    assert (notes.grid[1][2], notes.grid[1][3], notes.grid[4][4]) == (8, 7, 7)


@check()
def values_that_fit_need_no_notes():
    assert b"#python" not in _msgpack.pack(Notes(plan=[Rest()], link=Link(Link())), _state._shapes.simplify)


@check()
def any_value_in_any_field_comes_back(notes: Notes):
    for _ in range(40):
        for it in dataclasses.fields(notes):
            setattr(notes, it.name, value(3))
        before, notes = repr(notes), reload()
        assert repr(notes) == before, (notes, before)


@check()
def so_does_the_deepest_that_can_be_saved(notes: Notes):
    notes.link = None
    with raises(TypeError, "`Notes.link`", "nested too deeply"):
        while True:
            for _ in range(50):
                notes.link = Link(notes.link)
            notes = reload()
    notes.link = None


@check()
def the_rest_is_refused_by_name(notes: Notes):
    class Local(Link):
        pass

    loose = Loose()
    loose.extra = 1
    cases = [
        (seven, "`function` cannot be saved"),
        (2**64, "more than 64 bits"),
        (cf.Vec2(None, 1), "must be numbers"),
        (defaultdict(lambda: 1), "the factory"),
        ({"small": 1, Size.SMALL: 2}, "two keys"),
        ([Local()], "not defined at the top of a module"),
        (loose, "`Loose.extra` is no field"),
    ]
    for notes.n, cause in cases:
        with raises(TypeError, "the private state `Notes.n`", cause):
            _state.save()
    _state.home_of(Notes).value = Notes()
