// What an example says of a value. MessagePack alone cannot tell a vector from an array, or a bigint from a number.

import { structuredClone } from "../globals/clone";
import { Quat } from "../math/quat";
import { Vec2 } from "../math/vec2";
import { Vec3 } from "../math/vec3";
import { Vec4 } from "../math/vec4";
import { snakeCase } from "../schema/layout";
import { samples } from "./classes";

export type VectorClass = new (x: number, y: number, z: number, w: number) => object;
export type TypedClass = { name: string; from(items: Iterable<unknown>): object };
export type Struct = {
  is: "struct";
  prototype: object | null;
  fields: Map<string, { name: string; shape: Shape; initial: unknown }>;
  /** Those of the fields. */
  names: Set<string>;
};

export type Shape =
  | { is: "any" | "undefined" | "number" | "bigint" | "string" | "boolean" | "handle" }
  | { is: "vector"; Class: VectorClass; length: number }
  | { is: "typed"; Class: TypedClass }
  | { is: "array" | "set"; item: Shape }
  | { is: "map"; key: Shape; item: Shape }
  | Struct;

/** Well within the stack. A value that holds itself gets here too. */
export const MAX_DEPTH = 64;

export const ANY: Shape = { is: "any" };

export const VECTORS = new Map<unknown, Shape & { is: "vector" }>(
  (
    [
      [Vec2, 2],
      [Vec3, 3],
      [Vec4, 4],
      [Quat, 4],
    ] as const
  ).map(([Class, length]) => [Class.prototype, { is: "vector", Class, length }]),
);

/** A class that wraps one bigint, its `id`, and that other languages save as the bare number. */
export const handle = { prototype: {} as object };

const declared = new WeakMap<object, Shape>();
const ofClasses = new Map<string, Struct>();

function declare<T extends object>(empty: T, shape: Shape): T {
  declared.set(empty, shape);
  return empty;
}

/**
 * An empty array for private state, whose items are like this one. They can then gain fields, and come from other
 * languages.
 */
export function arrayOf<T>(item: T): T[] {
  return declare([], { is: "array", item: shapeOf(item) });
}

/** The same for a `Set`. */
export function setOf<T>(item: T): Set<T> {
  return declare(new Set(), { is: "set", item: shapeOf(item) });
}

/** The same for a `Map`. */
export function mapOf<K, T>(key: K, item: T): Map<K, T> {
  return declare(new Map(), { is: "map", key: shapeOf(key), item: shapeOf(item) });
}

export function shapeOf(example: unknown): Shape {
  const is = typeof example;
  if (is === "function" || is === "symbol") throw new TypeError(`a ${is} cannot be saved`);
  if (is !== "object") return { is };
  if (example === null) return ANY;
  const prototype: object | null = Object.getPrototypeOf(example);
  const known = declared.get(example as object) ?? VECTORS.get(prototype);
  if (known) return known;
  if (prototype === handle.prototype) return { is: "handle" };
  if (Array.isArray(example)) return { is: "array", item: ANY };
  if (example instanceof Set) return { is: "set", item: ANY };
  if (example instanceof Map) return { is: "map", key: ANY, item: ANY };
  if (example instanceof Date) return ANY;
  if (ArrayBuffer.isView(example)) return { is: "typed", Class: example.constructor as unknown as TypedClass };
  const names = new Set<string>();
  const fields = Object.entries(example as object).map(([key, value]) => {
    const usual = /^[a-z]/.test(key) ? snakeCase(key) : key;
    const name = names.has(usual) || Object.hasOwn(example as object, usual) ? key : usual;
    names.add(name);
    return [key, { name, shape: shapeOf(value), initial: structuredClone(value) }] as const;
  });
  return { is: "struct", prototype, fields: new Map(fields), names };
}

/** The shape of a class that `knowClass` was told of. */
export function shapeOfClass(name: string): Struct | undefined {
  const sample = ofClasses.has(name) ? undefined : samples.get(name);
  if (sample) ofClasses.set(name, shapeOf(sample()) as Struct);
  return ofClasses.get(name);
}
