"""Calls into the engine leave nothing behind, whatever crosses."""

import contextlib
import gc

import caffeine as cf
from checking import check

CALLS = 20_000


def end_of_heap():
    """No gap holds this much, so it goes at the end."""
    gc.collect()
    return id(bytes(16_000_000))


def refused():
    with contextlib.suppress(cf.EngineError):
        cf.assets.load("../outside")


@check(tick=0)
def the_heap_does_not_grow(nothing: cf.Query[cf.Enemy]):
    entity, name = cf.spawn(cf.Name()), cf.Name("a")
    gone = cf.Entity(entity + 10**6)
    calls = {
        "bytes in": lambda: gone.insert(name),
        "no bytes in": lambda: cf.store.session.set("nothing", None),
        "bytes out": lambda: entity.get(cf.Name),
        "texts": cf.scenes.stack,
        "an empty list": lambda: len(nothing),
        "an error": refused,
    }
    for what, call in calls.items():
        before = end_of_heap()
        for _ in range(CALLS):
            call()
        assert end_of_heap() - before < CALLS, what
