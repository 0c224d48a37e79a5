// Turns what a system asks for into its declaration, and into the functions that fetch its arguments.

import { Time } from "../engine-types";
import { host } from "../host";
import { expected } from "../host/checks";
import { call } from "../runtime/call";
import { LAYOUT, type Layout, layoutOf } from "../schema/layout";
import { edit } from "../schema/resources";
import type { AnyType } from "../schema/types";
import { time } from "../time";
import { type Events, inbox } from "./events";
import { Query } from "./query";
import { type Items, Optional, Selection, type Term, Write } from "./terms";

/** What `onStart`, `onResume` and `onStop` may ask for. */
export type HookParameter = AnyType<"resource"> | Write<AnyType<"resource">>;

/** What a system may ask for. */
export type Parameter =
  HookParameter | AnyType<"event"> | Selection<readonly Term[], boolean> | Optional<Selection<readonly Term[], true>>;

/** What it gets for that. */
export type Argument<P> =
  P extends Selection<infer T, infer IsSingle>
    ? IsSingle extends true
      ? Items<T>
      : Query<Items<T>>
    : P extends Optional<infer Inner>
      ? Argument<Inner> | undefined
      : P extends Write<() => infer V>
        ? V
        : P extends AnyType<"event">
          ? Events<ReturnType<P>>
          : P extends () => infer V
            ? Readonly<V>
            : never;

export type Arguments<P extends readonly unknown[]> = { -readonly [I in keyof P]: Argument<P[I]> };

export interface Needs {
  queries: object[];
  events: number[];
  /** The resources that it writes. */
  written: string[];
}

/** In place of an argument: the system is passed over. */
const MISSING = Symbol("missing");

function writtenResource(layout: Layout): () => unknown {
  return () => {
    const [value, end] = edit(layout);
    call.pending.push(end);
    return value;
  };
}

function fetcher(parameter: unknown, system: number, needs: Needs): () => unknown {
  const selection: unknown = parameter instanceof Optional ? parameter.inner : parameter;
  if (selection instanceof Selection && (selection.isSingle || selection === parameter)) {
    const terms = selection.slots.flatMap((slot) =>
      slot ? [{ component: slot.layout.index, write: slot.isWritten, optional: slot.isOptional }] : [],
    );
    const rows = new Query(system, needs.queries.push({ terms, ...selection.filter }) - 1, selection.slots);
    if (!selection.isSingle) return () => rows;
    return selection === parameter ? () => rows.first() ?? MISSING : () => rows.first();
  }
  if (parameter === Time) return time;
  if (parameter instanceof Write) {
    const layout = layoutOf(parameter.written, "resource");
    needs.written.push(layout.title);
    return writtenResource(layout);
  }
  const layout = typeof parameter === "function" ? (parameter as { [LAYOUT]?: Layout })[LAYOUT] : undefined;
  if (layout?.role === "event") return inbox(system, needs.events.push(layout.index) - 1, layout);
  if (layout?.role === "resource")
    return () => layout.readFrozen(new DataView(host.resources.get(layout.index).buffer), 0);
  if (layout?.role === "component")
    throw new TypeError(`\`${layout.title}\` is a component, so it belongs in a query(...)`);
  return expected("a query, a single, a resource or an event", parameter);
}

/** Gives the function that calls `body` with its arguments, and then any that it is given itself. */
export function bind(
  parameters: readonly unknown[],
  body: (...values: never[]) => unknown,
  system: number,
): [(last?: unknown) => unknown, Needs] {
  if (!Array.isArray(parameters)) expected("an array of what it takes", parameters);
  const needs: Needs = { queries: [], events: [], written: [] };
  const fetchers = parameters.map((parameter) => fetcher(parameter, system, needs));
  const twice = needs.written.find((name, at) => needs.written.indexOf(name) !== at);
  if (twice) throw new TypeError(`it takes write(${twice}) twice`);
  if (fetchers.length === 0) return [body as () => unknown, needs];
  const fetches = fetchers.map((_, at) => `var a${at} = f${at}(); if (a${at} === MISSING) return;`);
  const values = [...fetchers.map((_, at) => `a${at}`), "last"];
  const source = `return (last) => { ${fetches.join("")} return body(${values.join()}) }`;
  return [
    new Function("body", "MISSING", ...fetchers.map((_, at) => `f${at}`), source)(body, MISSING, ...fetchers),
    needs,
  ];
}
