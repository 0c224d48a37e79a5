// Tells the engine where the author's code is. A call that the engine ends cannot be asked afterwards.

import { host, type Imports } from "../host";
import { call } from "./call";
import { innermost, type Places } from "./places";

/** The build writes these ahead of the bundle. */
declare const __caffeinePlaces: Places;
declare const __caffeineMarksLines: boolean;

/** The interfaces that refuse nothing. */
const HARMLESS = ["log", "profiler"];
const MOST_STACKS = 1024;

/** What the engine has been told, and in which call. */
let told = { call: 0, place: "", note: "" };
/** The places of stacks, since finding one costs more than taking the stack. */
const known = new Map<string, string>();

function moveTo(place: string): void {
  if (told.call !== call.id) told = { call: call.id, place: "", note: "" };
  if (place === told.place) return;
  told.place = place;
  host.log.mark(place && told.note ? `${place} (${told.note})` : place || told.note);
}

function placeOf(stack: string): string {
  if (known.size >= MOST_STACKS) known.clear();
  const place = innermost(__caffeinePlaces, stack) ?? "";
  known.set(stack, place);
  return place;
}

/** The author's own mark, which the lines that follow it do not replace. */
export function note(text: string): void {
  if (call.id > 0) host.log.mark(text);
  told = { call: call.id, place: "", note: text };
}

/** For an exception, which has its own. */
export function forgetLine(): void {
  moveTo("");
}

function marked(raw: (...values: unknown[]) => unknown): unknown {
  return (...values: unknown[]) => {
    const stack = new Error().stack ?? "";
    moveTo(known.get(stack) ?? placeOf(stack));
    return raw(...values);
  };
}

/** In a build for `caffeine dev`, imports that first mark the author's innermost line. */
export function markingLines(imports: Imports): Imports {
  if (!__caffeineMarksLines) return imports;
  const interfaces = Object.entries(imports).map(([name, functions]) => {
    const wrapped = Object.entries(functions).map(([key, raw]) => [key, marked(raw as () => unknown)]);
    return [name, HARMLESS.includes(name) ? functions : Object.fromEntries(wrapped)];
  });
  return Object.fromEntries(interfaces);
}
