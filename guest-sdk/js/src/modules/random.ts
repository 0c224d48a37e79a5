// Random numbers that are the same in every run with the same seed, and the same as the Rust SDK's.

import { below, next } from "../generator";
import { host } from "../host";
import { i32, number } from "../host/checks";
import { Vec2 } from "../math/vec2";
import { call } from "../runtime/call";

const { fround } = Math;

/** At the top level they would be the same in every game. Asking for the engine there throws. */
function needEngine(): void {
  if (call.id === 0) void host.random;
}

/** 64 random bits. */
export function bits(): bigint {
  needEngine();
  return next();
}

/** From 0 up to 1. */
export function float(): number {
  for (;;) {
    const value = fround(Number(bits() >> 1n)) / 2 ** 63;
    if (value < 1) return value;
  }
}

/** A number from `min` up to `max`. */
export function range(min: number, max: number): number {
  return fround(fround(number(min)) + fround(fround(fround(number(max)) - fround(min)) * float()));
}

/** A whole number from `min` to `max`, both included. */
export function int(min: number, max: number): number {
  if (i32(min) > i32(max)) throw new RangeError(`there is no whole number from ${min} to ${max}`);
  needEngine();
  const count = max - min + 1;
  return count === 2 ** 32 ? below(count) | 0 : min + below(count);
}

/** True with a probability from 0 to 1. */
export function chance(probability: number): boolean {
  return float() < fround(number(probability));
}

/** A vector of length 1. */
export function direction(): Vec2 {
  return Vec2.fromAngle(range(0, 2 * Math.PI));
}

/** A point in a circle round the origin, evenly spread. */
export function inCircle(radius: number): Vec2 {
  return direction().times(number(radius) * Math.sqrt(float()));
}

/** One of the items, unless there are none. */
export function pick<T>(items: ArrayLike<T>): T | undefined {
  return items.length > 0 ? items[int(0, items.length - 1)] : undefined;
}

/** Puts the items in a random order, and gives the same array. */
export function shuffle<T>(items: T[]): T[] {
  for (let at = 1; at < items.length; at++) {
    const other = int(0, at);
    [items[at], items[other]] = [items[other]!, items[at]!];
  }
  return items;
}
