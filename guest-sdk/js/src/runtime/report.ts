// The log, and what it says of an exception.

import { inspect } from "../globals/inspect";
import { host } from "../host";
import { call } from "./call";
import { type Places, translate } from "./places";

export type Level = "trace" | "info" | "warn" | "error";

/** The build writes this ahead of the bundle. */
declare const __caffeinePlaces: Places;

const HINTS: [RegExp, string][] = [
  [
    /is read-only$/,
    "a system changes only what it takes with write(...), and only until the walk or the call ends; constants never change",
  ],
  [
    /^(?:set|clear)(?:Timeout|Interval|Immediate) is not defined|^requestAnimationFrame is not/,
    "keep a Timer in a component, a resource or private state, and tick it in a system",
  ],
  [
    /^(?:fetch|require|process|window|document|Buffer|URL|Intl|crypto|WebAssembly) is not defined/,
    "a guest runs in neither a browser nor Node.js",
  ],
];

/** What the top level has logged. It goes out when the guest starts. */
const early: Parameters<typeof write>[] = [];

export function located(text: string): string {
  return text.includes("componentize-qjs:") ? translate(__caffeinePlaces, text) : text;
}

export function write(level: Level, message: string, category?: string): void {
  if (call.id === 0) early.push([level, message, category]);
  else if (category === undefined) host.log.write(level, located(message));
  else host.log.writeIn(category, level, located(message));
}

export function writeEarlyLines(): void {
  for (const line of early.splice(0)) write(...line);
}

/** What was thrown, then a hint if there is one, and then the author's frames. */
export function explain(thrown: unknown): string {
  if (!(thrown instanceof Error)) return `it threw ${inspect(thrown)}; an Error would tell the place`;
  const hint = HINTS.find(([pattern]) => pattern.test(thrown.message))?.[1];
  const cause = thrown.cause instanceof Error ? `\ncaused by ${String(thrown.cause)}\n${thrown.cause.stack}` : "";
  return located(`${String(thrown)}${hint ? ` (${hint})` : ""}\n${thrown.stack?.trimEnd() ?? ""}${cause}`);
}
