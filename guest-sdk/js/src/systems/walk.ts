// Generates the loop over one batch for one callback. It reads only the fields that the callback names, and uses one
// object for all rows where the callback cannot tell.

import { within } from "../host/checks";
import { Vec2 } from "../math/vec2";
import { Vec3 } from "../math/vec3";
import * as kinds from "../schema/kinds";
import { access } from "../schema/layout";
import { handBack, lend } from "../schema/loans";
import { type Plan, planOf, type Use } from "./plan";
import type { Column } from "./terms";
import { usageOf } from "./usage";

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
  readonly scope: Record<string, unknown> = { within, lend, handBack, create: Object.create };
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

/** The source for the value `v{n}` in the bytes `b{n}`: once in a batch, before each visit, and after it. */
function columnSource(loop: Loop, n: number, { layout, isWritten }: Column, plan: Plan | undefined): string[] {
  let [setUp, before, after] = ["", "", ""];
  const blamed = (path: string, statement: string): string =>
    `try { ${statement} } catch (error) { throw within(${JSON.stringify(layout.title + path)}, error) }`;

  function place(offset: number): string {
    if (!setUp.includes("DataView")) setUp += `var d${n} = new DataView(b${n}.buffer);`;
    return `d${n}, ${loop.counter(layout.size)} + ${offset}`;
  }

  function number(path: string, value: string, kind: kinds.Kind, offset: number, use: Use): void {
    const cell = `a${n}_${offset}[${loop.counter(layout.size / kind.size)}]`;
    setUp += `var a${n}_${offset} = new ${kind.element}Array(b${n}.buffer, ${offset});`;
    before += `${value} = ${cell};`;
    if (!use.isChanged) return;
    after += !use.isChecked
      ? `${cell} = ${value};`
      : `if (typeof (x = ${value}) === "number") ${cell} = x; else ${blamed(path, `${loop.constant(kind)}.take(x)`)}`;
  }

  if (!plan) {
    const [type, at] = [loop.constant(layout), place(0)];
    if (!isWritten) return [setUp, `v${n} = ${type}.readFrozen(${at});`, ""];
    return [`${setUp} var l${n};`, `v${n} = (l${n} = lend(${type}, ${at}))[0];`, `handBack(${type}, ${at}, l${n});`];
  }
  setUp += `v${n} = create(${loop.constant(layout.prototype)});`;
  for (const { key, kind, offset } of layout.members) {
    const use = plan.get(key);
    if (!use) continue;
    const value = `v${n}${access(key)}`;
    const vector = !use.isReplaced && VECTORS.get(kind);
    if (kind.element) {
      number(`.${key}`, value, kind, offset, use);
    } else if (vector) {
      setUp += `var w${n}_${offset} = ${value} = create(${loop.constant(vector[0])});`;
      vector[1].forEach((part, at) =>
        number(`.${key}.${part}`, `w${n}_${offset}.${part}`, kinds.f32, offset + 4 * at, use),
      );
    } else {
      const [type, at] = [loop.constant(kind), place(offset)];
      before += `${value} = ${type}.read(${at});`;
      if (use.isChanged) after += blamed(`.${key}`, `${type}.write(${at}, ${value})`);
    }
  }
  return [setUp, before, after];
}

export function generateWalk(slots: readonly (Column | undefined)[], callback: string): Walk {
  const loop = new Loop();
  const usage = usageOf(callback, slots.length);
  const columns: Column[] = [];
  let [start, before, after] = ["", "", ""];
  const values = slots.map((column, index) => {
    if (usage.mentions[index]!.length === 0) return "undefined";
    if (!column) return `entities[${loop.counter(1)}]`;
    const n = columns.push(column) - 1;
    const [setUp, load, store] = columnSource(loop, n, column, planOf(index, slots, usage)).map((part) =>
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
  // The author may catch what the callback throws, and then its changes so far count.
  const visit = `try { visit(${values.join()}) } catch (thrown) { ${after} throw thrown }`;
  const whole = `for (${head}) { ${before} ${visit} ${after} ${steps.map((step) => `i${step} += ${step};`).join("")} }`;
  const source = `"use strict"; return (visit, rows, entities, buffers) => { var x; ${start} ${whole} }`;
  const needsEntities = slots.some((column, index) => !column && usage.mentions[index]!.length > 0);
  return {
    needsEntities,
    columns,
    run: new Function(...Object.keys(loop.scope), source)(...Object.values(loop.scope)),
  };
}
