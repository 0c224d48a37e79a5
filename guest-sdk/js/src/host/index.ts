// The engine's functions. The top level of a guest runs while it is built, when there is no engine.

import { type Check, signatures } from "./signatures";

export type Imports = Record<string, Record<string, unknown>>;

export const host = {} as typeof signatures;

for (const name of Object.keys(signatures)) {
  Object.defineProperty(host, name, {
    configurable: true,
    get(): never {
      throw new Error(
        "the top level of a module runs while the game is built, so it cannot use the engine; do this in onStart or a system",
      );
    },
  });
}

function checked(raw: unknown, checks: Check[]): unknown {
  const [values, tested] = [checks.map((_, at) => `a${at}`), checks.map((_, at) => `c${at}(a${at})`)];
  return new Function("raw", ...checks.map((_, at) => `c${at}`), `return (${values.join()}) => raw(${tested.join()})`)(
    raw,
    ...checks,
  );
}

/** Wraps the imports, which takes a while, and gives the function that lets the guest use them. */
export function connect(imports: Imports): () => void {
  const interfaces = Object.entries(signatures).map(([name, functions]) => {
    const entries = Object.entries(functions as Record<string, unknown>).map(([key, checks]) => {
      const raw = imports[name]?.[key];
      return [key, checks ? checked(raw, checks as Check[]) : raw];
    });
    return [name, { value: Object.fromEntries(entries) }];
  });
  const properties: PropertyDescriptorMap = Object.fromEntries(interfaces);
  return () => void Object.defineProperties(host, properties);
}
