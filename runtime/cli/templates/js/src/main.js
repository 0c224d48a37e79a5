// Fly with WASD, the arrow keys or a gamepad, and collect the coins.
// Change something while `caffeine dev` runs, and save: the game goes on with the new code.
// For TypeScript, rename this file to main.ts.

import { Camera2D, Entity, Player, Position2D, Rotation2D, Sprite, Time } from "caffeine";
import { component, field, onStart, query, resource, single, system, write } from "caffeine";
import { input, random, spawn, vec2 } from "caffeine";

const SPEED = 420;
/** From the middle of the screen to the corner of the playing field. */
const FIELD = vec2(600, 320);

const Coin = component("Coin", { value: field.u32() });
const Score = resource("Score", { points: field.u32() });

function dropCoin() {
  const place = vec2(random.range(-1, 1), random.range(-1, 1)).times(FIELD);
  spawn(Coin({ value: 1 }), Position2D(place), Sprite.load("art/coin.png"));
}

onStart(() => {
  for (let count = 0; count < 10; count++) dropCoin();
});

system("fly", [query(write(Position2D), write(Rotation2D)).with(Player), Time], (ships, time) => {
  const direction = input.movement();
  ships.forEach((position, rotation) => {
    position.add(direction, SPEED * time.dt);
    position.set(position.clamp(FIELD.negated(), FIELD));
    if (!direction.isZero()) rotation.angle = direction.angle();
  });
});

system(
  "collect",
  [single(Position2D).with(Player), query(Entity, Position2D, Coin), write(Score), write(Camera2D)],
  ([ship], coins, score, camera) => {
    coins.forEach((entity, position, coin) => {
      if (position.distance(ship) < 36) {
        score.points += coin.value;
        console.log(`score: ${score.points}`);
        camera.shake(5, 0.15);
        entity.despawn();
        dropCoin();
      }
    });
  },
);
