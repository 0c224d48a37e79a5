"""Changes that reach one value in two ways are both kept, or are an error."""

import caffeine as cf
from caffeine import Entity, Mut, Query, With, _kept
from caffeine._call import now
from checking import check, raises


@cf.component
class Ball:
    n: int = 0
    m: int = 0


@cf.component
class Fuse:
    timer: cf.Timer = cf.Timer.once(9)


@cf.component
class Few:
    pass


@cf.resource
class Purse:
    coins: int = 0
    gems: int = 0
    timer: cf.Timer = cf.Timer()


@cf.resource(view="lab.Purse")
class Gems:
    gems: int = 0


MANY = 20
type Balls = Query[Mut[Ball]]


@cf.on_start
def fill():
    for index in range(MANY):
        cf.spawn(Ball(), Fuse(), cf.Sprite(visible=False), *[Few()] * (index < 3))


def at_the_end(kind, *words):
    """What would end the call is raised here."""
    with raises(kind, *words):
        now.finish()
    now.endings.clear()
    _kept.read.groups.clear()
    now.finish()


@check()
def pairs_of_few(balls: Query[Mut[Ball], With[Few]]):
    for one in list(balls):
        one.m += 100
        for other in balls:
            other.m += 1


@check()
def pairs_of_many(rows: Query[tuple[Mut[Ball], Mut[cf.Sprite]]]):
    assert [ball.m for ball, _ in rows if ball.m] == [103] * 3
    first, wide = rows.first()
    first.n += 1
    wide.layer += 1
    for ball, sprite in list(rows):
        ball.n += 100
        sprite.layer += 100
        for other, its in list(rows) if ball is first else rows:
            other.n += 1
            its.layer += 1
    rows.first()[0].n -= 1
    wide.layer -= 1


@check()
def a_part_outlasts_its_row(fuses: Query[Mut[Fuse]]):
    for timer in [fuse.timer for fuse in fuses]:
        timer.advance(1)
        for fuse in fuses:
            fuse.timer.duration += 1


@check()
def all_that_has_landed(rows: Query[tuple[Ball, cf.Sprite, Fuse]]):
    found = [(ball.n, sprite.layer, fuse.timer.elapsed, fuse.timer.duration) for ball, sprite, fuse in rows]
    assert found == [(100 + MANY, 100 + MANY, 1, 9 + MANY)] * MANY, found


@check()
def two_ways_change_two_fields(rows: Query[tuple[Entity, Mut[Ball]]], others: Balls):
    kept = list(rows)
    for entity, ball in kept:
        ball.n = 1
        entity.set(ball)
        ball.n = 100 + MANY
    assert sum(1 for _ in rows) == MANY
    for _, ball in kept:
        ball.n = 7
    for ball in others:
        ball.m = 8
    assert [(ball.n, ball.m) for _, ball in rows] == [(7, 8)] * MANY


@check()
def two_ways_change_one_field(balls: Balls, others: Balls):
    assert list(others) == [Ball(7, 8)] * MANY
    balls.first().n += 1
    for ball in others:
        ball.n += 1
    at_the_end(RuntimeError, "`Ball.n` was changed in two copies")


@check()
def rows_that_are_only_read(balls: Query[Ball], sprites: Query[cf.Sprite, With[Ball]], fuses: Query[Fuse]):
    for pick in Query.first, lambda all: next(iter(list(all))), lambda all: min(all, key=id):
        pick(balls).n += 1
        at_the_end(TypeError, "`Ball.n` was changed", "`Mut[Ball]`")
        pick(sprites).layer += 1
        at_the_end(TypeError, "`Sprite.layer` was changed")
    [fuse.timer for fuse in fuses][4].advance(1)
    at_the_end(TypeError, "`Fuse.timer` was changed")


@check()
def those_do_not_pile_up(balls: Query[Ball]):
    ball = balls.first()
    for _ in range(600):
        list(balls)
    assert len(_kept.read.groups) < 300
    ball.n += 1
    at_the_end(TypeError, "`Ball.n` was changed")


def earn(coins):
    purse = cf.get_resource(Purse)
    purse.coins += coins
    purse.timer.duration = 5
    cf.set_resource(purse)


@check()
def a_helper_changes_a_parameter(purse: Purse):
    timer = purse.timer
    purse.coins += 1
    earn(10)
    purse.coins += 100
    timer.restart()
    cf.set_resource(Gems(3))


@check()
def the_resource_has_it_all(purse: Purse):
    assert purse == Purse(111, 3, cf.Timer.once(5)), purse
    purse.gems += 1
    cf.set_resource(Gems(9))
    at_the_end(RuntimeError, "`Purse.gems` was changed in two copies")
