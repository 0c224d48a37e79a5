// Private state comes back as it was, whatever its examples say. The test swaps the guest between the two cases.

import { arrayOf, Color, Entity, mapOf, Position2D, Quat, setOf, state, Timer, vec2, vec3, vec4, Voice } from "caffeine";
import { same } from "./check";
import { type Cases, Slot } from "./types";

class Pet {
  tailLength = 1;
  toy: unknown = vec2();
}

const changed = <T extends object>(value: T, more: object): T => Object.assign(value, more);

const examples = (): unknown[] => [
  0, "", false, Entity.NONE, null, undefined, vec2(), vec4(), new Voice(), Timer.once(1), Position2D(), new Pet(), {},
  { key: 1, hitPoints: 2 }, [], arrayOf(0), arrayOf(new Pet()), setOf(0), mapOf(0, { key: 1 }), new Float32Array(1),
];

const values = (): unknown[] => [
  -0, 2 ** 40, NaN, 5n, 1n << 63n, "text", "lone \ud800", true, null, undefined, vec2(1, 2), vec3(1), new Quat(), { x: 1, y: 2 },
  changed(vec2(), { y: undefined }), changed(vec2(), { z: 1 }), Position2D({ x: 1 }), changed(Timer.once(1), { elapsed: "x" }),
  changed(Slot(), { count: 5n }), Color.RED, new Voice(3n), new Date(9), {}, { hitPoints: 3 }, { hitPoints: 3, key: 4 },
  { key: 1, hitPoints: 2, hit_points: 3 }, { key: undefined, other: undefined }, { $class: "Set", items: [] },
  changed(Object.create(null), { key: 1 }), { tailLength: 2, toy: vec2() }, [1, 2], [undefined, null, 5n], changed([], { 2: 1 }),
  changed([1], { note: 1 }), [{ tailLength: 2 }], new Set([1, 1n, undefined]), new Map([[1n, {}]]), new Map([["key", undefined]]),
  Uint8Array.of(1), Float64Array.of(0.1),
];

const names = examples().flatMap((_, row) => values().map((_, column) => `at${row}x${column}`));
const grid = (items: unknown[]): Record<string, unknown> => Object.fromEntries(names.map((name, at) => [name, items[at]]));
const filled = () => ({
  ...grid(examples().flatMap(values)),
  pets: [changed(new Pet(), { toy: undefined }), new Pet()],
  gold: null,
});

const odd = state(
  "Odd",
  { ...grid(examples().flatMap((example) => values().map(() => example))), pets: arrayOf(new Pet()), gold: 1 },
  { fieldsRenamedFrom: { gold: "coins" } },
);

export const cases: Cases = {
  fill: () => void Object.assign(odd, filled()),
  filled() {
    for (const [name, value] of Object.entries(filled())) same([name, Reflect.get(odd, name)], [name, value]);
  },
};
