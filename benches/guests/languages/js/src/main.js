// The same in each language, written as its manual recommends. The benchmark edits the two constants.

import { component, onResume, query, system, Time, vec2, write } from "caffeine";

const EDITION = 1;
const IDLE = 0;

const Body = component("Body", { position: vec2() });
const Motion = component("Motion", { velocity: vec2() });

onResume(() => console.log(`edition ${EDITION} runs`));

system("advance", [query(write(Body), Motion), Time], (bodies, { dt }) => {
  bodies.forEach((body, motion) => {
    body.position.x += motion.velocity.x * dt;
    body.position.y += motion.velocity.y * dt;
  });
});

for (let index = 0; index < IDLE; index++) system(`idle${index}`, () => {});
