// Generates the loop over one batch for one callback. It reads only the fields that the callback names, and uses one
// object for all rows where the callback cannot tell.

import { within } from "../host/checks";
import { Vec2 } from "../math/vec2";
import { Vec3 } from "../math/vec3";
import * as kinds from "../schema/kinds";
import { access, type Layout } from "../schema/layout";
import type { Column } from "./terms";
import { CHANGING, type Usage, usagesOf } from "./usage";

export interface Walk {
  needsEntities: boolean;
  /** Those that the callback uses. */
  columns: Column[];
  /** `buffers` has one for each of `columns`, unless the batch lacks it. */
  run(visit: unknown, rows: number, entities: unknown, buffers: (Uint8Array | undefined)[]): void;
}

const VECTORS = new Map<unknown, [object, string[]]>([
  [kinds.vec2, [Vec2.prototype, ["x", "y"]]],
  [kinds.vec3, [Vec3.prototype, ["x", "y", "z"]]],
]);

/** What the whole loop needs. */
class Loop {
  readonly scope: Record<string, unknown> = { within, freeze: Object.freeze, create: Object.create };
  readonly steps = new Set<number>();

  /** A variable that goes up by `step` in each row. */
  counter(step: number): string {
    this.steps.add(step);
    return `i${step}`;
  }

  constant(value: unknown): string {
    const name = `c${Object.keys(this.scope).length}`;
    this.scope[name] = value;
    return name;
  }
}

/**
 * The SDK's methods never keep their object. Of those, a vector's that change nothing are also safe on what is only
 * read.
 */
function isSafeMethod(layout: Layout, key: string, isWritten: boolean): boolean {
  if (typeof Reflect.get(layout.prototype, key) !== "function" || key in Object.prototype) return false;
  return isWritten || (key in Vec2.prototype && !CHANGING.includes(key));
}

/** The source for the value `v{n}` in the bytes `b{n}`: once in a batch, before each visit, and after it. */
function columnSource(loop: Loop, n: number, { layout, isWritten }: Column, usage: Usage): [string, string, string] {
  const others = [...usage.properties.keys()].filter((key) => !layout.members.some((member) => member.key === key));
  if (usage.changed !== undefined && !isWritten) {
    throw new TypeError(
      `\`${layout.title}.${usage.changed}\` is changed, but the query only reads it; ask for write(${layout.title})`,
    );
  }
  if (usage.changed !== undefined && others.includes(usage.changed))
    throw new TypeError(`\`${layout.title}\` has no field \`${usage.changed}\``);
  let [setUp, before, after] = ["", "", ""];
  const freeze = `freeze(v${n});`;
  const blamed = (path: string, statement: string): string =>
    `try { ${statement} } catch (error) { throw within(${JSON.stringify(layout.title + path)}, error) }`;

  function place(offset: number): string {
    if (!setUp.includes("DataView")) setUp += `var d${n} = new DataView(b${n}.buffer);`;
    return `d${n}, ${loop.counter(layout.size)} + ${offset}`;
  }

  function number(path: string, value: string, kind: kinds.Kind, offset: number, staysNumber: boolean): void {
    const cell = `a${n}_${offset}[${loop.counter(layout.size / kind.size)}]`;
    setUp += `var a${n}_${offset} = new ${kind.element}Array(b${n}.buffer, ${offset});`;
    before += `${value} = ${cell};`;
    after += staysNumber
      ? `${cell} = ${value};`
      : `if (typeof (x = ${value}) === "number") ${cell} = x; else ${blamed(path, `${loop.constant(kind)}.take(x)`)}`;
  }

  if (
    usage.escapes ||
    (usage.mayChange && !isWritten) ||
    !others.every((key) => isSafeMethod(layout, key, isWritten))
  ) {
    const [type, at] = [loop.constant(layout), place(0)];
    if (!isWritten) return [setUp, `v${n} = ${type}.readFrozen(${at});`, ""];
    return [setUp, `v${n} = ${type}.read(${at});`, `${type}.put(${at}, v${n}); ${freeze}`];
  }
  const make = `v${n} = create(${loop.constant(layout.prototype)});`;
  if (usage.mayKeep) before += make;
  else setUp += make;
  for (const { key, kind, offset } of layout.members) {
    const use = usage.properties.get(key);
    if (!use && others.length === 0) continue;
    const value = `v${n}${access(key)}`;
    const staysNumber = others.length === 0 && use?.isArithmetic === true;
    const vector = others.length === 0 && use?.isLookedInto && !usage.mayKeep && VECTORS.get(kind);
    if (kind.element) {
      number(`.${key}`, value, kind, offset, staysNumber);
    } else if (vector) {
      setUp += `var w${n}_${offset} = ${value} = create(${loop.constant(vector[0])});`;
      vector[1].forEach((part, at) =>
        number(`.${key}.${part}`, `w${n}_${offset}.${part}`, kinds.f32, offset + 4 * at, staysNumber),
      );
    } else {
      const [type, at] = [loop.constant(kind), place(offset)];
      before += `${value} = ${type}.read(${at});`;
      after += blamed(`.${key}`, `${type}.write(${at}, ${value})`);
    }
  }
  return [setUp, before, isWritten ? after + (usage.mayKeep ? freeze : "") : ""];
}

export function generateWalk(slots: readonly (Column | undefined)[], callback: string): Walk {
  const loop = new Loop();
  const usages = usagesOf(callback, slots.length);
  const columns: Column[] = [];
  let [start, before, after] = ["", "", ""];
  const values = slots.map((column, index) => {
    const usage = usages[index];
    if (!usage) return "undefined";
    if (!column) return `entities[${loop.counter(1)}]`;
    const n = columns.push(column) - 1;
    const [setUp, load, store] = columnSource(loop, n, column, usage).map((part) =>
      column.isOptional ? `if (b${n}) { ${part} }` : part,
    );
    start += `var b${n} = buffers[${n}], v${n}; ${setUp}`;
    before += load;
    after += store;
    return `v${n}`;
  });
  // Each counter costs as much as a field, so the loop ends by one that it needs anyway.
  const lead = loop.counter(Math.max(1, ...loop.steps));
  const steps = [...loop.steps];
  const head = `var ${steps.map((step) => `i${step} = 0`).join()}, end = rows * ${Math.max(...steps)}; ${lead} < end;`;
  const whole = `for (${head}) { ${before} visit(${values.join()}); ${after} ${steps.map((step) => `i${step} += ${step};`).join("")} }`;
  const source = `"use strict"; return (visit, rows, entities, buffers) => { var x; ${start} ${whole} }`;
  const needsEntities = slots.some((column, index) => !column && usages[index]);
  return {
    needsEntities,
    columns,
    run: new Function(...Object.keys(loop.scope), source)(...Object.values(loop.scope)),
  };
}
