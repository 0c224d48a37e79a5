// Private state. It is saved as a sequence of a name and a MessagePack value, each after its length as a `u32`.

import { structuredClone } from "../globals/clone";
import * as check from "../host/checks";
import { whileLoading } from "../runtime/call";
import { snakeCase } from "../schema/layout";
import { decodeUtf8, encodeUtf8 } from "../utf8";
import { type Exact, EXACT_KEY, readExactly } from "./exact";
import { entriesOf, fit } from "./fit";
import { packState } from "./pack";
import { shapeOf, type Struct } from "./shape";
import { unpack } from "./unpack";

type Fields = Record<string, unknown>;

/** More about private state. */
export interface StateOptions<T> {
  /** What it was called before. */
  renamedFrom?: string | readonly string[];
  /** For each property that was renamed, what it was called. */
  fieldsRenamedFrom?: { readonly [K in keyof T]?: string };
}

interface State {
  value: Fields;
  shape: Struct;
  names: string[];
  /** What properties were called before. */
  renamed: Map<string, string>;
}

const states = new Map<string, State>();
/** Saved by another version and unknown to this one. It is handed on, in case the state comes back. */
const unclaimed = new Map<string, Uint8Array>();

/**
 * Declares private state, and gives the object to keep it in. Its properties survive a swap and are in a saved game.
 * After an exception they go back by up to 60 ticks, so prefer components and resources for whatever must agree with
 * the world.
 */
export function state<T extends object>(name: string, initial: T, options: StateOptions<NoInfer<T>> = {}): T {
  whileLoading("state()");
  const { renamedFrom = [], fieldsRenamedFrom = {} } = check.keys(options, ["renamedFrom", "fieldsRenamedFrom"]);
  if (states.has(check.string(name))) throw new Error(`two private states are named \`${name}\``);
  const shape = shapeOf(initial);
  if (shape.is !== "struct") return check.expected("an object with the state's properties", initial);
  const renamed = Object.entries(check.keys(fieldsRenamedFrom, [...shape.fields.keys()])) as [string, string][];
  states.set(name, { value: initial as Fields, shape, names: [name, renamedFrom].flat(), renamed: new Map(renamed) });
  return Object.preventExtensions(initial);
}

/** For an instance that runs only parallel systems, and so never gets the state. */
export function closeStates(): void {
  for (const [name, { value, shape }] of states) {
    const refuse = (): never => {
      throw new Error(`a parallel system cannot use the private state \`${name}\``);
    };
    for (const key of shape.fields.keys()) Reflect.defineProperty(value, key, { get: refuse, set: refuse });
  }
}

export function saveStates(): Uint8Array {
  const own = [...states].map(([name, { value, shape }]): [string, Uint8Array] => {
    try {
      return [name, packState(value, shape)];
    } catch (error) {
      throw check.within(`the private state ${name}`, error);
    }
  });
  const parts = [...own, ...unclaimed].flatMap(([name, bytes]) => [encodeUtf8(name), bytes]);
  const saved = new Uint8Array(parts.reduce((size, part) => size + 4 + part.length, 0));
  let end = 0;
  for (const part of parts) {
    new DataView(saved.buffer).setUint32(end, part.length, true);
    saved.set(part, end + 4);
    end += 4 + part.length;
  }
  return saved;
}

function split(saved: Uint8Array): Map<string, Uint8Array> | undefined {
  const parts = [];
  for (let end = 0; end < saved.length;) {
    const start = end + 4;
    if (start > saved.length) return undefined;
    end = start + new DataView(saved.buffer).getUint32(end, true);
    if (end > saved.length) return undefined;
    parts.push(saved.slice(start, end));
  }
  if (parts.length % 2 === 1) return undefined;
  const values = new Map<string, Uint8Array>();
  for (let at = 0; at < parts.length; at += 2) values.set(decodeUtf8(parts[at]!), parts[at + 1]!);
  return values;
}

/** Those of its properties that change. */
function restored(bytes: Uint8Array, { value, shape, renamed }: State, started: boolean): Map<string, unknown> {
  const unfit = new Map<unknown, unknown>();
  const saved = new Map(entriesOf(unpack(bytes, unfit) ?? {}));
  const exact = new Map<string, Exact>(JSON.parse((saved.get(EXACT_KEY) as string | undefined) ?? "[]"));
  const properties = new Map<string, unknown>();
  for (const [key, field] of shape.fields) {
    const old = renamed.get(key);
    const name = [field.name, key, ...(old === undefined ? [] : [snakeCase(old), old])].find((it) => saved.has(it));
    if (name === undefined) {
      if (!started) properties.set(key, structuredClone(field.initial));
      continue;
    }
    try {
      const same = exact.has(name) ? readExactly(exact.get(name)!, field.shape) : undefined;
      if (!same && unfit.has(name)) throw unfit.get(name);
      properties.set(key, same ? same[0] : fit(saved.get(name), field.shape, started ? value[key] : undefined));
    } catch (error) {
      throw check.within(`.${key}`, error);
    }
  }
  return properties;
}

/**
 * Gives the reason if it refuses, and then changes nothing. A guest that has `started` keeps its values for missing
 * fields.
 */
export function restoreStates(saved: Uint8Array, started: boolean): string | undefined {
  const values = split(saved);
  if (!values) return "the private state was not saved by one of the SDKs";
  const changes: (() => void)[] = [];
  for (const [name, declared] of states) {
    const { value, names } = declared;
    const bytes = names.map((it) => values.get(it)).find(Boolean);
    names.forEach((it) => values.delete(it));
    if (!bytes) continue;
    try {
      const properties = restored(bytes, declared, started);
      changes.push(() => properties.forEach((item, key) => (value[key] = item)));
    } catch (error) {
      return `the private state no longer fits (${(check.within(name, error) as Error).message}); give the field a new name`;
    }
  }
  changes.forEach((change) => change());
  values.forEach((bytes, name) => unclaimed.set(name, bytes));
  return undefined;
}
