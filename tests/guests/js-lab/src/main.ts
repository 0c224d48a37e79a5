// Runs the case that the test names, and answers once it has ended.

import { Entity, optional, Position2D, query, system, write } from "caffeine";
import { cases as codecs } from "./codecs";
import { cases as conveniences } from "./conveniences";
import { cases as faults } from "./faults";
import { cases as language } from "./language";
import { cases as losses } from "./losses";
import { Script } from "./script.js";
import { solve } from "./solver";
import { cases as states } from "./states";
import { diary, Ping, Purse, Sample, Score, Wild } from "./types";
import { cases as walks } from "./walks";

const cases = { ...codecs, ...conveniences, ...faults, ...language, ...losses, ...states, ...walks };
let running: Iterator<unknown> | undefined;

console.log("from the top level", Date.now(), new Date().getTime());

system(
  "lab",
  [
    write(Script),
    query(Entity, write(Sample), optional(write(Position2D))),
    query(Entity, Sample, optional(Position2D)),
    query(Position2D),
    Score,
    write(Purse),
    Ping,
  ],
  (script, samples, viewed, places, score, purse, pings) => {
    if (script.cue.startsWith("solve ")) {
      script.answer = solve(script.cue);
      return;
    }
    const result = script.cue ? cases[script.cue]!({ samples, viewed, places, score, purse, pings }) : undefined;
    if (Symbol.iterator in Object(result)) running = result as Iterator<unknown>;
    if (running?.next().done) running = undefined;
    script.answer = running ? "" : "done";
  },
);

system({ name: "wild", parallel: true }, [query(Wild)], () => diary.days++);
