"""Fly with WASD, the arrow keys or a gamepad, and collect the coins.

Change something while `caffeine dev` runs, and save: the game goes on with the new code.
"""

import random

import caffeine as cf
from caffeine import Entity, Mut, Player, Position2D, Query, Rotation2D, Single, Vec2, With

SPEED = 420.0
# From the middle of the screen to the corner of the playing field.
FIELD = Vec2(600, 320)


@cf.component
class Coin:
    value: cf.u32 = 0


@cf.resource
class Score:
    points: cf.u32 = 0


def drop_coin() -> None:
    place = FIELD * (random.uniform(-1, 1), random.uniform(-1, 1))
    cf.spawn(Coin(value=1), Position2D(*place), cf.Sprite.load("art/coin.png"))


@cf.on_start
def begin() -> None:
    for _ in range(10):
        drop_coin()


@cf.system
def fly(ships: Query[tuple[Mut[Position2D], Mut[Rotation2D]], With[Player]], time: cf.Time) -> None:
    direction = cf.input.movement()
    for position, rotation in ships:
        position.vec = (position.vec + direction * SPEED * time.dt).clamp(-FIELD, FIELD)
        if direction != Vec2.ZERO:
            rotation.face(direction)


@cf.system
def collect(
    ship: Single[Position2D, With[Player]],
    coins: Query[tuple[Entity, Position2D, Coin]],
    score: Score,
    camera: cf.Camera2D,
) -> None:
    for entity, position, coin in coins:
        if position.vec.distance(ship.vec) < 36:
            score.points += coin.value
            print(f"score: {score.points}")
            camera.shake(5, 0.15)
            entity.despawn()
            drop_coin()
