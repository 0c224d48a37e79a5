// Random values through each codec. The game's seed decides them.

import {
  Color,
  type Entity,
  OnSceneReturned,
  Quat,
  random,
  Rect,
  spawn,
  store,
  Timer,
  vec2,
  vec3,
  vec4,
  Voice,
} from "caffeine";
import { same, throws } from "./check";
import { type Cases, Sample, Slot } from "./types";

const one = <T>(...items: T[]): T => random.pick(items)!;
const several = <T>(most: number, make: () => T): T[] => Array.from({ length: random.int(0, most) }, make);
const double = (): number =>
  one(
    0,
    -0,
    1,
    -1,
    127,
    128,
    -129,
    2 ** 32,
    -(2 ** 31) - 1,
    2 ** 53,
    Infinity,
    NaN,
    Math.random() * 1e9,
    random.int(-70_000, 70_000),
  );
const single = (): number => Math.fround(double());
const words = (most: number): string => several(most, () => one("a", "é", "€", "😀", '"')).join("");

/** As much as fits in so many bytes. */
function cut(text: string, capacity: number): string {
  const letters = [...text];
  while (new TextEncoder().encode(letters.join("")).length > capacity) letters.pop();
  return letters.join("");
}

export function anySample(): Sample {
  const slot = () =>
    Slot({ count: random.int(0, 255), label: cut(words(3), 3), place: vec3(single(), single(), single()) });
  return Sample({
    flag: random.chance(0.5),
    small: random.int(-128, 127),
    huge: random.bits(),
    byte: random.int(0, 255),
    short: random.int(-32768, 32767),
    motto: cut(words(8), 9),
    word: random.int(0, 65535),
    int: random.int(-(2 ** 31), 2 ** 31 - 1),
    count: Number(random.bits() >> 32n),
    long: BigInt.asIntN(64, random.bits()),
    tick: Number(random.bits() >> 11n),
    single: single(),
    precise: double(),
    flat: vec2(single(), single()),
    deep: vec3(single(), single(), single()),
    wide: vec4(single(), single(), single(), single()),
    turn: new Quat(single(), single(), single(), single()),
    tint: new Color(single(), single(), single(), single()),
    box: new Rect(single(), single(), single(), single()),
    timer: Timer.repeating(double()),
    friend: random.bits() as Entity,
    mood: one("calm", "very_cross", "2d"),
    best: slot(),
    grid: [0, 1].map(() => [random.int(0, 65535), random.int(0, 65535)]),
    slots: several(3, slot),
  });
}

function anyValue(depth: number): unknown {
  const inner = (): unknown => anyValue(depth - 1);
  const leaves = [
    double,
    () => words(40),
    () => one(true, false, null),
    random.bits,
    () => -(random.bits() >> 1n),
    () => new Voice(random.bits()),
  ];
  const classes = [
    () => vec2(double(), 1),
    () => vec3(double()),
    () => vec4(double()),
    () => new Quat(double()),
    () => Color.hex(7),
    () => Slot(),
    () => new Date(9),
  ];
  const branches = [
    () => several(18, inner),
    () => Object.fromEntries(several(18, () => [one("__proto__", "snake_case", "camelCase", words(3)), inner()])),
    () => new Map(several(4, () => [one(inner(), "key"), inner()])),
    () => new Set(several(4, inner)),
    () => one<{ from(items: number[]): unknown }>(Uint8Array, Int16Array, Float32Array).from(several(5, single)),
  ];
  return one(...(depth > 0 ? branches : [...leaves, ...classes]))();
}

const read = (hex: string): unknown =>
  OnSceneReturned({ bytes: hex.match(/\w\w/g)!.map((byte) => parseInt(byte, 16)) }).value();

export const cases: Cases = {
  *components({ samples }) {
    const expected = new Map(Array.from({ length: 100 }, anySample).map((sample) => [spawn(sample), sample]));
    yield;
    for (const [entity, sample] of expected) same(entity.get(Sample), sample);
    samples.forEach((entity, sample) => {
      same(sample, expected.get(entity));
      Object.assign(sample, expected.set(entity, anySample()).get(entity));
    });
    yield;
    for (const [entity, sample] of samples) same(sample, expected.get(entity));
    same(samples.count(), 100);
    for (let round = 0; round < 100; round++) {
      const motto = words(8);
      same(spawn(Sample({ motto })).get(Sample)?.motto, cut(motto, 9));
    }
  },
  values() {
    for (let round = 0; round < 300; round++) {
      const value = [anyValue(round % 3)];
      store.session.set("key", value);
      same(store.session.get("key"), value);
    }
    const loop: unknown[] = [];
    loop.push(loop);
    throws(() => store.session.set("key", loop), "it holds itself");
    throws(() => store.session.set("key", new (class Ghost {})()), "an instance of Ghost");
  },
  /** The shortest forms, which other languages write. */
  foreign() {
    same(read("9a 05 ff cc80 cd0100 d080 d1ff00 ca3fc00000 d90161 c40107 c0"), [
      5,
      -1,
      128,
      256,
      -128,
      -256,
      1.5,
      "a",
      Uint8Array.of(7),
      null,
    ]);
    same(
      read("82 01 c3 02 c2"),
      new Map([
        [1, true],
        [2, false],
      ]),
    );
    store.session.set("key", { best_score: 3, place: [1, 2], owner: 0 });
    same(store.session.get("key", { bestScore: 0, place: vec2(), owner: 1n, added: "x" }), {
      bestScore: 3,
      place: vec2(1, 2),
      owner: 0n,
      added: "x",
    });
    same([store.session.get("key", "text"), store.session.get("none", 4)], ["text", 4]);
  },
  /** Any bytes give a value or nothing. */
  garbage() {
    const results = Array.from({ length: 200 }, () =>
      OnSceneReturned({ bytes: several(6, () => random.int(0, 255)) }).value(),
    );
    same(
      [
        results.includes(undefined),
        results.some((result) => result !== undefined),
        read("dd ffffffff"),
        read("91".repeat(2000)),
      ],
      [true, true, undefined, undefined],
    );
  },
};
