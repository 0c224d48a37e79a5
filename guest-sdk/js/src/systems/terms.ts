// What a system asks for: queries and their terms, resources and events.

import { expected } from "../host/checks";
import { Entity } from "../ids";
import { LAYOUT, type Layout, layoutOf } from "../schema/layout";
import type { AnyType } from "../schema/types";

type Component = AnyType<"component">;

/** A component or a resource that may be changed. */
export class Write<T> {
  readonly written: T;
  constructor(type: T) {
    this.written = type;
  }
}

/** A term or a `single` that may be missing. */
export class Optional<T> {
  readonly inner: T;
  constructor(inner: T) {
    this.inner = inner;
  }
}

/** What a query may ask for. */
export type Term = typeof Entity | Component | Write<Component> | Optional<Component | Write<Component>>;

/** What a term gives for one entity. */
export type Item<T> = T extends typeof Entity
  ? Entity
  : T extends Optional<infer Inner>
    ? Item<Inner> | undefined
    : T extends Write<() => infer V>
      ? V
      : T extends () => infer V
        ? Readonly<V>
        : never;

/** What the terms of a query give for one entity. */
export type Items<T extends readonly unknown[]> = { -readonly [I in keyof T]: Item<T[I]> };

/** A term that is a component, and its place among those. */
export interface Column {
  layout: Layout;
  index: number;
  isWritten: boolean;
  isOptional: boolean;
}

/** Which entities a system wants, and what of them. It gets their rows only as one of the system's parameters. */
export class Selection<T extends readonly Term[], IsSingle extends boolean> {
  /** For inference alone. */
  declare readonly terms: T;
  readonly isSingle: IsSingle;
  /** @internal For each term its column, or nothing for the entity. */
  readonly slots: readonly (Column | undefined)[];
  /** @internal */
  readonly filter: { with: number[]; without: number[] };

  /** @internal */
  constructor(
    slots: readonly (Column | undefined)[],
    isSingle: IsSingle,
    filter = { with: [] as number[], without: [] as number[] },
  ) {
    this.slots = slots;
    this.isSingle = isSingle;
    this.filter = filter;
  }

  /** Only the entities that have all of these too. */
  with(...components: Component[]): Selection<T, IsSingle> {
    return new Selection(this.slots, this.isSingle, {
      ...this.filter,
      with: [...this.filter.with, ...components.map(indexOf)],
    });
  }

  /** Only the entities that have none of these. */
  without(...components: Component[]): Selection<T, IsSingle> {
    return new Selection(this.slots, this.isSingle, {
      ...this.filter,
      without: [...this.filter.without, ...components.map(indexOf)],
    });
  }
}

const indexOf = (component: unknown): number => layoutOf(component, "component").index;

function slotsOf(terms: readonly Term[]): (Column | undefined)[] {
  let count = 0;
  return terms.map((term) => {
    if (term === Entity) return undefined;
    const inner: unknown = term instanceof Optional ? term.inner : term;
    const layout = layoutOf(inner instanceof Write ? inner.written : inner, "component");
    return { layout, index: count++, isWritten: inner instanceof Write, isOptional: inner !== term };
  });
}

/** The entities that have these components. `Disabled` ones are left out unless the query mentions that tag. */
export function query<const T extends readonly Term[]>(...terms: T): Selection<T, false> {
  return new Selection(slotsOf(terms), false);
}

/**
 * The first entity that has these components, as one row. While there is none the system is passed over, unless this is
 * `optional`.
 */
export function single<const T extends readonly Term[]>(...terms: T): Selection<T, true> {
  return new Selection(slotsOf(terms), true);
}

/** Asks for a component or a resource in order to change it. */
export function write<T extends Component | AnyType<"resource">>(type: T): Write<T> {
  if (typeof type !== "function" || !(LAYOUT in type)) expected("a component or a resource", type);
  return new Write(type);
}

/** Gives `undefined` for an entity that lacks the component, or for a `single` that nothing matches. */
export function optional<T extends Component | Write<Component> | Selection<readonly Term[], true>>(
  inner: T,
): Optional<T> {
  return new Optional(inner);
}
