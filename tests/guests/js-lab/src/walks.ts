// `forEach` reads a callback's source to save work. Whatever that looks like, it must do what a plain loop does.

import { type Entity, Position2D, spawn, vec2, type Vec2, vec3 } from "caffeine";
import { same } from "./check";
import { anySample } from "./codecs";
import { type Bench, type Cases, Ping, Sample, Score } from "./types";

type Visit = (entity: Entity, sample: Sample, place: Position2D | undefined) => unknown;

/** Values, or functions that give them after the walk. */
let kept: unknown[] = [];
const keep = (value: unknown): number => kept.push(value);
const own = { n: 0, x: 1, y: 2, v: vec2(), add: keep, s: { flat: { add: keep } } };
const holder = { add: keep, sample: { int: 1 } };

const VISITS: Visit[] = [
  () => keep(1),
  (_, sample) => (sample.int += sample.small),
  (_, sample) => --sample.word,
  (_, sample) => ([sample.byte, sample.small] = [sample.small, sample.byte]),
  (_, sample) => ({ x: sample.single } = sample.flat),
  (_, sample) => keep({ ...sample }),
  (_, sample) => keep(sample),
  (_, sample) => keep(sample.flat),
  (_, sample) => holder.add(sample.flat),
  (_, sample) => keep(holder.sample.int + sample.int),
  (_, sample) => keep(() => sample.int + sample.flat.x),
  (_, sample) => keep({ late() { return sample.int; } }.late),
  (_, sample) => keep(`${sample.motto} ${sample["int"]}`),
  (_, sample) => keep(sample.flat.plus(sample.deep)),
  (_, sample) => (sample.flat.x += sample.deep.z),
  (_, sample) => (sample.flat = sample.flat.perp()),
  (_, sample) => keep(sample.flat.valueOf()),
  (_, sample) => sample.timer.advance(0.5),
  (_, sample) => sample.slots.pop(),
  (_, sample) => (sample.best.place.y = sample.grid[1]![0]!),
  (_, sample) => (sample.mood = sample.flag ? "2d" : sample.mood),
  (_, { flat, int }) => flat.set(vec2(int)),
  (_, sample, place) => place?.add(sample.flat, 2),
  (_, sample, place) => place && sample.flat.sub(place),
  (_, sample, place) => keep(place?.distance(sample.flat)),
  (_, __, place) => keep(place === undefined),
  (...row) => (row[1].count = 4),
  function (_, sample) {
    if (sample.flag) {
      sample.precise *= 2;
    } else {
      for (const slot of sample.slots) slot.count++;
    }
  },
  function () {
    // oxlint-disable-next-line prefer-rest-params -- it is the case
    (arguments[1] as Sample).int = 5;
  },
  ((_: Entity, sample: Sample) => (sample.int = 6)).bind(null),
  async (_, sample) => (sample.int = 7),
];

/** Each is put in the place of `@` in each of `USES`. */
const PLACES = `s s.int s.single s.flag s.motto s.huge s.flat s.flat.x s.deep.z s.tint s.tint.r s.timer s.timer.elapsed s.best
  s.best.place s.best.place.y s.slots s.slots.length s.slots[0] s.grid[1] s.grid[1][0] s["int"] s.lines s.flat.z p p.x p?.y`.split(/\s+/);

const USES = `@ = 3 | @ += 1 | @ += "1" | @ += 2 * s.byte | @ *= 2 | @ ||= 1 | @ &&= 1 | @ >>= 1 | @++ | ++@ | -- @ | ++(@) | (@)++
  | (@) = 2 | delete @ | [@] = [2] | [@, own.n] = [2, 3] | [[@]] = [[2]] | [...@] = [] | [@ = 2] = [] | ({ n: @ } = { n: 2 })
  | for (@ of [2]); | for (@ in { n: 2 }); | @ /* c */ = 2 | ++ /* c */ @ | @\n= 2 | @ .x = 2 | @.x = 2 | @[0] = 2
  | @ = own | @ = own.v | @ = own.v = own.v.clone(); own.v.x += 1 | keep(@ ??= own) | keep(@) | keep([@]) | keep({ n: @ }) | keep(1 + @) | keep(@ < 1)
  | keep(s.flag ? @ : 0) | keep(@ || 0) | keep(() => @) | keep({ get n() { return @; } }) | keep(@.valueOf()) | keep({ ...@ })
  | const v = @; v.x = 2 | const { x } = @; keep(x) | Object.assign(@, { x: 2 }) | @.tick() | @.restart() | keep(@.fraction())
  | @.push(2) | keep(@.pop()) | @.reverse() | @.add(s.deep) | @.set(own.v) | keep(@.plus(s.flat)) | keep(@.length())
  | s.flat.add(@, 2) | keep(s.flat.dot(@)) | own.add(@) | own.s.flat.add(@) | own .s.flat.add(@) | p = own; p.add(@)
  | s.int++; keep(1 + @); throw 1 | @ *= 2; return`.split(/\s\|\s/);

/** What a walk and a loop over its rows have in common: the values, the failure, and what the world has afterwards. */
function outcomes(query: Bench["samples"], entities: Entity[], start: Sample[], visit: Visit): unknown[][] {
  return [() => query.forEach(visit), () => { for (const row of query) visit(...row); }].map((walk) => {
    entities.forEach((entity, index) => entity.set(start[index]!) && entity.set(Position2D({ x: index })));
    kept = [];
    own.v = vec2(4, 5);
    try {
      walk();
    } catch (error) {
      // Only what the callback itself throws leaves the rows in a state that both walks promise.
      if (error !== 1) return [String(visit), "it throws"];
    }
    const world = JSON.stringify(entities.map((it) => {
      const sample = it.get(Sample)!;
      return [{ ...sample, huge: `${sample.huge}`, long: `${sample.long}`, friend: `${sample.friend}` }, it.position()];
    }));
    const late = kept.map((value) => (typeof value === "function" ? value() : value));
    const locked = late.map((value) => [value, ...Object.values(Object(value))].map(Object.isFrozen));
    return [String(visit), late, locked, Object.isFrozen(own.v), world];
  });
}

export const cases: Cases = {
  *walks({ samples, viewed }) {
    const entities = Array.from({ length: 6 }, (_, index) => (index % 2 === 0 ? spawn(Sample) : spawn(Sample, Position2D)));
    yield;
    for (const visit of VISITS) {
      const start = entities.map(anySample);
      const [quick, plain] = outcomes(samples, entities, start, visit);
      same([quick, plain!.includes("it throws")], [plain, false]);
      // An async function would reject, and not throw.
      if (visit !== VISITS.at(-1)) same(...(outcomes(viewed, entities, start, visit) as [unknown, unknown]));
      yield;
    }
  },
  *shapes({ samples, viewed }) {
    const entities = [spawn(Sample, Position2D), spawn(Sample, Position2D)];
    const start = [0, 1].map((n) => Sample({ flag: n > 0, int: n, byte: 3, flat: vec2(n, 2), deep: vec3(5 + n), slots: [{}] }));
    const counts = { refused: 0, done: 0 };
    for (const [place, use] of PLACES.flatMap((place) => USES.map((use) => [place, use] as const))) {
      if (place.includes("?") && !use.startsWith("keep(1")) continue;
      if ((counts.refused + counts.done) % 8 === 0) yield;
      const source = `"use strict"; return (e, s, p) => {\n${use.replaceAll("@", place)};\n}`;
      if (use === "delete @" && place.length === 1) continue;
      const visit = new Function("keep", "own", source)(keep, own);
      for (const query of [samples, viewed]) {
        const [quick, plain] = outcomes(query, entities, start, visit);
        same(quick, plain);
        counts[plain!.includes("it throws") ? "refused" : "done"]++;
      }
    }
    same([counts, counts.refused > 1000 && counts.done > 1000], [counts, true]);
  },
  *rows({ samples, places }) {
    const entities = Array.from({ length: 5000 }, (_, x) => spawn(Position2D({ x })));
    const [first, second] = [spawn(Sample), spawn(Sample)];
    yield;
    let sum = 0;
    places.forEach((place) => (sum += place.x));
    same([sum, places.count(), places.rows().length], [(4999 * 5000) / 2, entities.length, 5000]);
    places.forEach((place) => keep(`place.x = ${place.x}`));
    for (const [, sample] of samples) {
      sample.int = 1;
      break;
    }
    same([first.get(Sample)?.int, second.get(Sample)?.int], [1, 0]);
    try {
      samples.forEach((entity, sample) => (sample.int += entity === second ? (undefined as unknown as Vec2).x : 1));
    } catch {
      samples.rows()[1]![1].int = 9;
    }
    yield;
    same([first.get(Sample)?.int, second.get(Sample)?.int], [2, 9]);
  },
  *churn({ samples, places, pings }) {
    const runtime = Reflect.get(globalThis, "__cqjs");
    const counts = [];
    for (let tick = 0; tick < 900; tick++) {
      if (tick % 300 === 299) counts.push(runtime.runGc() ?? runtime.getMemoryUsage().mallocCount);
      samples.forEach((entity) => entity.despawn());
      spawn(anySample(), Position2D).get(Sample);
      places.rows();
      pings.filter((ping) => ping.strength > 0);
      Score.update((score) => score.points++);
      void Promise.reject(new Error(String(Ping()))).catch(() => {});
      yield;
    }
    // One allocation kept in each call would make 600 more.
    same([counts, counts[2] - counts[0] < 50], [counts, true]);
  },
};
