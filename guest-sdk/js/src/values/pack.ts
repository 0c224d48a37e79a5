// Writes MessagePack. Where no shape tells what a value is, the choice among equal forms does, which only this SDK
// notices: a bigint has 64 bits, a vector is an array with a header that is longer than it needs, and a `Map` has the
// longest header.

import { within } from "../host/checks";
import { Vec4 } from "../math/vec4";
import { encodeUtf8 } from "../utf8";
import { CLASS_KEY, classNames } from "./classes";
import { EXACT_KEY, spellExactly } from "./exact";
import { hasDeclaredKeys, isAsDeclared, isOpen, isWellFormed } from "./faithful";
import { ANY, handle, MAX_DEPTH, type Shape, shapeOfClass, type Struct, VECTORS } from "./shape";

/** Keys come again and again. */
const MAX_KNOWN_KEYS = 1024;
const knownKeys = new Map<string, Uint8Array>();

let bytes = new Uint8Array(0);
let view = new DataView(bytes.buffer);
let end = 0;
/** Whether reading what has been written, and fitting it to the same shape, gives an equal value. */
let isFaithful = true;

/** Makes room, and gives its place. */
function reserve(size: number): number {
  if (end + size > bytes.length) {
    const old = bytes;
    bytes = new Uint8Array(2 * (end + size) + 256);
    bytes.set(old);
    view = new DataView(bytes.buffer);
  }
  return (end += size) - size;
}

/** Writes a marker and a number of 0, 1, 2 or 4 bytes. */
function head(marker: number, size = 0, value = 0): void {
  const at = reserve(1 + size);
  bytes[at] = marker;
  if (size === 1) bytes[at + 1] = value;
  else if (size === 2) view.setUint16(at + 1, value);
  else if (size === 4) view.setUint32(at + 1, value);
}

function header(short: number, long: number, count: number): void {
  if (count < 16) head(short | count);
  else if (count < 65536) head(long, 2, count);
  else head(long + 1, 4, count);
}

function eight(marker: number, value: number | bigint): void {
  const at = reserve(9);
  bytes[at] = marker;
  if (typeof value === "bigint") view.setBigUint64(at + 1, value);
  else view.setFloat64(at + 1, value);
}

function raw(content: Uint8Array): void {
  const at = reserve(content.length);
  bytes.set(content, at);
}

function text(content: Uint8Array): void {
  if (content.length < 32) head(0xa0 | content.length);
  else head(0xdb, 4, content.length);
  raw(content);
}

function key(name: string): void {
  if (knownKeys.size > MAX_KNOWN_KEYS) knownKeys.clear();
  text(knownKeys.get(name) ?? knownKeys.set(name, encodeUtf8(name)).get(name)!);
}

function big(value: bigint): void {
  if (value < -(1n << 63n) || value >> 64n > 0n) throw new RangeError("a bigint of more than 64 bits cannot be saved");
  eight(value < 0n ? 0xd3 : 0xcf, value);
}

function number(value: number, shape: Shape): void {
  if (value >>> 0 === value && (value !== 0 || 1 / value > 0)) return value < 128 ? head(value) : head(0xce, 4, value);
  if ((value | 0) === value && value < 0) return head(0xd2, 4, value);
  if (shape.is === "number" && value !== 0 && Number.isSafeInteger(value)) return big(BigInt(value));
  eight(0xcb, value);
}

function items(all: Iterable<unknown>, count: number, shape: Shape, depth: number): void {
  header(0x90, 0xdc, count);
  let index = 0;
  try {
    for (const item of all) {
      write(item, shape, depth + 1);
      index++;
    }
  } catch (error) {
    throw depth < 8 ? within(`[${index}]`, error) : error;
  }
}

function struct(value: object, shape: Struct | undefined, className: string | undefined, depth: number): void {
  const all = value as Record<string, unknown>;
  const keys = Object.keys(all).filter((name) => all[name] !== undefined || shape?.fields.has(name));
  isFaithful &&= hasDeclaredKeys(all, keys, shape);
  if (keys.length >= 65535) throw new RangeError("an object with so many keys cannot be saved; use a Map");
  header(0x80, 0xde, keys.length + (className ? 1 : 0));
  if (className) {
    key(CLASS_KEY);
    key(className);
  }
  for (const name of keys) {
    const field = shape?.fields.get(name);
    key(field?.name ?? name);
    try {
      write(all[name], field?.shape ?? ANY, depth + 1);
    } catch (error) {
      throw depth < 8 ? within(`.${name}`, error) : error;
    }
  }
}

function object(value: object, shape: Shape, depth: number): void {
  const prototype: unknown = Object.getPrototypeOf(value);
  const vector = VECTORS.get(prototype) ?? (shape.is === "vector" && "x" in value ? shape : undefined);
  const item = "item" in shape ? shape.item : ANY;
  isFaithful &&= isAsDeclared(value, prototype, shape);
  if (vector) {
    const { x, y, z, w } = value as Vec4;
    head(vector.Class === Vec4 ? 0xdd : 0xdc, vector.Class === Vec4 ? 4 : 2, vector.length);
    eight(0xcb, x);
    eight(0xcb, y);
    if (vector.length > 2) eight(0xcb, z);
    if (vector.length > 3) eight(0xcb, w);
  } else if (Array.isArray(value)) {
    items(value, value.length, item, depth);
  } else if (shape.is === "struct" && prototype === shape.prototype) {
    struct(value, shape, undefined, depth);
  } else if (prototype === Object.prototype || prototype === null) {
    struct(value, shape.is === "struct" ? shape : undefined, undefined, depth);
  } else if (value instanceof Map) {
    head(0xdf, 4, value.size);
    for (const [name, entry] of value) {
      write(name, shape.is === "map" ? shape.key : ANY, depth + 1);
      write(entry, item, depth + 1);
    }
  } else if (value instanceof Uint8Array) {
    head(0xc6, 4, value.length);
    raw(value);
  } else if (value instanceof Set || (ArrayBuffer.isView(value) && "length" in value)) {
    const all = [...(value as Iterable<unknown>)];
    if (shape.is === "set" || shape.is === "typed") items(all, all.length, item, depth);
    else struct({ items: all }, undefined, value instanceof Set ? "Set" : value.constructor.name, depth);
  } else if (value instanceof Date) {
    struct({ time: value.getTime() }, undefined, "Date", depth);
  } else if (prototype === handle.prototype) {
    if (shape.is === "handle") big((value as { id: bigint }).id);
    else struct(value, undefined, "Voice", depth);
  } else {
    const name = classNames.get(prototype);
    if (name === undefined)
      throw new TypeError(
        `an instance of ${value.constructor.name.replace(/^_/, "")} can be saved only where the declaration has one, as with arrayOf(example)`,
      );
    struct(value, shapeOfClass(name), name, depth);
  }
}

function write(value: unknown, shape: Shape, depth: number): void {
  const type = typeof value;
  if (type !== shape.is && type !== "object" && !isOpen(shape)) isFaithful = false;
  if (typeof value === "number") number(value, shape);
  else if (typeof value === "string") {
    isFaithful &&= isWellFormed(value);
    text(encodeUtf8(value));
  } else if (typeof value === "boolean") head(value ? 0xc3 : 0xc2);
  else if (typeof value === "bigint") big(value);
  else if (value === null || value === undefined) {
    isFaithful &&= value === null && shape.is !== "undefined";
    head(0xc0);
  } else if (typeof value !== "object") throw new TypeError(`a ${typeof value} cannot be saved`);
  else if (depth > MAX_DEPTH) throw new RangeError(`it holds itself, or is nested more than ${MAX_DEPTH} deep`);
  else object(value, shape, depth);
}

export function pack(value: unknown, shape: Shape = ANY): Uint8Array {
  end = 0;
  write(value, shape, 0);
  return bytes.slice(0, end);
}

/** As `pack`. Each field that would not come back equal is there a second time, under `EXACT_KEY`. */
export function packState(state: Record<string, unknown>, { fields }: Struct): Uint8Array {
  const exact: [string, unknown][] = [];
  end = 0;
  head(0xde, 2, fields.size);
  for (const [property, { name, shape }] of fields) {
    try {
      if (!Object.hasOwn(state, property)) throw new TypeError("it has been deleted; make it undefined instead");
      key(name);
      isFaithful = true;
      write(state[property], shape, 1);
      if (!isFaithful) exact.push([name, spellExactly(state[property], shape)]);
    } catch (error) {
      throw within(`.${property}`, error);
    }
  }
  if (exact.length > 0) {
    view.setUint16(1, fields.size + 1);
    key(EXACT_KEY);
    text(encodeUtf8(JSON.stringify(exact)));
  }
  return bytes.slice(0, end);
}
