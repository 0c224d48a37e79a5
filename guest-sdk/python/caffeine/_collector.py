"""Keeps the cyclic collector's pauses short, and cycles from piling up.

Python collects in increments, as objects are made. That would take long to get to a few cycles that hold much memory, so
a small heap is also collected whole at each checkpoint.
"""

import gc

SMALL_HEAP = 20_000
"""Objects that can hold others. Collecting so many takes about 2 ms."""
PATIENCE = 30
"""The checkpoints after which a large heap is counted again."""

_wait = 0


def leave_alone() -> None:
    """What modules have made stays for good, so the collector need never look at it."""
    gc.collect()
    gc.freeze()


def at_checkpoint() -> None:
    global _wait
    if _wait:
        _wait -= 1
    elif len(gc.get_objects()) < SMALL_HEAP:
        gc.collect()
    else:
        _wait = PATIENCE
