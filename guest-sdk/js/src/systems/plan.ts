// Decides what a walk may leave out. Making an object costs more than all else in a row, and so does each field that is
// read for nothing. Only the uses that are listed here allow that: none keeps an object, or changes what is only read.

import { trusted } from "../helpers/extend";
import { Vec2 } from "../math/vec2";
import { Vec3 } from "../math/vec3";
import type { Fields } from "../schema/layout";
import { Timer } from "../timer";
import type { Column } from "./terms";
import type { Mention, Usage } from "./usage";

/** What a callback may do with one field. */
export interface Use {
  isChanged: boolean;
  /** Whether it may be given a value of another type. */
  isChecked: boolean;
  /** Whether it may be given another object. */
  isReplaced: boolean;
}

/** The fields that a callback needs of one value. */
export type Plan = Map<string, Use>;

const methodsOf = ({ prototype }: { prototype: object }): unknown[] =>
  Object.getOwnPropertyNames(prototype)
    .filter((name) => name !== "constructor")
    .map((name) => Reflect.get(prototype, name));

/** None of these keeps its object or an argument. */
const OF_VECTORS = new Set([Vec2, Vec3].flatMap(methodsOf));
const OF_TIMERS = new Set(methodsOf(Timer));
const CHANGING = ["set", "add", "sub"];

const READ: Use = { isChanged: false, isChecked: false, isReplaced: false };
const COUNTED: Use = { ...READ, isChanged: true };
const CHANGED: Use = { ...COUNTED, isChecked: true };
const REPLACED: Use = { ...CHANGED, isReplaced: true };

/** Follows a path through the fields of a default value. Gives where it has got to, and what is left of the path. */
function follow({ layout }: Column, path: string[]): [unknown, string[]] {
  let [value, at]: [unknown, number] = [layout.take({}), 0];
  while (at < path.length && typeof value === "object" && Object.hasOwn(value!, path[at]!))
    value = (value as Fields)[path[at++]!];
  return [value, path.slice(at)];
}

/** Whether a method is certain to be a vector's. */
function isVectorMethod([name = "", ...path]: string[], slots: readonly (Column | undefined)[], usage: Usage): boolean {
  const at = usage.names.indexOf(name);
  const column = slots[at];
  if (!column || usage.mentions[at]!.some((it) => it.path.length === 0 && it.how !== "read")) return false;
  const [owner, rest] = follow(column, path);
  return rest.length === 1 && OF_VECTORS.has((owner as Fields)[rest[0]!]);
}

function useOf(column: Column, { path, how }: Mention, isLent: boolean): Use | undefined {
  const [value, rest] = follow(column, path);
  if (typeof value !== "object") {
    if (how === "read" || rest.length > 0) return READ;
    return how === "counted" ? COUNTED : CHANGED;
  }
  if (rest.length === 0) {
    if (isLent && (value instanceof Vec2 || value instanceof Vec3)) return READ;
    return how === "assigned" && path.length > 0 ? REPLACED : undefined;
  }
  if (rest.length > 1 || how !== "called") return undefined;
  const method = (value as Fields)[rest[0]!];
  if (OF_VECTORS.has(method)) return CHANGING.includes(rest[0]!) ? CHANGED : READ;
  return OF_TIMERS.has(method) || trusted.has(method) ? REPLACED : undefined;
}

/** Names the commonest mistakes better than a frozen object can. */
function refuseMistake({ layout, isWritten }: Column, { path: [key], how, mayBeText }: Mention): void {
  if (key === undefined || mayBeText || (how !== "counted" && how !== "assigned")) return;
  const { title, members } = layout;
  if (!isWritten)
    throw new TypeError(`\`${title}.${key}\` is changed, but the query only reads it; ask for write(${title})`);
  if (!members.some((member) => member.key === key)) throw new TypeError(`\`${title}\` has no field \`${key}\``);
}

/** For the parameter in this place. With no plan, it gets whole values as in any other walk. */
export function planOf(at: number, slots: readonly (Column | undefined)[], usage: Usage): Plan | undefined {
  const [column, mentions] = [slots[at]!, usage.mentions[at]!];
  const keys = column.layout.members.map(({ key }) => key);
  const plan: Plan = new Map();
  for (const mention of mentions) refuseMistake(column, mention);
  for (const mention of mentions) {
    const use = useOf(column, mention, isVectorMethod(mention.borrower, slots, usage));
    if (!use || (use.isChanged && !column.isWritten)) return undefined;
    // A method of the whole value may use any of its fields.
    for (const key of keys.includes(mention.path[0]!) ? [mention.path[0]!] : keys) {
      const { isChanged, isChecked, isReplaced } = plan.get(key) ?? READ;
      plan.set(key, {
        isChanged: isChanged || use.isChanged,
        isChecked: isChecked || use.isChecked,
        isReplaced: isReplaced || use.isReplaced,
      });
    }
  }
  return plan;
}
