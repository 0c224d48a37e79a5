// The same in each language, written as its manual recommends. The benchmark edits the number on the line of `EDITION`.

import { component, inScenes, onResume, query, system, Time, vec2, write } from "caffeine";

const EDITION = 1;

const Body = component("Body", { position: vec2() });
const Motion = component("Motion", { velocity: vec2() });

onResume(() => console.log(`edition ${EDITION} runs`));

inScenes("move.json", () => {
  system("advance", [query(write(Body), Motion), Time], (bodies, { dt }) => {
    bodies.forEach((body, motion) => {
      body.position.x += motion.velocity.x * dt;
      body.position.y += motion.velocity.y * dt;
    });
  });
});

inScenes("idle.json", () => {
  for (let index = 0; index < 100; index++) system(`idle${index}`, () => {});
});
