// WyRand, as in the other SDKs. The engine seeds it once in each call, so there is nothing to save.

import { host } from "./host";
import { call } from "./runtime/call";

const MASK = 0xffff_ffff_ffff_ffffn;
let state = 0n;
let seededIn = 0;

export function next(): bigint {
  if (seededIn !== call.id) {
    seededIn = call.id;
    state = call.hasWorld ? host.random.next() : 0n;
  }
  state = (state + 0x2d35_8dcc_aa6c_78a5n) & MASK;
  const product = state * (state ^ 0x8bb8_4b93_962e_acc9n);
  return (product & MASK) ^ (product >> 64n);
}

/** From 0 up to 1, with 53 bits. */
export function unit(): number {
  return Number(next() >> 11n) / 9007199254740992;
}

/** From 0 up to `count`, which is at most 2³². */
export function below(count: number): number {
  const range = BigInt(count);
  const unfair = BigInt(4294967296 % count);
  for (;;) {
    const product = (next() & 0xffff_ffffn) * range;
    if ((product & 0xffff_ffffn) >= unfair) return Number(product >> 32n);
  }
}
