"""The same in each language, written as its manual recommends. The benchmark edits the two constants."""

import caffeine as cf
from caffeine import Mut, Query, Vec2

EDITION = 1
IDLE = 0


@cf.component
class Body:
    position: Vec2 = Vec2.ZERO


@cf.component
class Motion:
    velocity: Vec2 = Vec2.ZERO


@cf.on_resume
def announce() -> None:
    print(f"edition {EDITION} runs")


@cf.system
def advance(bodies: Query[tuple[Mut[Body], Motion]], time: cf.Time) -> None:
    dt = time.dt
    for body, motion in bodies:
        body.position += motion.velocity * dt


for index in range(IDLE):
    cf.system(lambda: None, name=f"idle{index}")
