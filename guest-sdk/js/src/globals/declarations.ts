// The globals that a guest has besides those of ECMAScript.

import type * as coding from "./text-coding";

declare global {
  /** Writes to the engine's log. */
  interface Console {
    log(...values: unknown[]): void;
    info(...values: unknown[]): void;
    /** Shown only with `--log trace`. */
    debug(...values: unknown[]): void;
    warn(...values: unknown[]): void;
    error(...values: unknown[]): void;
    dir(value: unknown): void;
    dirxml(...values: unknown[]): void;
    table(data: unknown, columns?: readonly string[]): void;
    trace(...values: unknown[]): void;
    assert(holds?: unknown, ...values: unknown[]): void;
    count(label?: string): void;
    countReset(label?: string): void;
    group(...values: unknown[]): void;
    groupCollapsed(...values: unknown[]): void;
    groupEnd(): void;
    /** Opens a scope of the engine's profiler. */
    time(label?: string): void;
    /** Ends the innermost scope. */
    timeEnd(label?: string): void;
    timeLog(label?: string, ...values: unknown[]): void;
    clear(): void;
  }
  var console: Console;
  /** `now` tells the milliseconds of simulation time. */
  var performance: { now(): number; readonly timeOrigin: number };
  var TextEncoder: typeof coding.TextEncoder;
  var TextDecoder: typeof coding.TextDecoder;
  /** A deep copy, which keeps classes. */
  function structuredClone<T>(value: T): T;
  /** Runs a function before this call from the engine ends. */
  function queueMicrotask(job: () => void): void;
  function atob(base64: string): string;
  function btoa(binary: string): string;
}
