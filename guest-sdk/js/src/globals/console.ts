// `console`, which writes to the engine's log.

import { host } from "../host";
import { call } from "../runtime/call";
import { type Level, write } from "../runtime/report";
import { inspect } from "./inspect";

const shown = (value: unknown): string => (typeof value === "string" ? value : inspect(value));
const FORMATS: Record<string, (value: unknown) => string> = {
  s: shown,
  d: (value) => (typeof value === "bigint" ? inspect(value) : String(Number(value))),
  i: (value) => String(parseInt(String(value))),
  f: (value) => String(parseFloat(String(value))),
  j: (value) => JSON.stringify(value),
  o: (value) => inspect(value),
  O: (value) => inspect(value),
  c: () => "",
};

function format([first, ...rest]: unknown[]): string {
  if (typeof first !== "string" || rest.length === 0) return [first, ...rest].map(shown).join(" ");
  const text = first.replace(/%([sdifjoOc%])/g, (all, letter: string) =>
    letter === "%" ? "%" : rest.length > 0 ? FORMATS[letter]!(rest.shift()) : all,
  );
  return [text, ...rest.map(shown)].join(" ");
}

let indent = "";
const counts = new Map<string, number>();

export function printer(level: Level, category?: string): (...values: unknown[]) => void {
  return (...values) => {
    const text = values.length > 0 ? format(values) : "";
    write(level, indent ? text.replace(/^/gm, indent) : text, category);
  };
}

const [debug, info, warn, error] = [printer("trace"), printer("info"), printer("warn"), printer("error")];

function group(...values: unknown[]): void {
  if (values.length > 0) info(...values);
  indent += "  ";
}

function table(data: unknown, columns?: readonly string[]): void {
  if (typeof data !== "object" || data === null) return info(data);
  const rows = Object.entries(data).map(
    ([index, row]: [string, unknown]) =>
      [index, (Object(row) === row ? row : { value: row }) as Record<string, unknown>] as const,
  );
  const keys = columns ?? [...new Set(rows.flatMap(([, row]) => Object.keys(row)))];
  const cells = [
    ["(index)", ...keys],
    ...rows.map(([index, row]) => [index, ...keys.map((key) => (key in row ? inspect(row[key]) : ""))]),
  ];
  const widths = cells[0]!.map((_, column) => Math.max(...cells.map((row) => row[column]!.length)));
  for (const row of cells)
    info(
      row
        .map((cell, column) => cell.padEnd(widths[column]!))
        .join("  ")
        .trimEnd(),
    );
}

export const console: Console = {
  log: info,
  info,
  debug,
  warn,
  error,
  dir: (value) => info(inspect(value)),
  dirxml: info,
  table,
  trace: (...values) =>
    info(`${["Trace", ...(values.length > 0 ? [format(values)] : [])].join(": ")}\n${new Error().stack}`),
  assert(holds, ...values) {
    if (!holds)
      error(`${["Assertion failed", ...(values.length > 0 ? [format(values)] : [])].join(": ")}\n${new Error().stack}`);
  },
  count: (label = "default") => info(`${label}: ${counts.set(label, (counts.get(label) ?? 0) + 1).get(label)}`),
  countReset: (label = "default") => void counts.delete(label),
  group,
  groupCollapsed: group,
  groupEnd: () => void (indent = indent.slice(2)),
  // A guest has no real clock, so these are scopes of the profiler.
  time: (label = "default") => void (call.id > 0 && host.profiler.begin(String(label))),
  timeEnd: () => void (call.id > 0 && host.profiler.end()),
  timeLog: (label = "default", ...values) => info(`${label}:`, ...values),
  clear() {},
};
