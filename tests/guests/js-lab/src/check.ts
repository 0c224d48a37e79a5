/** Everything about a value that a round trip should keep: classes, order, and the sign of zero. */
function spelt(value: unknown): string {
  if (typeof value !== "object" || value === null)
    return `${typeof value} ${Object.is(value, -0) ? "-0" : String(value)}`;
  const parts =
    value instanceof Date
      ? [value.getTime()]
      : Symbol.iterator in value
        ? [...(value as Iterable<unknown>)]
        : Object.entries(value);
  const keys = Array.isArray(value) && Object.keys(value).length !== value.length ? Object.keys(value) : "";
  return `${value.constructor?.name}${keys}(${parts.map(spelt).join()})`;
}

export function same(actual: unknown, expected: unknown): void {
  if (spelt(actual) !== spelt(expected)) throw new Error(`got ${spelt(actual)}\nand not ${spelt(expected)}`);
}

export function near(actual: object | number | undefined, expected: number[]): void {
  const numbers: number[] = typeof actual === "object" ? Object.values(actual) : [actual ?? NaN];
  if (numbers.length !== expected.length || !numbers.every((it, at) => Math.abs(it - expected[at]!) < 1e-3))
    throw new Error(`got ${numbers} and not ${expected}`);
}

export function throws(attempt: () => unknown, words: string): void {
  let message = "nothing";
  try {
    attempt();
  } catch (error) {
    message = String(error);
  }
  if (!message.includes(words)) throw new Error(`it threw ${message}, and not ${words}`);
}
