// Brings a value that was read into the shape that the code now has.

import { setOwn, structuredClone } from "../globals/clone";
import { expected, within } from "../host/checks";
import type { Vec4 } from "../math/vec4";
import { handle, type Shape, type Struct, VECTORS } from "./shape";

type Fields = Record<string, unknown>;

function itemsOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  if (value instanceof Set || ArrayBuffer.isView(value)) return [...(value as Iterable<unknown>)];
  return VECTORS.has(Object.getPrototypeOf(value)) ? Object.values(value as object) : expected("an array", value);
}

export function entriesOf(value: unknown): [unknown, unknown][] {
  if (value instanceof Map) return [...value];
  return typeof value === "object" && !Array.isArray(value)
    ? Object.entries(value as object)
    : expected("an object", value);
}

function at<T>(place: string | number, make: () => T): T {
  try {
    return make();
  } catch (error) {
    throw within(typeof place === "number" ? `[${place}]` : `.${place}`, error);
  }
}

function struct(value: unknown, { prototype, fields }: Struct, present: Fields | undefined): object {
  const saved = new Map(entriesOf(value));
  const result: object = Object.create(prototype);
  for (const [key, { name, shape, initial }] of fields) {
    const found = saved.has(name) ? name : key;
    if (saved.has(found))
      setOwn(
        result,
        key,
        at(key, () => fit(saved.get(found), shape, present?.[key])),
      );
    else setOwn(result, key, present ? present[key] : structuredClone(initial));
    saved.delete(found);
  }
  // An object may be a table, or have had properties added, so what the example lacks stays.
  for (const [key, item] of saved) setOwn(result, String(key), item);
  return result;
}

/** Throws if it cannot. Missing fields come from the `present` value if there is one, and else from the example. */
export function fit(value: unknown, shape: Shape, present?: unknown): unknown {
  if (value === null || value === undefined) return shape.is === "undefined" ? undefined : null;
  switch (shape.is) {
    case "any":
    case "undefined":
      return value;
    case "number":
      return typeof value === "number" || typeof value === "bigint" ? Number(value) : expected("a number", value);
    case "bigint":
      return typeof value === "bigint" || Number.isInteger(value)
        ? BigInt(value as number)
        : expected("a bigint", value);
    case "string":
    case "boolean":
      return typeof value === shape.is ? value : expected(`a ${shape.is}`, value);
    case "handle":
      return Object.assign(Object.create(handle.prototype), {
        id: fit((value as Fields)["id"] ?? value, { is: "bigint" }),
      });
    case "vector": {
      const { x, y, z, w } = value as Vec4;
      const parts = Array.isArray(value) ? value : [x, y, z, w].filter((part) => part !== undefined);
      const isVector = parts.length === shape.length && parts.every((part) => typeof part === "number");
      return isVector
        ? new shape.Class(...(parts as [number, number, number, number]))
        : expected(`a vector of ${shape.length}`, value);
    }
    case "typed": {
      const item: Shape = { is: shape.Class.name.startsWith("Big") ? "bigint" : "number" };
      return value.constructor === (shape.Class as unknown)
        ? value
        : shape.Class.from(itemsOf(value).map((part) => fit(part, item)));
    }
    case "array":
    case "set": {
      const all = itemsOf(value);
      // Items have no identity, so they are matched by place, and only where none can have been removed.
      const old: unknown[] = Array.isArray(present) && present.length <= all.length ? present : [];
      const items =
        shape.item.is === "any" ? all : all.map((item, index) => at(index, () => fit(item, shape.item, old[index])));
      return shape.is === "set" ? new Set(items) : items;
    }
    case "map":
      return new Map(
        entriesOf(value).map(([saved, item]) => {
          const key = fit(saved, shape.key);
          return [
            key,
            at(String(key), () => fit(item, shape.item, present instanceof Map ? present.get(key) : undefined)),
          ];
        }),
      );
    case "struct":
      return struct(value, shape, typeof present === "object" && present !== null ? (present as Fields) : undefined);
  }
}
