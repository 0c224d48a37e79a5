// Three moons circle the player.
// Change something while `caffeine dev` runs, and save: the game goes on with the new code.
// For TypeScript, rename this file to main.ts.
//
// A file under `replace/{{game}}/` stands in for the game's, and one under `patch/{{game}}/` changes
// a scene, a prefab or JSON data field by field.

import { Own, Player, Position2D, Sprite, Time, Vec2 } from "caffeine";
import { component, onStart, query, resource, single, spawn, system, vec2, write } from "caffeine";

const MOONS = 3;
const RADIUS = 60;
const TURNS_A_SECOND = 0.5;
const TURN = 2 * Math.PI;
/** It takes the permissions in caffeine.toml, which a game may deny. */
const FOLLOWS_PLAYER = {{is_granted}};

const Moon = component("Moon", { angle: 0 });
const Orbit = resource("Orbit", { centre: vec2() });

onStart(() => {
  for (let index = 0; index < MOONS; index++) {
    spawn(Moon({ angle: (TURN * index) / MOONS }), Position2D, Sprite.load("art/moon.png", { layer: 100 }));
  }
});

if (FOLLOWS_PLAYER) {
  system("follow", [single(Position2D).with(Player), write(Orbit)], ([player], orbit) => {
    orbit.centre.set(player);
  });
}

// Moving the mod's own entities takes no permission.
system("circle", [query(write(Moon), write(Position2D)).with(Own), Orbit, Time], (moons, orbit, time) => {
  moons.forEach((moon, position) => {
    moon.angle = (moon.angle + TURN * TURNS_A_SECOND * time.dt) % TURN;
    position.set(orbit.centre.plus(Vec2.fromAngle(moon.angle).times(RADIUS)));
  });
});
