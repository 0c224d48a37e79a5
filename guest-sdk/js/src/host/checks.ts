// The runtime aborts, with no place, on an argument of the wrong type. These throw an exception first.

import type { Vec2Like } from "../math/vec2";
import type { Vec3Like } from "../math/vec3";

/** A few words for a value in an error. */
export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}...` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return value.name ? `\`${value.name}\`` : "a function";
  if (Array.isArray(value)) return "an array";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

export function expected(what: string, value: unknown): never {
  throw new TypeError(`expected ${what}, and got ${describe(value)}`);
}

const placed = new WeakSet<Error>();

/** Puts a place before an error's message. Those of nested values join up, as in `Bag.items[2].count: ...`. */
export function within(place: string, error: unknown): unknown {
  if (error instanceof Error) {
    error.message = place + (placed.has(error) ? "" : ": ") + error.message;
    placed.add(error);
  }
  return error;
}

export function number(value: number): number {
  return typeof value === "number" ? value : expected("a number", value);
}

export function u32(value: number): number {
  return typeof value === "number" && value >>> 0 === value
    ? value >>> 0
    : expected("a whole number from 0 to 4294967295", value);
}

export function i32(value: number): number {
  return typeof value === "number" && (value | 0) === value ? value | 0 : expected("a whole number of 32 bits", value);
}

export function boolean(value: boolean): boolean {
  return typeof value === "boolean" ? value : expected("true or false", value);
}

export function string(value: string): string {
  return typeof value === "string"
    ? (value as string & { toWellFormed(): string }).toWellFormed()
    : expected("a string", value);
}

export function entity(value: bigint): bigint {
  return typeof value === "bigint" && value >> 64n === 0n ? value : expected("an entity", value);
}

export function asset(value: bigint): bigint {
  return typeof value === "bigint" && value >> 64n === 0n ? value : expected("an asset, as from assets.load", value);
}

export function vec2(value: Vec2Like): Vec2Like {
  return typeof value?.x === "number" && typeof value.y === "number" ? value : expected("a vector with x and y", value);
}

export function vec3(value: Vec3Like): Vec3Like {
  const isVector = typeof value?.x === "number" && typeof value.y === "number" && typeof value.z === "number";
  return isVector ? value : expected("a vector with x, y and z", value);
}

export function callable<F>(value: F): F {
  return typeof value === "function" ? value : expected("a function", value);
}

export function oneOf<const T extends string>(...cases: T[]): (value: T) => T {
  return (value) => (cases.includes(value) ? value : expected(`one of ${cases.map(describe).join(", ")}`, value));
}

export function listOf<T>(check: (item: T) => T): (items: readonly T[]) => readonly T[] {
  return (items) =>
    Array.isArray(items) ? Array.from(items as T[], (item) => check(item)) : expected("an array", items);
}

/** Refuses a key that is not one of the `known`, which is most likely misspelt. */
export function keys<T extends object>(options: T, known: readonly string[]): T {
  if (typeof options !== "object" || options === null) expected("an object", options);
  for (const key in options) if (!known.includes(key)) unknownKey(key, known);
  return options;
}

export function unknownKey(key: string, known: readonly string[]): never {
  throw new TypeError(
    `there is no \`${key}\`; ${known.length > 0 ? `there are ${known.join(", ")}` : "it has no fields"}`,
  );
}
