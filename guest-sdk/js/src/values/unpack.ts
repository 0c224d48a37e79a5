// Reads any MessagePack but for extensions, and the marks that `pack` leaves in it.

import { setOwn } from "../globals/clone";
import { Quat } from "../math/quat";
import { Vec2 } from "../math/vec2";
import { Vec3 } from "../math/vec3";
import { Vec4 } from "../math/vec4";
import { decodeUtf8 } from "../utf8";
import { CLASS_KEY } from "./classes";
import { fit } from "./fit";
import { handle, MAX_DEPTH, shapeOfClass, type TypedClass, type VectorClass } from "./shape";

const SHORT_VECTORS: (VectorClass | undefined)[] = [undefined, undefined, Vec2, Vec3, Quat];

function revive(name: string, fields: Record<string, unknown>): unknown {
  const { items, time, id } = fields;
  if (name === "Set" && Array.isArray(items)) return new Set(items);
  if (/^(?:Big)?(?:Ui|I|Floa)n?t\d+(?:Clamped)?Array$/.test(name) && Array.isArray(items))
    return (Reflect.get(globalThis, name) as TypedClass).from(items);
  if (name === "Date" && typeof time === "number") return new Date(time);
  if (name === "Voice" && typeof id === "bigint") return Object.assign(Object.create(handle.prototype), fields);
  const shape = shapeOfClass(name);
  return shape ? fit(fields, shape) : fields;
}

/** With `unfit`, a value that does not fit its class is no error, and is noted there under its outermost key. */
export function unpack(bytes: Uint8Array, unfit?: Map<unknown, unknown>): unknown {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let end = 0;
  let outermost: unknown;

  function skip(size: number): number {
    if (end + size > bytes.length) throw new RangeError("it is cut short");
    return (end += size) - size;
  }

  const unsigned = (size: number): number =>
    size === 1 ? bytes[skip(1)]! : size === 2 ? view.getUint16(skip(2)) : view.getUint32(skip(4));
  const span = (size: number): Uint8Array => bytes.subarray(skip(size), end);

  function array(count: number, depth: number, Vector?: VectorClass): unknown {
    const items = [];
    for (let index = 0; index < count; index++) items.push(read(depth + 1));
    return Vector && items.every((item) => typeof item === "number")
      ? new Vector(...(items as [number, number, number, number]))
      : items;
  }

  function map(count: number, depth: number, isMarked: boolean): unknown {
    const entries = new Map<unknown, unknown>();
    let isPlain = !isMarked;
    for (let index = 0; index < count; index++) {
      const key = read(depth + 1);
      if (depth === 0) outermost = key;
      isPlain &&= typeof key === "string";
      entries.set(key, read(depth + 1));
    }
    if (!isPlain) return entries;
    const name = entries.get(CLASS_KEY);
    if (typeof name === "string") entries.delete(CLASS_KEY);
    const fields = {};
    entries.forEach((value, key) => setOwn(fields, key as string, value));
    try {
      return typeof name === "string" ? revive(name, fields) : fields;
    } catch (error) {
      if (!unfit) throw error;
      unfit.set(outermost, error);
      return fields;
    }
  }

  function read(depth: number): unknown {
    if (depth > MAX_DEPTH + 2) throw new RangeError(`it is nested more than ${MAX_DEPTH} deep`);
    const marker = bytes[skip(1)]!;
    if (marker < 0x80) return marker;
    if (marker < 0x90) return map(marker & 15, depth, false);
    if (marker < 0xa0) return array(marker & 15, depth);
    if (marker < 0xc0) return decodeUtf8(span(marker & 31));
    if (marker >= 0xe0) return marker - 256;
    if (marker === 0xcb) return view.getFloat64(skip(8));
    if (marker === 0xc0) return null;
    if (marker === 0xc2 || marker === 0xc3) return marker === 0xc3;
    if (marker >= 0xcc && marker <= 0xce) return unsigned(1 << (marker - 0xcc));
    if (marker >= 0xd0 && marker <= 0xd2)
      return (unsigned(1 << (marker - 0xd0)) << (32 - (8 << (marker - 0xd0)))) >> (32 - (8 << (marker - 0xd0)));
    if (marker === 0xcf) return view.getBigUint64(skip(8));
    if (marker === 0xd3) return view.getBigInt64(skip(8));
    if (marker === 0xca) return view.getFloat32(skip(4));
    if (marker >= 0xc4 && marker <= 0xc6) return span(unsigned(1 << (marker - 0xc4))).slice();
    if (marker >= 0xd9 && marker <= 0xdb) return decodeUtf8(span(unsigned(1 << (marker - 0xd9))));
    if (marker === 0xde || marker === 0xdf) return map(unsigned(marker === 0xde ? 2 : 4), depth, marker === 0xdf);
    if (marker !== 0xdc && marker !== 0xdd) throw new TypeError("it is not plain MessagePack");
    const count = unsigned(marker === 0xdc ? 2 : 4);
    return array(count, depth, marker === 0xdc ? SHORT_VECTORS[count] : count === 4 ? Vec4 : undefined);
  }

  const value = read(0);
  if (end < bytes.length) throw new RangeError("it is more than one value");
  return value;
}
