// Runs the case that the test names, and answers once it has ended.

import { Entity, optional, Position2D, query, system, write } from "caffeine";
import { cases as codecs } from "./codecs";
import { cases as conveniences } from "./conveniences";
import { cases as faults } from "./faults";
import { cases as language } from "./language";
import { Script } from "./script.js";
import { diary, Ping, Sample, Score, Wild } from "./types";
import { cases as walks } from "./walks";

const cases = { ...codecs, ...conveniences, ...faults, ...language, ...walks };
let running: Iterator<unknown> | undefined;

console.log("from the top level", Date.now(), new Date().getTime());

system(
  "lab",
  [write(Script), query(Entity, write(Sample), optional(write(Position2D))), query(Position2D), Score, Ping],
  (script, samples, places, score, pings) => {
    const result = script.cue ? cases[script.cue]!({ samples, places, score, pings }) : undefined;
    if (Symbol.iterator in Object(result)) running = result as Iterator<unknown>;
    if (running?.next().done) running = undefined;
    script.answer = running ? "" : "done";
  },
);

system({ name: "wild", parallel: true }, [query(Wild)], () => diary.days++);
