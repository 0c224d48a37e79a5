// The runtime never runs its own job queue after the build, and offers no way to. So the SDK has a `Promise` with a
// queue that it can run, and the build turns async functions into generators that use it.

import { callable } from "../host/checks";

type Settle = (value?: unknown) => void;
type Handler = ((value: unknown) => unknown) | null | undefined;
type Resolvers = { promise: Promise; resolve: Settle; reject: Settle };

export const jobs: (() => void)[] = [];
/** Rejected promises that nothing has been chained to, with their reasons. */
const unhandled = new Map<Promise, unknown>();

/** Runs jobs until there are none. It throws the reason of a rejection that is then still unhandled. */
export function runJobs(): void {
  while (jobs.length > 0) for (const job of jobs.splice(0)) job();
  for (const reason of unhandled.values()) {
    if (!(reason instanceof Error)) throw reason;
    reason.message += " (in a promise that nothing catches)";
    throw reason;
  }
}

export function queueMicrotask(job: () => void): void {
  jobs.push(callable(job));
}

/** Settles once every promise has: `keep` says how to note each outcome, and any other settles it at once. */
function gather(
  Class: typeof Promise,
  items: Iterable<unknown>,
  keep: [Handler, Handler],
  end: (all: unknown[]) => unknown,
): Promise {
  return new Class((resolve, reject) => {
    const all: unknown[] = [];
    let left = 1;
    const done = (): void => void (--left === 0 && resolve(end(all)));
    for (const item of items) {
      const index = all.push(undefined) - 1;
      const note = (how: Handler): Handler => how && ((value) => ((all[index] = how(value)), done()));
      left++;
      Class.resolve(item).then(note(keep[0]) ?? resolve, note(keep[1]) ?? reject);
    }
    done();
  });
}

const same = <T>(value: T): T => value;

export class Promise {
  #state: "pending" | "fulfilled" | "rejected" = "pending";
  #value: unknown;
  #waiting: (() => void)[] = [];

  constructor(executor: (resolve: Settle, reject: Settle) => void) {
    this.#run(callable(executor));
  }

  #run(executor: (resolve: Settle, reject: Settle) => void): void {
    let isResolved = false;
    const once =
      (settle: Settle): Settle =>
      (value) => {
        if (isResolved) return;
        isResolved = true;
        settle(value);
      };
    const reject = once((reason) => this.#settle("rejected", reason));
    try {
      executor(
        once((value) => this.#resolve(value)),
        reject,
      );
    } catch (error) {
      reject(error);
    }
  }

  #resolve(value: unknown): void {
    try {
      if (value === this) throw new TypeError("a promise cannot resolve to itself");
      const then: unknown = Object(value) === value ? (value as { then?: unknown }).then : undefined;
      if (typeof then === "function")
        jobs.push(() => this.#run((resolve, reject) => then.call(value, resolve, reject)));
      else this.#settle("fulfilled", value);
    } catch (error) {
      this.#settle("rejected", error);
    }
  }

  #settle(state: "fulfilled" | "rejected", value: unknown): void {
    this.#state = state;
    this.#value = value;
    if (state === "rejected" && this.#waiting.length === 0) {
      unhandled.set(this, value);
      // The end of a call looks for rejections only if there are jobs.
      jobs.push(() => {});
    }
    for (const job of this.#waiting.splice(0)) jobs.push(job);
  }

  // oxlint-disable-next-line unicorn/no-thenable -- it is a promise
  then(onFulfilled?: Handler, onRejected?: Handler): Promise {
    const { promise, resolve, reject } = (this.constructor as typeof Promise).withResolvers();
    const job = (): void => {
      const [handler, pass] = this.#state === "fulfilled" ? [onFulfilled, resolve] : [onRejected, reject];
      try {
        if (typeof handler === "function") resolve(handler(this.#value));
        else pass(this.#value);
      } catch (error) {
        reject(error);
      }
    };
    unhandled.delete(this);
    (this.#state === "pending" ? this.#waiting : jobs).push(job);
    return promise;
  }

  catch(onRejected?: Handler): Promise {
    return this.then(undefined, onRejected);
  }

  finally(last?: () => unknown): Promise {
    if (typeof last !== "function") return this.then();
    const rethrow = (reason: unknown) => (): never => {
      throw reason;
    };
    return this.then(
      (value) => Promise.resolve(last()).then(() => value),
      (reason) => Promise.resolve(last()).then(rethrow(reason)),
    );
  }

  get [Symbol.toStringTag](): string {
    return "Promise";
  }

  static withResolvers(): Resolvers {
    const parts = {} as Resolvers;
    parts.promise = new this((resolve, reject) => void Object.assign(parts, { resolve, reject }));
    return parts;
  }

  static resolve(value?: unknown): Promise {
    return value instanceof Promise && value.constructor === this ? value : new this((resolve) => resolve(value));
  }

  static reject(reason?: unknown): Promise {
    return new this((_, reject) => reject(reason));
  }

  static try(body: (...values: unknown[]) => unknown, ...values: unknown[]): Promise {
    return new this((resolve) => resolve(body(...values)));
  }

  static all(items: Iterable<unknown>): Promise {
    return gather(this, items, [same, null], same);
  }

  static allSettled(items: Iterable<unknown>): Promise {
    return gather(
      this,
      items,
      [(value) => ({ status: "fulfilled", value }), (reason) => ({ status: "rejected", reason })],
      same,
    );
  }

  static any(items: Iterable<unknown>): Promise {
    return gather(this, items, [null, same], (errors) =>
      this.reject(new AggregateError(errors, "all promises were rejected")),
    );
  }

  static race(items: Iterable<unknown>): Promise {
    return new this((resolve, reject) => {
      for (const item of items) this.resolve(item).then(resolve, reject);
    });
  }
}
