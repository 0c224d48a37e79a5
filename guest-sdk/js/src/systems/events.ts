import { host } from "../host";
import { i32 } from "../host/checks";
import type { Entity } from "../ids";
import { call, whileRunning } from "../runtime/call";
import { type Fields, type Layout, layoutOf } from "../schema/layout";
import { handBack, lend } from "../schema/loans";
import type { AnyType, Made } from "../schema/types";
import { fingerprint } from "../utf8";

/**
 * Publishes an event, ahead of those of a lower priority. Later systems read it in this tick, and the others, this one
 * included, in the next.
 */
export function publish(event: Made<"event"> | AnyType<"event">, priority = 0): void {
  const layout = layoutOf(event, "event");
  host.events.publish(
    layout.index,
    i32(priority),
    layout.encode(typeof event === "function" ? {} : (event as unknown as Fields)),
  );
}

/** The events of one type that were published since the system last ran, as an array. */
export interface Events<E> extends ReadonlyArray<Readonly<E>> {
  /**
   * Lets `visit` change each event for the systems that have yet to read it, or hide it from them by calling `cancel`.
   */
  intercept(visit: (event: E, cancel: () => void) => void): void;
  /** Stops this system from getting these events, until it subscribes again. */
  unsubscribe(): void;
  /** Gets these events again, from those published after this call. */
  subscribe(): void;
  /** For the events of widgets: whether one is from a widget of this name. */
  on(this: ReadonlyArray<{ name: string }>, name: string): boolean;
  /**
   * For collisions: the pairs of an entity that has `a` and one that has `b`. One that has just been despawned is in no
   * later pair.
   */
  between(
    this: ReadonlyArray<{ a: Entity; b: Entity }>,
    a: AnyType<"component">,
    b: AnyType<"component">,
  ): Iterable<[Entity, Entity]>;
}

/** Gives the function that reads an inbox. */
export function inbox(system: number, index: number, layout: Layout): () => Events<Fields> {
  let latest: Fields[];
  let cancelled: Set<number> | undefined;
  const setSubscribed = (subscribed: boolean) => (): void => {
    whileRunning(system, "an inbox");
    host.events.setSubscribed(index, subscribed);
  };
  const methods = {
    intercept(this: Fields[], visit: (event: Fields, cancel: () => void) => void): void {
      whileRunning(this === latest ? system : -2, "an inbox");
      if (call.isParallel) throw new Error("a parallel system cannot intercept events");
      const gone = (cancelled ??= new Set());
      this.forEach((old, at) => {
        if (gone.has(at)) return;
        const bytes = layout.encode(old).slice();
        const [before, view] = [fingerprint(bytes), new DataView(bytes.buffer)];
        const loan = lend(layout, view, 0);
        visit(loan[0], () => void gone.add(at));
        handBack(layout, view, 0, loan);
        this[at] = loan[0];
        if (gone.has(at)) host.events.cancel(index, at);
        else if (fingerprint(bytes) !== before) host.events.edit(index, at, bytes);
      });
    },
    unsubscribe: setSubscribed(false),
    subscribe: setSubscribed(true),
    on(this: { name: string }[], name: string): boolean {
      return this.some((event) => event.name === name);
    },
    *between(
      this: { a: Entity; b: Entity }[],
      first: AnyType<"component">,
      second: AnyType<"component">,
    ): Iterable<[Entity, Entity]> {
      for (const { a, b } of this) {
        if (a.has(first) && b.has(second)) yield [a, b];
        else if (b.has(first) && a.has(second)) yield [b, a];
      }
    },
  };
  const prototype: object = Object.create(
    Array.prototype,
    Object.fromEntries(Object.entries(methods).map(([key, value]) => [key, { value }])),
  );
  const none: Fields[] = Object.freeze(Object.setPrototypeOf([], prototype));
  return () => {
    const count = host.events.count(index);
    cancelled = undefined;
    if (count === 0) return (latest = none) as never;
    const view = new DataView(host.events.read(index).buffer);
    latest = [];
    for (let at = 0; at < count; at++) latest[at] = layout.readFrozen(view, at * layout.size);
    return Object.setPrototypeOf(latest, prototype);
  };
}
