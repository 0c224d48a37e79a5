// How each type of field lies in bytes, but for records.

import { host } from "../host";
import * as check from "../host/checks";
import { Color } from "../math/color";
import { Quat } from "../math/quat";
import { Vec2 } from "../math/vec2";
import { Vec3 } from "../math/vec3";
import { Vec4, type Vec4Like } from "../math/vec4";
import { decodeUtf8, encodeUtf8 } from "../utf8";

export interface Kind<T = unknown> {
  readonly size: number;
  readonly align: number;
  /** As the declaration has it. */
  readonly json: unknown;
  /** For a plain number, the name of its typed array without `Array`. */
  readonly element?: string;
  read(view: DataView, at: number): T;
  /** Throws if the value is not of this kind. */
  write(view: DataView, at: number, value: T): void;
  /** Checks a value, and gives a copy that shares nothing with it. */
  take(value: T): T;
  /** As a scene writes it. */
  spell(value: T): unknown;
}

export const roundUp = (size: number, align: number): number => Math.ceil(size / align) * align;
const spellFloat = (value: number): number | string =>
  Number.isFinite(value) ? value : Number.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
const spellSingle = (value: number): number | string => spellFloat(Math.fround(value));

function numeric(
  json: string,
  element: "Uint8" | "Uint16" | "Uint32" | "Int8" | "Int16" | "Int32" | "Float32" | "Float64",
): Kind<number> {
  const size = Number(json.slice(1)) / 8;
  const [getter, setter] = [`get${element}`, `set${element}`] as const;
  return {
    size,
    align: size,
    json,
    element,
    read: (view, at) => view[getter](at, true),
    write: (view, at, value) => view[setter](at, check.number(value), true),
    take: check.number,
    spell: json === "f32" ? spellSingle : spellFloat,
  };
}

export const u8 = numeric("u8", "Uint8");
export const u16 = numeric("u16", "Uint16");
export const u32 = numeric("u32", "Uint32");
export const i8 = numeric("i8", "Int8");
export const i16 = numeric("i16", "Int16");
export const i32 = numeric("i32", "Int32");
export const f32 = numeric("f32", "Float32");
export const f64 = numeric("f64", "Float64");

function wide(json: string, take: (value: bigint) => bigint, spell: (value: bigint) => unknown): Kind<bigint> {
  return {
    size: 8,
    align: 8,
    json,
    read: json === "i64" ? (view, at) => view.getBigInt64(at, true) : (view, at) => view.getBigUint64(at, true),
    write: (view, at, value) => view.setBigUint64(at, take(value), true),
    take,
    spell,
  };
}

const whole = (value: bigint | number): bigint =>
  typeof value === "bigint" || Number.isInteger(value) ? BigInt(value) : check.expected("a bigint", value);
const none = (value: bigint): null => (value === 0n ? null : check.expected("NONE as the default", value));

/** The handle of an asset that is given as one, or by its path. */
export function handle(asset: bigint | string): bigint {
  return typeof asset === "string" ? host.assets.load(asset) : check.asset(asset);
}

export const u64 = wide("u64", whole, (value) => value);
export const i64 = wide("i64", whole, (value) => value);
export const entity = wide("entity", check.entity, none);
export const asset = wide("asset", handle, none);

export const u53: Kind<number> = {
  size: 8,
  align: 8,
  json: "u64",
  read: (view, at) => view.getUint32(at, true) + view.getUint32(at + 4, true) * 4294967296,
  write: (view, at, value) => view.setBigUint64(at, BigInt(u53.take(value)), true),
  take: (value) => (Number.isInteger(value) && value >= 0 ? value : check.expected("a whole number from 0 up", value)),
  spell: (value) => value,
};

export const bool: Kind<boolean> = {
  size: 1,
  align: 1,
  json: "bool",
  read: (view, at) => view.getUint8(at) !== 0,
  write: (view, at, value) => view.setUint8(at, Number(check.boolean(value))),
  take: check.boolean,
  spell: (value) => value,
};

export const vec2: Kind<Vec2> = {
  size: 8,
  align: 4,
  json: "vec2",
  read: (view, at) => new Vec2(view.getFloat32(at, true), view.getFloat32(at + 4, true)),
  write(view, at, value) {
    view.setFloat32(at, check.vec2(value).x, true);
    view.setFloat32(at + 4, value.y, true);
  },
  take: (value) => new Vec2(check.vec2(value).x, value.y),
  spell: ({ x, y }) => [x, y].map(spellSingle),
};

export const vec3: Kind<Vec3> = {
  size: 12,
  align: 4,
  json: "vec3",
  read: (view, at) => new Vec3(view.getFloat32(at, true), view.getFloat32(at + 4, true), view.getFloat32(at + 8, true)),
  write(view, at, value) {
    view.setFloat32(at, check.vec3(value).x, true);
    view.setFloat32(at + 4, value.y, true);
    view.setFloat32(at + 8, value.z, true);
  },
  take: (value) => new Vec3(check.vec3(value).x, value.y, value.z),
  spell: ({ x, y, z }) => [x, y, z].map(spellSingle),
};

function writeFour(view: DataView, at: number, a: number, b: number, c: number, d: number): void {
  view.setFloat32(at, a, true);
  view.setFloat32(at + 4, b, true);
  view.setFloat32(at + 8, c, true);
  view.setFloat32(at + 12, d, true);
}

function readFour<T>(Class: new (a: number, b: number, c: number, d: number) => T): Kind<T>["read"] {
  return (view, at) =>
    new Class(
      view.getFloat32(at, true),
      view.getFloat32(at + 4, true),
      view.getFloat32(at + 8, true),
      view.getFloat32(at + 12, true),
    );
}

function four<T extends Vec4Like>(json: string, Class: new (x: number, y: number, z: number, w: number) => T): Kind<T> {
  const checked = (value: T): Vec4Like =>
    typeof value?.w === "number" && check.vec3(value) ? value : check.expected("an x, a y, a z and a w", value);
  return {
    size: 16,
    align: 16,
    json,
    read: readFour(Class),
    write: (view, at, value) => writeFour(view, at, checked(value).x, value.y, value.z, value.w),
    take: (value) => new Class(checked(value).x, value.y, value.z, value.w),
    spell: ({ x, y, z, w }) => [x, y, z, w].map(spellSingle),
  };
}

export const vec4 = four("vec4", Vec4);
export const quat = four("quat", Quat);

export const color: Kind<Color> = {
  size: 16,
  align: 4,
  json: "color",
  read: readFour(Color),
  write(view, at, value) {
    const { r, g, b, a } = value instanceof Color ? value : Color.from(value);
    writeFour(view, at, r, g, b, a);
  },
  take: (value) => Color.from(value),
  spell: ({ r, g, b, a }) => [r, g, b, a].map(spellSingle),
};

export function enumeration(cases: readonly string[], json: unknown): Kind<string> {
  const take = check.oneOf(...cases);
  return {
    size: 1,
    align: 1,
    json,
    read: (view, at) => cases[view.getUint8(at)] ?? cases[0]!,
    write: (view, at, value) => view.setUint8(at, cases.indexOf(take(value))),
    take,
    spell: (value) => value,
  };
}

export function text(capacity: number): Kind<string> {
  return {
    size: capacity,
    align: 1,
    json: { text: capacity },
    read(view, at) {
      if (capacity === 0 || view.getUint8(at) === 0) return "";
      const bytes = new Uint8Array(view.buffer, at, capacity);
      const end = bytes.indexOf(0);
      return decodeUtf8(end < 0 ? bytes : new Uint8Array(view.buffer, at, end));
    },
    write(view, at, value) {
      const room = new Uint8Array(view.buffer, at, capacity).fill(0);
      if (value === "") return;
      const bytes = encodeUtf8(value);
      if (bytes.length <= capacity) return room.set(bytes);
      let end = capacity;
      while ((bytes[end]! & 0xc0) === 0x80) end--;
      room.set(bytes.subarray(0, end));
    },
    take: check.string,
    spell: (value) => value,
  };
}

/** An array of exactly `length` items or, if it is `counted`, a list of up to that many. */
export function sequence(of: Kind, length: number, counted: boolean): Kind<unknown[]> {
  const countAt = roundUp(of.size * length, 4);
  const align = counted ? Math.max(of.align, 4) : of.align;
  function each<R>(items: unknown[], visit: (item: unknown, index: number) => R): R[] {
    if (!Array.isArray(items)) check.expected("an array", items);
    if (counted ? items.length > length : items.length !== length) {
      throw new RangeError(`expected ${counted ? "at most " : ""}${length} items, and got ${items.length}`);
    }
    const results: R[] = [];
    try {
      for (let index = 0; index < items.length; index++) results.push(visit(items[index], index));
    } catch (error) {
      throw check.within(`[${results.length}]`, error);
    }
    return results;
  }
  return {
    size: counted ? roundUp(countAt + 4, align) : of.size * length,
    align,
    json: counted ? { list: { of: of.json, capacity: length } } : { array: { of: of.json, len: length } },
    read(view, at) {
      const items = [];
      const count = counted ? Math.min(view.getUint32(at + countAt, true), length) : length;
      for (let index = 0; index < count; index++) items.push(of.read(view, at + index * of.size));
      return items;
    },
    write(view, at, items) {
      each(items, (item, index) => of.write(view, at + index * of.size, item));
      if (!counted) return;
      new Uint8Array(view.buffer).fill(0, at + items.length * of.size, at + countAt);
      view.setUint32(at + countAt, items.length, true);
    },
    take: (items) => each(items, (item) => of.take(item)),
    spell: (items) => items.map((item) => of.spell(item)),
  };
}
