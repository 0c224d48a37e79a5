// Values that travel as bytes: between scenes, in stores, and as a saved game's summary.

import { within } from "../host/checks";
import { write } from "../runtime/report";
import { fit } from "./fit";
import { pack } from "./pack";
import { ANY, shapeOf } from "./shape";
import { unpack } from "./unpack";

/** The type of a fallback, without the narrowing of a literal. */
export type Widened<T> = T extends number ? number : T extends string ? string : T extends boolean ? boolean : T;

/**
 * Gives what is there as it is or, with a `fallback`, in that one's shape. The fallback stands in for none, or for one
 * of another type.
 */
export interface Reader<A extends unknown[] = []> {
  (...which: A): unknown;
  <T>(...which: [...A, fallback: T]): Widened<T>;
}

export function encode(value: unknown): Uint8Array {
  try {
    return value === undefined ? new Uint8Array() : pack(value);
  } catch (error) {
    throw within("value", error);
  }
}

/**
 * Bytes of another type may be a player's, from an older version of the game, so they are logged and do not stop it.
 */
export function decode(bytes: Uint8Array | null, what: string, fallback: unknown): unknown {
  if (!bytes || bytes.length === 0) return fallback;
  const shape = fallback === undefined ? ANY : shapeOf(fallback);
  try {
    return fit(unpack(bytes), shape) ?? fallback;
  } catch (error) {
    write("warn", `${what} does not fit: ${(within("value", error) as Error).message}`);
    return fallback;
  }
}
