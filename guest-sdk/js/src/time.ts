import { Time } from "./engine-types";
import { call } from "./runtime/call";
import { clock } from "./timer";

let known: Readonly<Time>;
let knownIn = -1;

/** The `Time` of this tick. */
export function time(): Readonly<Time> {
  if (knownIn !== call.id) {
    known = Object.freeze(Time.get());
    knownIn = call.id;
  }
  return known;
}

clock.step = () => {
  const { scale, tickRate } = time();
  return scale / tickRate;
};
