// The first of two versions of one guest.

import {
  arrayOf,
  Color,
  component,
  field,
  mapOf,
  named,
  onStart,
  Position2D,
  Quat,
  setOf,
  state,
  system,
  Timer,
  vec2,
  vec3,
  vec4,
  Voice,
  write,
} from "caffeine";
import { Entity } from "caffeine";
import { Script } from "../script.js";

class Pet {
  tailLength = 1;
}

component("Hero", { hitPoints: field.u8(), mood: field.oneOf(["calm", "cross"]) });
const bag = state("Bag", {
  goldCoins: 0,
  dropped: "",
  trail: arrayOf(vec2()),
  pets: arrayOf(new Pet()),
  seen: mapOf(Entity.NONE, { times: 0 }),
  keys: setOf(""),
  voice: new Voice(),
  loose: /** @type {unknown[]} */ ([]),
});
const kept = state("Kept", { word: "" });
const clash = state("Clash", { value: /** @type {unknown} */ (null) });

onStart(() => {
  Object.assign(bag, { goldCoins: 2 ** 40, dropped: "gone", voice: new Voice(5n) });
  bag.trail.push(vec2(0.1, 2));
  bag.pets.push(Object.assign(new Pet(), { tailLength: 3 }));
  bag.seen.set(named("Hero"), { times: 2 });
  bag.keys.add("red");
  bag.loose.push(
    vec3(1),
    vec4(2),
    new Quat(),
    Color.RED,
    Timer.once(2),
    Position2D({ x: 1 }),
    new Set([1n]),
    new Float32Array([0.5]),
  );
  kept.word = "still here";
});

system("answer", [write(Script)], (script) => {
  if (script.cue === "clash") clash.value = "text";
  if (script.cue === "function") clash.value = [{ callback() {} }];
  script.answer = `${kept.word} ${bag.dropped}|${Math.random()}`;
});
