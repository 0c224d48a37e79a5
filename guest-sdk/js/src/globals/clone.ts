// `structuredClone`. Unlike a browser's, it keeps an object's class, so a vector or a component stays one.

declare const DOMException: new (message: string, name: string) => Error;

function shell(value: object, copy: (part: unknown) => unknown): object {
  if (Array.isArray(value)) return Array.from({ length: value.length });
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  if (value instanceof Date) return new Date(value.getTime());
  if (value instanceof RegExp) return new RegExp(value);
  if (value instanceof ArrayBuffer) return value.slice(0);
  if (value instanceof Error)
    return Object.setPrototypeOf(
      Object.assign(new Error(value.message), { stack: value.stack }),
      Object.getPrototypeOf(value),
    );
  if (!ArrayBuffer.isView(value)) return Object.create(Object.getPrototypeOf(value));
  const View = value.constructor as new (buffer: unknown, offset: number, length: unknown) => object;
  return new View(copy(value.buffer), value.byteOffset, "length" in value ? value.length : value.byteLength);
}

export function structuredClone<T>(whole: T): T {
  const copies = new Map<object, object>();
  const unfilled: [object, object][] = [];
  function copy(value: unknown): unknown {
    if (
      typeof value === "function" ||
      typeof value === "symbol" ||
      value instanceof Promise ||
      value instanceof WeakMap ||
      value instanceof WeakSet
    ) {
      throw new DOMException(
        `a ${typeof value === "object" ? value.constructor.name : typeof value} cannot be cloned`,
        "DataCloneError",
      );
    }
    if (typeof value !== "object" || value === null) return value;
    if (!copies.has(value)) {
      copies.set(value, shell(value, copy));
      if (!ArrayBuffer.isView(value)) unfilled.push([value, copies.get(value)!]);
    }
    return copies.get(value);
  }
  const result = copy(whole) as T;
  // A list of work in place of recursion, for which the stack is too small.
  for (const [from, to] of unfilled) {
    if (from instanceof Map) for (const [key, item] of from) (to as Map<unknown, unknown>).set(copy(key), copy(item));
    else if (from instanceof Set) for (const item of from) (to as Set<unknown>).add(copy(item));
    else for (const [key, item] of Object.entries(from)) setOwn(to, key, copy(item));
  }
  return result;
}

/** Sets a property, even one named `__proto__`. */
export function setOwn(object: object, key: string, value: unknown): void {
  if (key === "__proto__")
    Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
  else (object as Record<string, unknown>)[key] = value;
}
