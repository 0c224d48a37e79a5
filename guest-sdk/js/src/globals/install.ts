// Gives a guest its globals, before any of the author's code runs.

import { unit } from "../generator";
import { call } from "../runtime/call";
import { structuredClone } from "./clone";
import { console } from "./console";
import { Promise, queueMicrotask } from "./promise";
import { TextDecoder, TextEncoder } from "./text-coding";

// The engine's clock tells simulation time. That of the build must not get into the component.
const clock = Date.now;
const now = (): number => (call.id === 0 ? 0 : clock());
Date.now = now;
const SimulatedDate = new Proxy(Date, {
  construct: (target, values, newTarget) => Reflect.construct(target, values.length > 0 ? values : [now()], newTarget),
  apply: (target) => new target(now()).toString(),
});

async function fromAsync(
  items: AsyncIterable<unknown> | ArrayLike<unknown>,
  map: (item: unknown, index: number) => unknown = (item) => item,
): globalThis.Promise<unknown[]> {
  const all: unknown[] = [];
  for await (const item of Symbol.asyncIterator in Object(items)
    ? (items as AsyncIterable<unknown>)
    : Array.from(items as ArrayLike<unknown>)) {
    all.push(await map(item, all.length));
  }
  return all;
}

function install(target: object, properties: Record<string, unknown>): void {
  for (const [key, value] of Object.entries(properties))
    Object.defineProperty(target, key, { value, writable: true, configurable: true });
}

for (const [name, Class] of Object.entries({ Promise, TextDecoder, TextEncoder }))
  Object.defineProperty(Class, "name", { value: name });
install(globalThis, { console, Promise, queueMicrotask, structuredClone, TextDecoder, TextEncoder });
install(globalThis, { Date: SimulatedDate, performance: { now, timeOrigin: 0 } });
install(Date.prototype, { constructor: SimulatedDate });
install(Math, { random: unit });
install(Array, { fromAsync });
// Its promises are the runtime's, which never settle.
Reflect.deleteProperty(globalThis, "AsyncDisposableStack");
// The SDK's own frames count too.
Reflect.set(Error, "stackTraceLimit", 32);
