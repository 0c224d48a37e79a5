// Each case faults on its own line, with the words of its comment.

import { assets, audio, component, draw, Entity, field, input, Name, named, Position2D, publish, random, spawn, Sprite, store, system, ui, vec2, Vec3 } from "caffeine";
import { type Bench, type Cases, diary, Sample, Score } from "./types";

interface Erased {
  lines: number;
}

const wrong = (value: unknown): never => value as never;

function withSample(body: (bench: Bench) => unknown): Cases[string] {
  return function* (bench) {
    spawn(Sample, Position2D);
    yield;
    body(bench);
  };
}

export const cases: Cases = {
  nothing: () => (wrong(undefined) as Erased).lines, // TypeError: cannot read property 'lines' of undefined
  engine: () => input.action("Jumpp"), // `Jump`
  missing: () => named("Nobody"), // no entity is named `Nobody`
  rejected: () => void Promise.resolve().then(() => named("Later")), // `Later` (in a promise that nothing catches)
  awaited: async () => named(await Promise.resolve("Async")), // `Async` (in a promise that nothing catches)
  microtask: () => queueMicrotask(() => named("Queued")), // `Queued`
  timeout: () => new Function("setTimeout()")(), // setTimeout is not defined (keep a Timer
  misspelt: () => Sprite(wrong({ flip_x: true })), // Sprite: there is no `flip_x`; there are texture,
  mistyped: () => Sample({ slots: [{}, { count: wrong("3") }] }), // Sample.slots[1].count: expected a number, and got "3"
  changed: () => spawn(Object.assign(Sample(), { flat: 3 })), // Sample.flat: expected a vector with x and y, and got 3
  tooMany: () => Sample({ slots: [{}, {}, {}, {}] }), // expected at most 3 items, and got 4
  noCase: () => Sample({ mood: wrong("sad") }), // expected one of "calm", "very_cross", "2d", and got "sad"
  plain: () => spawn(wrong({ x: 1 })), // expected a component, and got an object
  role: () => publish(wrong(Name.of("x"))), // expected an event, and got the component `Name`
  argument: () => audio.setVolume("music", wrong("loud")), // expected a number, and got "loud"
  bus: () => audio.volume(wrong("sfx")), // one of "master", "music", "effects"
  notEntity: () => ui.focus(wrong(3)), // expected an entity, and got 3
  tooBig: () => ui.focus(wrong(1n << 64n)), // expected an entity
  colour: () => draw.line(vec2(), vec2(), wrong("red")), // expected a colour
  option: () => ui.button("Go", wrong({ colour: 1 })), // there is no `colour`
  late: () => component("Late", { size: field.u8() }), // component() belongs at the top level
  lateSystem: () => system("late", () => {}), // a system belongs at the top level
  range: () => random.int(2, 1), // there is no whole number from 2 to 1
  json: () => assets.readJson("data/broken.json"), // data/broken.json: unexpected token: '?'
  stored: () => store.session.set("key", { list: [Symbol("x")] }), // value.list[0]: a symbol cannot be saved
  resource: ({ score }) => Object.assign(score, { points: 1 }), // 'points' is read-only (a system changes only what it takes with write
  nestedResource: ({ score }) => score.best.place.add(Vec3.X), // 'x' is read-only
  newField: () => Object.assign(diary, { weeks: 1 }), // not extensible
  notResource: () => Entity.NONE.get(wrong(Score)), // expected a component, and got the resource `Score`
  onlyRead: withSample(({ places }) => places.forEach((place) => ((place as Position2D).x += 1))), // `Position2D.x` is changed, but the query only reads it
  onlyReadMethod: withSample(({ places }) => places.forEach((place) => place.set(vec2(1)))), // 'x' is read-only
  onlyReadRow: withSample(({ places }) => places.first()![0].add(vec2(1))), // 'x' is read-only
  noField: withSample(({ samples }) => samples.forEach((_, sample) => ((sample as unknown as Erased).lines = 1))), // `Sample` has no field `lines`
  undefinedField: withSample(({ samples }) => samples.forEach((_, sample) => (sample.int = wrong(undefined)))), // Sample.int: expected a number, and got undefined
  kept: withSample(({ samples }) => ([...samples][0]![1].int = 1)), // 'int' is read-only
  nested: withSample(({ samples }) => samples.forEach(() => samples.rows())), // cannot be walked inside its own walk
  held: withSample(({ samples }) => samples.forEach((entity, sample) => entity.get(Sample)!.int + sample.int)), // Sample
};
