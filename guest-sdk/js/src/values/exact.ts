// A form in JSON for what the shared MessagePack cannot tell: a deleted key, `undefined`, or a value of another type
// than its example. It holds only while the declaration stays the same; otherwise the shared form is fitted.

import { setOwn } from "../globals/clone";
import { classNames } from "./classes";
import { isTypedArray } from "./faithful";
import { handle, MAX_DEPTH, type Shape, shapeOfClass, type TypedClass, VECTORS } from "./shape";

/** The key under which a state has these. Readers in other languages pass over it. */
export const EXACT_KEY = "$exact";

/** An array is a value's type, then its content, and then an object's keys and values by turns. */
type Spelt = string | number | boolean | null | Spelt[];

/** The shape's signature, the name and signature of each known class that is used, and the value. */
export type Exact = [string, [string, string][], Spelt];

/** Equal for equal declarations, whatever their defaults. It adds the classes that it meets to `prototypes`. */
function signature(shape: Shape | undefined, prototypes: unknown[] = []): string {
  if (!shape) return "";
  if ("Class" in shape) return shape.Class.name;
  if (shape.is === "map") return `map<${signature(shape.key, prototypes)},${signature(shape.item, prototypes)}>`;
  if ("item" in shape) return `${shape.is}<${signature(shape.item, prototypes)}>`;
  if (shape.is !== "struct") return shape.is;
  prototypes.push(shape.prototype);
  return `{${Array.from(shape.fields, ([key, field]) => `${key}:${signature(field.shape, prototypes)}`).join()}}`;
}

const common = (): unknown[] => [Object.prototype, null, handle.prototype, ...VECTORS.keys()];

export function spellExactly(whole: unknown, shape: Shape): Exact {
  const prototypes = common();
  const declared = signature(shape, prototypes);
  const classes: [string, string][] = [];

  function numberOf(value: object): number {
    const prototype: unknown = Object.getPrototypeOf(value);
    if (prototypes.includes(prototype)) return prototypes.indexOf(prototype);
    const name = classNames.get(prototype);
    if (name === undefined) throw new TypeError(`an instance of ${value.constructor.name} cannot be saved`);
    classes.push([name, signature(shapeOfClass(name))]);
    return prototypes.push(prototype) - 1;
  }

  function spell(value: unknown, depth: number): Spelt {
    if (value === null || typeof value === "string" || typeof value === "boolean") return value;
    if (typeof value === "number")
      return Object.is(value, -0) ? ["number", "-0"] : Number.isFinite(value) ? value : ["number", String(value)];
    if (value === undefined || typeof value === "bigint") return [typeof value, String(value)];
    if (typeof value !== "object") throw new TypeError(`a ${typeof value} cannot be saved`);
    if (depth > MAX_DEPTH) throw new RangeError(`it holds itself, or is nested more than ${MAX_DEPTH} deep`);
    const all = (parts: Iterable<unknown>): Spelt[] => Array.from(parts, (part) => spell(part, depth + 1));
    const prototype: unknown = Object.getPrototypeOf(value);
    if (isTypedArray(prototype)) return [value.constructor.name, all(value as Uint8Array)];
    const properties = all(Object.entries(value).flat());
    if (prototype === Array.prototype) return ["Array", (value as unknown[]).length, properties];
    if (prototype === Map.prototype) return ["Map", all([...(value as Map<unknown, unknown>)].flat()), properties];
    if (prototype === Set.prototype) return ["Set", all(value as Set<unknown>), properties];
    if (prototype === Date.prototype) return ["Date", spell((value as Date).getTime(), depth), properties];
    return ["Object", numberOf(value), properties];
  }

  return [declared, classes, spell(whole, 1)];
}

/** Gives the value in an array, or nothing if it was saved under another declaration. */
export function readExactly([declared, classes, whole]: Exact, shape: Shape): [unknown] | undefined {
  const prototypes = common();
  if (signature(shape, prototypes) !== declared) return undefined;
  if (classes.some(([name, fields]) => signature(shapeOfClass(name)) !== fields)) return undefined;
  prototypes.push(...classes.map(([name]) => shapeOfClass(name)!.prototype));

  function pairs(parts: Spelt[]): [unknown, unknown][] {
    return Array.from({ length: parts.length / 2 }, (_, at) => [read(parts[2 * at]!), read(parts[2 * at + 1]!)]);
  }

  function shell(type: string, content: Spelt): object {
    if (type === "Object") return Object.create(prototypes[content as number] as object | null);
    if (type === "Array") return Object.assign([], { length: content });
    if (type === "Map") return new Map(pairs(content as Spelt[]));
    if (type === "Date") return new Date(read(content) as number);
    const items = (content as Spelt[]).map(read);
    if (type === "Set") return new Set(items);
    const Class = Reflect.get(globalThis, type) as TypedClass & { prototype: object };
    if (!isTypedArray(Class?.prototype ?? null)) throw new TypeError(`there is no type \`${type}\``);
    return Class.from(items);
  }

  function read(spelt: Spelt): unknown {
    if (!Array.isArray(spelt)) return spelt;
    const [type, content, properties = []] = spelt as [string, Spelt, Spelt[]?];
    if (type === "undefined") return undefined;
    if (type === "number") return Number(content);
    if (type === "bigint") return BigInt(content as string);
    const value = shell(type, content);
    for (const [key, part] of pairs(properties)) setOwn(value, key as string, part);
    return value;
  }

  return [read(whole)];
}
