/** The value, brought within the two limits. */
export function clamp(value: number, min: number, max: number): number {
  return value < min ? min : value > max ? max : value;
}

/** `from` at 0, and `to` at 1. */
export function lerp(from: number, to: number, t: number): number {
  return from + (to - from) * t;
}

/** The `t` at which `lerp` gives this value. */
export function inverseLerp(from: number, to: number, value: number): number {
  return (value - from) / (to - from);
}

/** Takes a value from one range to the same place in another. */
export function remap(value: number, inFrom: number, inTo: number, outFrom: number, outTo: number): number {
  return lerp(outFrom, outTo, inverseLerp(inFrom, inTo, value));
}

/** 0 up to `from`, 1 from `to`, and a curve that starts and ends flat in between. */
export function smoothstep(from: number, to: number, value: number): number {
  const t = clamp(inverseLerp(from, to, value), 0, 1);
  return t * t * (3 - 2 * t);
}

/** `value` moved towards `target` by at most `step`. */
export function approach(value: number, target: number, step: number): number {
  return value + clamp(target - value, -step, step);
}
