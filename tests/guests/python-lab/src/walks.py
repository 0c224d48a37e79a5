"""No change to a row is lost, however a query is walked."""

import copy
import random

import caffeine as cf
from caffeine import Entity, Mut, Query, Single, With
from checking import check, raises

COUNT = 5000
"""More than a batch."""


@cf.component
class Counter:
    number: int = 0
    hits: int = 0


@cf.component
class Chief:
    orders: int = 0


@cf.component
class Nobody:
    pass


hits = [0] * COUNT
kept = []


@cf.on_start
def fill():
    for number in range(COUNT):
        cf.spawn(Counter(number), *([cf.Sprite(visible=False)] if number % 100 == 0 else []))
    cf.spawn(Chief())


def hit(counter):
    counter.hits += 1
    hits[counter.number] += 1


@check()
def rows_are_changed_in_every_way(counters: Query[Mut[Counter]], readers: Query[Counter]):
    for _ in range(3):
        stop = random.randrange(COUNT)
        for counter in counters:
            hit(counter)
            if counter.number == stop:
                break
    assert sum(it.hits for it in readers) == sum(hits)
    # These are changed after their walks have ended.
    for counter in random.sample(sorted(counters, key=lambda it: -it.number), 50):
        hit(counter)


@check()
def a_row_from_first_is_changed(counters: Query[Mut[Counter]]):
    hit(counters.first())


@check()
def a_walk_is_left_unfinished(counters: Query[Mut[Counter]]):
    kept.append(iter(counters))
    hit(next(kept[0]))
    kept.append(counters)


@check()
def the_engine_has_it_all(counters: Query[Counter]):
    assert [it.hits for it in sorted(counters, key=lambda it: it.number)] == hits
    with raises(RuntimeError, "kept after its call ended"):
        next(kept[0])
    with raises(RuntimeError, "outside its system"):
        len(kept[1])


@check()
def held_rows_are_not_reused(counters: Query[Counter]):
    some = [it for it in counters if it.number % 7 == 0]
    assert sum(1 for _ in counters) == COUNT
    assert sorted(it.number for it in some) == list(range(0, COUNT, 7))


@check()
def a_late_change_leaves_other_fields_alone(sprites: Query[tuple[Entity, Mut[cf.Sprite]], With[Counter]]):
    rows = list(sprites)
    for entity, sprite in rows:
        with entity.update(cf.Sprite) as own:
            own.layer = 4
        sprite.tint = cf.Color.RED
        copy.copy(sprite).flip_x = True
    assert isinstance(rows[0][1], cf.Sprite)


@check()
def that_has_landed(rows: Query[tuple[Counter, cf.Sprite | None]]):
    sprites = [sprite for _, sprite in rows if sprite]
    assert sprites == [cf.Sprite(visible=False, layer=4, tint=cf.Color.RED)] * (COUNT // 100)


@check()
def singles_are_rows(chief: Single[tuple[Entity, Mut[Chief]]], nobody: Single[Nobody] | None):
    entity, own = chief
    own.orders += 1
    assert nobody is None
    with raises(cf.EngineError, "Chief"):
        entity.get(Chief)


@check()
def that_one_was_written(chief: Single[Chief]):
    assert chief.orders == 1


@cf.system
def is_passed_over(_: Single[Entity, With[Nobody]]):
    raise AssertionError
