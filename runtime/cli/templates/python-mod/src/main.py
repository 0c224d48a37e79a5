"""Three moons circle the player.

Change something while `caffeine dev` runs, and save: the game goes on with the new code.

A file under `replace/{{game}}/` stands in for the game's, and one under `patch/{{game}}/` changes
a scene, a prefab or JSON data field by field.
"""

from math import tau

import caffeine as cf
from caffeine import Mut, Own, Player, Position2D, Query, Single, Vec2, With

MOONS = 3
RADIUS = 60.0
TURNS_A_SECOND = 0.5
# It takes the permissions in caffeine.toml, which a game may deny.
FOLLOWS_PLAYER = {{IsGranted}}


@cf.component
class Moon:
    angle: float = 0.0


@cf.resource
class Orbit:
    centre: Vec2 = Vec2.ZERO


@cf.on_start
def add_moons() -> None:
    for index in range(MOONS):
        cf.spawn(Moon(tau * index / MOONS), Position2D(), cf.Sprite.load("art/moon.png", layer=100))


if FOLLOWS_PLAYER:

    @cf.system
    def follow(player: Single[Position2D, With[Player]], orbit: Orbit) -> None:
        orbit.centre = player.vec


@cf.system
def circle(moons: Query[tuple[Mut[Moon], Mut[Position2D]], With[Own]], orbit: Orbit, time: cf.Time) -> None:
    """Moving the mod's own entities takes no permission."""
    for moon, position in moons:
        moon.angle = (moon.angle + tau * TURNS_A_SECOND * time.dt) % tau
        position.vec = orbit.centre + Vec2.from_angle(moon.angle) * RADIUS
