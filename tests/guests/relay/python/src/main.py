"""One runner of a relay that is swapped from language to language. Each lays the baton's fields out in another order."""

import enum
from typing import Annotated

import caffeine as cf

RUNNER = "python"


class Grip(enum.Enum):
    LOOSE = enum.auto()
    VERY_FIRM = enum.auto()


@cf.component
class Baton:
    grip: Grip
    splits: Annotated[list[cf.f64], cf.Capacity(4)]
    engraving: Annotated[str, cf.Capacity(16)]
    place: cf.Vec2
    owner: cf.Entity
    ticks: cf.u32
    serial: cf.u64


@cf.resource
class Board:
    runners: str = ""


@cf.state
class Race:
    runners: list[str] = []


@cf.on_start
@cf.on_resume
def sign(race: Race, board: Board) -> None:
    race.runners.append(RUNNER)
    board.runners = " ".join(race.runners)


@cf.system
def carry(batons: cf.Query[cf.Mut[Baton]]) -> None:
    for baton in batons:
        baton.ticks += 1
        baton.place += (0.5, -1.0)
