// Values that the author may change for a while. No change to one is lost: it is handed back, or else it throws.

import { fingerprint } from "../utf8";
import type { Fields, Layout } from "./layout";

/** A value, and then the objects that it held when it was lent. Any others that it comes to hold are the author's. */
export type Loan = [Fields, ...object[]];

// The visitors share these, since a closure for each row would cost more than the rest of the work.
let parts: object[] = [];
let next = 0;

function add(part: object): void {
  parts.push(Array.isArray(part) ? part : Object.preventExtensions(part));
}

function match(part: object): void {
  if (part !== parts[next++]) next = Infinity;
}

/** Reads a value that takes no new properties, since those would have no place in the bytes. */
export function lend(layout: Layout, view: DataView, at: number): Loan {
  const value = layout.read(view, at);
  if (layout.nested.length === 0) return [Object.preventExtensions(value)];
  parts = [];
  layout.eachPart(value, add);
  return parts as Loan;
}

/** Writes the value, and freezes all of it. The author's own objects stay free, and copies take their place. */
export function handBack(layout: Layout, view: DataView, at: number, loan: Loan): void {
  const value = loan[0];
  layout.put(view, at, value);
  if (layout.nested.length > 0) {
    parts = loan;
    next = 0;
    layout.eachPart(value, match);
    if (next === Infinity) {
      const copy = layout.readFrozen(view, at);
      for (const key of layout.nested) Reflect.set(value, key, copy[key]);
    }
  }
  for (let index = 0; index < loan.length; index++) Object.freeze(loan[index]);
}

/** Gives the value another's fields in place, so that those of its parts that the author holds stay parts of it. */
export function overwrite(loan: Loan, other: Fields): void {
  // The author may have put one part in two places, and it can stay in only one.
  const unfilled = new Set<unknown>(loan);
  function fill(to: Fields, from: object): void {
    if (Array.isArray(to)) to.length = (from as unknown[]).length;
    for (const [key, part] of Object.entries(from)) {
      if (unfilled.delete(to[key])) fill(to[key] as Fields, part);
      else to[key] = part;
    }
  }
  fill(loan[0], other);
}

/** Brings into `ours` the fields that have changed in `theirs`, since both were as `before`. */
export function merge(layout: Layout, before: Uint8Array, ours: Uint8Array, theirs: Uint8Array): void {
  for (const { key, kind, offset } of layout.members) {
    const parts = [before, ours, theirs].map((bytes) => bytes.subarray(offset, offset + kind.size));
    const [old, own, other] = parts.map(fingerprint);
    if (own === old) ours.set(parts[2]!, offset);
    else if (other !== old)
      throw new Error(`\`${layout.title}.${key}\` was changed in two ways at once, and one change would be lost`);
  }
}
