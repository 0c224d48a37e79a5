"""Counts the enemies of Night Shift that wake or freeze in quick succession."""

import caffeine as cf
from caffeine import Events, Mut, Player, Single, With
from frost import Frozen
from survivors import Health, Woken

SECONDS = 2.5
"""A streak ends after so long without a new enemy."""
STEP = 5
HEALING = 2.0


@cf.resource
class Streak:
    count: int = 0
    seconds_left: float = 0.0


@cf.event
class Milestone:
    """The streak has passed a multiple of five."""

    count: int


@cf.system(priority=170)
def count(woken: Events[Woken], frozen: Events[Frozen], streak: Streak, time: cf.Time) -> None:
    gained = len(woken) + len(frozen)
    streak.seconds_left = SECONDS if gained else max(streak.seconds_left - time.dt, 0.0)
    before = streak.count
    streak.count = before + gained if streak.seconds_left else 0
    if streak.count // STEP > before // STEP:
        cf.publish(Milestone(streak.count))


@cf.system(priority=171)
def heal(milestones: Events[Milestone], health: Single[Mut[Health], With[Player]]) -> None:
    if milestones and health.points > 0:
        health.points = min(health.points + HEALING * len(milestones), health.max)


@cf.system(priority=171)
def show(streak: Streak, screen: cf.Screen) -> None:
    if streak.count > 1:
        color = cf.Color(1, 0.93, 0.52, min(streak.seconds_left, 1.0))
        style = cf.text.Style(size=8, font=cf.assets.load("survivors:art/pixel.ttf"))
        pen = cf.draw.Pen(on_screen=True, style=style, origin=(1, 0), outline=cf.Color(0, 0, 0, color.a))
        pen.text((screen.size.x - 6, 35), f"{streak.count} in a row", color)
