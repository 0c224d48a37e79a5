"""Mistakes raise exceptions that name the cause."""

from typing import Annotated

import caffeine as cf
from caffeine import Mut, Query
from checking import check, raises


@cf.component
class Bag:
    coins: cf.u8 = 0
    keys: Annotated[list[int], cf.Capacity(2)] = []
    owner: cf.Entity = cf.Entity.NONE
    timer: cf.Timer = cf.Timer()


@cf.on_start
def fill():
    cf.spawn(Bag())


@check()
def values_that_do_not_fit():
    with raises(ValueError, "`Bag.coins` must be a whole number from 0 to 255, not 256"):
        cf.spawn(Bag(coins=256))
    with raises(ValueError, "`Bag.keys` must be a list of up to 2 items"):
        cf.spawn(Bag(keys=[1, 2, 3]))
    with raises(ValueError, "`Bag.owner` must be an `Entity`, or `Entity.NONE`, not None"):
        cf.spawn(Bag(owner=None))
    with raises(ValueError, "in `Bag.timer`, `Timer.duration` must be a number"):
        cf.spawn(Bag(timer=cf.Timer("long")))
    with raises(AttributeError, "conis"):
        Bag().conis = 1


@check()
def classes_in_the_wrong_role():
    with raises(TypeError, "not its class; add `()`"):
        cf.spawn(cf.Player)
    with raises(TypeError, "`Time` is no component"):
        cf.spawn(cf.Time())
    with raises(TypeError, "`Bag` is no event"):
        cf.publish(Bag())
    with raises(LookupError, "has no `Bag`"):
        cf.spawn()[Bag]
    with raises(RuntimeError, "`Tardy` is declared too late"):
        import deep.tardy  # noqa: F401


@check()
def arguments_that_the_engine_cannot_take():
    with raises(TypeError, "expected a string, not 5"):
        cf.assets.load(5)
    with raises(TypeError, "expected a number, not 'far'"):
        cf.physics.raycast((0, 0), (1, 0), "far")
    with raises(ValueError, "from 0 to 4294967295, not -1"):
        cf.physics.raycast((0, 0), (1, 0), 1, mask=-1)
    with raises(TypeError, "expected an entity", "None"):
        cf.ui.focus(None)
    with raises(UnicodeEncodeError):
        cf.find("\ud800")
    with raises(cf.EngineError, "Jmup", "Jump"):
        cf.input.action("Jmup")
    with raises(TypeError, "no option `colour`"):
        cf.ui.label("a", colour=cf.Color.RED)


@check()
def values_that_cannot_be_stored():
    ring = []
    ring.append(ring)
    with raises(ValueError, "holds itself"):
        cf.store.session.set("ring", ring)
    with raises(TypeError, "`function` cannot be saved"):
        cf.store.session.set("code", fill)


@check()
def walks_that_would_lose_a_change(readers: Query[Bag], writers: Query[Mut[Bag]]):
    with raises(TypeError, "`Bag.timer` was changed, but the query only reads it; ask for `Mut[Bag]`"):
        for bag in readers:
            bag.timer.restart()
    for _ in writers:
        with raises(RuntimeError, "inside its own walk"):
            writers.first()
