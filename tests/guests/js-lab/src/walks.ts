// `forEach` reads a callback's source to save work. Whatever that looks like, it must do what a plain loop does.

import { type Entity, Position2D, spawn, vec2, type Vec2 } from "caffeine";
import { same } from "./check";
import { anySample } from "./codecs";
import { type Cases, Ping, Sample, Score } from "./types";

type Visit = (entity: Entity, sample: Sample, place: Position2D | undefined) => unknown;

/** Values, or functions that give them after the walk. */
let kept: unknown[] = [];
const keep = (value: unknown): number => kept.push(value);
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

export const cases: Cases = {
  *walks({ samples }) {
    const entities = Array.from({ length: 6 }, (_, index) => (index % 2 === 0 ? spawn(Sample) : spawn(Sample, Position2D)));
    yield;
    for (const visit of VISITS) {
      const start = entities.map(anySample);
      const [quick, plain] = [() => samples.forEach(visit), () => { for (const row of samples) visit(...row); }].map((walk) => {
        entities.forEach((entity, index) => entity.set(start[index]!) && entity.set(Position2D({ x: index })));
        kept = [];
        walk();
        const late = kept.map((value) => (typeof value === "function" ? value() : value));
        return [String(visit), late, entities.map((entity) => [entity.get(Sample), entity.position()])];
      });
      same(quick, plain);
    }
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
