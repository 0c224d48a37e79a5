"""Views of the types of survivors 0.1.0, from `caffeine types`.

Delete what the mod has no use for: it then goes on working when that changes.

Its systems, by priority:
- 75: survivors.walk
- 75: survivors.recover
- 75: survivors.steer
- 75: survivors.bite
- 75: survivors.trigger
- 75: survivors.launch
- 75: survivors.fly
- 75: survivors.strike
- 75: survivors.attract
- 75: survivors.collect
- 75: survivors.choose
- 75: survivors.float
- 75: survivors.show_health
- 75: survivors.frame
- 75: survivors.show_inventory
- 75: survivors.dim_idle_slots
- 75: survivors.fade_banner
- 75: survivors.pause
- 75: survivors.answer
- 75: survivors.switch_mods
- 75: survivors.describe_mods
- 75: survivors.report_failures
- 75: survivors.change_volume
- 75: survivors.back_out
- 75: survivors.leave_once_saved
- 75: survivors.withdraw_warning
- 85: survivors.advance
- 85: survivors.land
- 85: survivors.leave
- 85: survivors.show
- 85: survivors.offer
- 85: survivors.judge
"""

# ruff: noqa
# fmt: off
import enum
from typing import Annotated

import caffeine as cf


@cf.component(view="survivors.Health")
class Health:
    points: float = 0.0
    max: float = 0.0


@cf.event(view="survivors.Woken")
class Woken:
    """An enemy has lost its last health, and is gone."""

    at: cf.Vec2 = cf.Vec2(0.0, 0.0)
    worth: cf.u32 = 0
    """In experience."""
