"""Views of the types of frost 0.1.0, from `caffeine types`.

Delete what the mod has no use for: it then goes on working when that changes.

Its systems, by priority:
- 75: frost.spread
- 160: frost.hold
"""

# ruff: noqa
# fmt: off
import enum
from typing import Annotated

import caffeine as cf


@cf.event(view="frost.Frozen")
class Frozen:
    enemy: cf.Entity = cf.Entity.NONE
    at: cf.Vec2 = cf.Vec2(0.0, 0.0)
