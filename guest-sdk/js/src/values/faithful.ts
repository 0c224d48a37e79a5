// Tells whether a value comes back equal from the MessagePack that all SDKs share.

import { CLASS_KEY } from "./classes";
import { handle, type Shape, type Struct, VECTORS } from "./shape";

const BUILT_IN: unknown[] = [Map.prototype, Set.prototype, Date.prototype];

/** Whether it is one of the language's own, and not a class that extends one. */
export const isTypedArray = (prototype: unknown): boolean =>
  prototype !== null && Object.getPrototypeOf(prototype) === Object.getPrototypeOf(Uint8Array.prototype);

/** Whether UTF-8 can hold it. */
export const isWellFormed = (text: string): boolean => (text as string & { isWellFormed(): boolean }).isWellFormed();

/** Whether it says nothing of a value. */
export const isOpen = ({ is }: Shape): boolean => is === "any" || is === "undefined";

function prototypeOf(shape: Shape): unknown {
  if (shape.is === "struct") return shape.prototype;
  if (shape.is === "array") return Array.prototype;
  if ("Class" in shape) return Reflect.get(shape.Class, "prototype");
  if (shape.is === "handle") return handle.prototype;
  return shape.is === "map" ? Map.prototype : shape.is === "set" ? Set.prototype : undefined;
}

/** Whether it begins with the declared keys in their order, and has no other that could be taken for something else. */
export function hasDeclaredKeys(value: object, written: string[], shape: Struct | undefined): boolean {
  let at = 0;
  if (shape) for (const declared of shape.fields.keys()) if (written[at++] !== declared) return false;
  for (; at < written.length; at++) {
    const name = written[at]!;
    if (name === CLASS_KEY || !isWellFormed(name) || shape?.names.has(name)) return false;
  }
  return written.length === Object.keys(value).length;
}

/** Whether an object has the class that it would be read as, and nothing more than is written of that. */
export function isAsDeclared(value: object, prototype: unknown, shape: Shape): boolean {
  if (isOpen(shape) ? prototype === null : prototype !== prototypeOf(shape)) return false;
  if (prototype === Object.prototype) return true;
  const vector = VECTORS.get(prototype);
  if (vector) {
    const parts = Object.values(value);
    return parts.length === vector.length && parts.every((part) => typeof part === "number");
  }
  if (Array.isArray(value)) return prototype === Array.prototype && Object.keys(value).length === value.length;
  if (value instanceof Map || value instanceof Set || value instanceof Date)
    return BUILT_IN.includes(prototype) && Object.keys(value).length === 0;
  return !ArrayBuffer.isView(value) || isTypedArray(prototype);
}
