// Any value as one line of text, much as Node.js writes it.

const MAX_DEPTH = 4;
const MAX_ITEMS = 100;

function className(value: object): string {
  const name: unknown = (value as { [Symbol.toStringTag]?: string })[Symbol.toStringTag] ?? value.constructor?.name;
  // The bundler puts an underscore before a class that names itself.
  return typeof name === "string" && name !== "Object" && name !== "Array" ? `${name.replace(/^_/, "")} ` : "";
}

function listed<T>(items: Iterable<T>, count: number, show: (item: T) => string): string {
  const parts = [];
  for (const item of items) if (parts.push(show(item)) === MAX_ITEMS) break;
  if (count > parts.length) parts.push(`... ${count - parts.length} more`);
  return parts.length > 0 ? ` ${parts.join(", ")} ` : "";
}

export function inspect(value: unknown, above: readonly unknown[] = []): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return `[Function ${value.name || "(anonymous)"}]`;
  if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : String(value);
  if (value instanceof Error) return above.length > 0 ? `[${String(value)}]` : `${String(value)}\n${value.stack ?? ""}`;
  if (value instanceof Date) return value.toJSON() ?? "Invalid Date";
  if (value instanceof RegExp) return String(value);
  if (above.includes(value)) return "[Circular]";
  if (above.length > MAX_DEPTH) return "...";
  const inner = (part: unknown): string => inspect(part, [...above, value]);
  const name = className(value);
  if (value instanceof Map)
    return `${name}{${listed(value, value.size, ([key, item]) => `${inner(key)} => ${inner(item)}`)}}`;
  if (value instanceof Set) return `${name}{${listed(value, value.size, inner)}}`;
  if (Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value)) {
    return `${name}[${listed(value as unknown[], (value as unknown[]).length, inner)}]`;
  }
  const entries = Object.entries(value);
  const entry = ([key, item]: [string, unknown]): string =>
    `${/^[A-Za-z_$][\w$]*$/.test(key) ? key : JSON.stringify(key)}: ${inner(item)}`;
  return `${name}{${listed(entries, entries.length, entry)}}`;
}
